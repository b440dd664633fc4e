import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { earmark, projectWith, scratchFolder, tableWith } from '../../support/earmark';
import { expectSoundReport } from '../../support/reports';

const RESPONSES = Array.from({ length: 24 }, (_, index) => ({
  response_id: `r${index}`,
  speaker_id: `s${index}`,
  prompt_id: index % 2 ? 'odd' : 'even',
  transcript: 'we like tea',
  site: index < 12 ? 'north' : 'south',
}));
const RATINGS = RESPONSES.flatMap(({ response_id }, index) =>
  ['A', 'B', 'C'].map((rater_id, rater) => ({
    response_id,
    rater_id,
    rated_at: '2026-03-02',
    overall: 1 + ((index + (index % 7 === rater ? 1 : 0)) % 5),
  })),
);

test('a filtered report says so in its title, and names every filter and its date in every form', async () => {
  const { api, folder } = await projectWith(RESPONSES, RATINGS);
  const whole = await api.call('agreement.evaluate', {});
  expect(whole.report.scope).toEqual(['No filter.', '24 rated responses and 3 raters.']);
  expectSoundReport(whole.report);
  await api.close();

  const page = join(scratchFolder(), 'report.html');
  const filters = ['--prompt', 'odd', '--within', 'site=north', '--raters', 'A,B', '--from', '2026-03-01'];
  const { stdout } = earmark('agreement', folder, ...filters, '--include-assisted', '--report', page);
  const json = JSON.parse(earmark('agreement', folder, ...filters, '--json').stdout);
  expect(json.filters).toEqual([
    'the prompt odd',
    'responses whose site is north',
    'ratings by A, B',
    'ratings dated 2026-03-01 or later',
  ]);
  expect(json.date).toMatch(/^\d{4}-\d\d-\d\d$/);
  for (const form of [stdout, readFileSync(page, 'utf8')]) {
    expect(form).toContain('overall (filtered)');
    expect(form).toContain(`Filtered: only ${json.filters.join('; ')}. 6 rated responses and 2 raters.`);
    expect(form).toContain('It includes ratings given in sight');
  }
});

test('names and small groups are in no form of the report, and a column of many real groups is', () => {
  const rows = Array.from({ length: 1052 }, (_, index) => ({
    A: 1 + (index % 5),
    M: 1 + ((index * 7) % 40) / 10,
    who: `Person ${index}`,
    school: index < 1050 ? `school ${index % 210}` : 'Tiny Academy',
  }));
  const options = [tableWith(rows), '--raters', 'A', '--machine', 'M', '--group', 'who,school'];
  const text = earmark('agreement', ...options).stdout;
  const json = earmark('agreement', ...options, '--json').stdout;
  for (const form of [text, json]) {
    expect(form).not.toMatch(/Person|Tiny/);
    expect(form).toMatch(/names people rather than groups/);
  }
  expect(JSON.parse(json).machine.groups).toHaveLength(210);
});

test('without a machine there is no PRMSE anywhere', () => {
  const table = tableWith([1, 2, 3, 4].map((score) => ({ A: score, B: Math.min(score, 3) })));
  expect(earmark('agreement', table, '--raters', 'A,B', '--json').stdout).not.toMatch(/prmse/i);
});

test.each(['report.pdf', 'report.csv'])('the command line does not write a web page as %s', (name) => {
  const out = join(scratchFolder(), name);
  const { status, stderr } = earmark(
    'agreement',
    tableWith([{ A: 1, B: 2 }]),
    '--raters',
    'A,B',
    '--report',
    out,
  );
  expect(status).toBe(2);
  expect(stderr).toMatch(/must end in .html or .xlsx/);
  expect(existsSync(out)).toBe(false);
});
