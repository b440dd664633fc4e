import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { studyErrors } from '../../../src/core/text/error-study';
import { DATA, earmark, expectNumbers, reference, tableWith } from '../../support/earmark';
import { blockIn } from '../../support/reports';

function study(pairs) {
  const items = pairs.map((pair, index) => ({
    id: `r${index}`,
    speaker: null,
    groups: {},
    score: null,
    ...pair,
  }));
  return studyErrors({ title: 'Word errors', scope: [], items, verbatim: true, leftOut: [] });
}

function tableIn({ report }, title) {
  return blockIn(report, title);
}

const PAIRS = [
  { reference: 'we like tea', hypothesis: 'we bike', rival: 'we like', groups: { prompt: 'p10' } },
  { reference: 'like', hypothesis: 'bike', rival: 'like', groups: { prompt: 'p9' } },
];

test('the error rate pools the words of all responses', () => {
  expectNumbers(study(PAIRS).summary, { words: 4, substitutions: 2, deletions: 1, wer: 3 / 4 }, 1e-9);
});

test('a second hypothesis is compared with the first', () => {
  expect(study(PAIRS).report.findings[1]).toMatch(/^The second hypothesis has 66\.7% .*fewer errors/);
});

test('groups are in their natural order, and lead to their responses', () => {
  const { rows } = tableIn(study(PAIRS), 'By prompt');
  expect(rows.map(({ cells }) => cells[0])).toEqual(['p9', 'p10']);
  expect(rows.map(({ behind }) => behind)).toEqual([['r1'], ['r0']]);
});

test('the commonest confusion comes first', () => {
  const pairs = ['like it', 'tea like it'].map((text) => ({ reference: text, hypothesis: 'bike it' }));
  expect(tableIn(study(pairs), 'The commonest errors').rows).toEqual([
    { cells: ['like', 'bike', 2], behind: ['r0', 'r1'] },
    { cells: ['tea', '(nothing)', 1], behind: ['r1'] },
  ]);
});

test('of many responses, only the 40 worst are listed', () => {
  const perfect = Array(50).fill({ reference: 'yes', hypothesis: 'yes' });
  const table = tableIn(study([...perfect, { reference: 'yes', hypothesis: 'no' }]), 'By response');
  expect(table.rows).toHaveLength(40);
  expect(table.rows[0].behind).toEqual(['r50']);
  expect(table.note).toBe('The 40 with the highest error rates, of 51.');
});

describe.skipIf(!DATA)('against sclite', () => {
  const { files = [], small = [] } = reference('wer') ?? {};
  const FLAGS = { '-F': ['-F'], '-D': ['-D'], gb: ['--encoding', 'gbk'], NOASCII: ['--characters'] };

  test.each(files)('$hypothesis $options', (sclite) => {
    const paths = [join(DATA, sclite.reference), join(DATA, sclite.hypothesis)];
    const flags = sclite.options.split(' ').flatMap((option) => FLAGS[option] ?? []);
    const { stdout, stderr } = earmark('wer', ...paths, ...flags, '--json');
    expect(stderr).toBe('');
    expectNumbers(JSON.parse(stdout), sclite.expected, 1e-6);
  });

  test.each(small)('$referenceText', ({ referenceText, hypothesisText, expected }) => {
    const references = tableWith([{ response_id: 'a', text: referenceText }]);
    const hypotheses = tableWith([{ response_id: 'a', text: hypothesisText }]);
    const { stdout } = earmark('wer', references, hypotheses, '--json');
    expectNumbers(JSON.parse(stdout), expected, 1e-6);
  });
});
