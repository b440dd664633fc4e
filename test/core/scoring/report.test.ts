import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportText } from '../../../src/core/report/terminal';
import { PASSAGE_WORDS } from '../../support/analysis';
import { projectWith, scratchFolder } from '../../support/earmark';
import { expectSoundReport, impossibleFigures } from '../../support/reports';

test.each([
  ['follow length', (index) => 1 + (index % 5)],
  ['are all the same but one', (index) => (index === 0 ? 2 : 3)],
])(
  'with one rater whose scores %s, the reports on a model say that there is no second',
  async (_, scoreOf) => {
    const responses = Array.from({ length: 30 }, (_, index) => ({
      response_id: `t${index}`,
      speaker_id: `s${index}`,
      transcript: PASSAGE_WORDS.slice(0, 6 + 3 * (index % 5)).join(' '),
    }));
    const ratings = responses.map(({ response_id }, index) => ({
      response_id,
      rater_id: 'ann',
      overall: scoreOf(index),
    }));
    const { api } = await projectWith(responses, ratings);
    await api.call('analysis.run', {});

    const { accuracies, report } = await api.call('scoring.train', { out: join(scratchFolder(), 'model') });
    expect(impossibleFigures(accuracies)).toEqual([]);
    expect(accuracies[0].humanKappa.reason).toBe('No response has two ratings.');
    expect(reportText(report)).toContain('No response has two ratings.');
    expectSoundReport(report);
    expectSoundReport(await api.call('scoring.study', {}));
  },
);
