import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exported, projectWith, scratchFolder } from '../../support/earmark';
import { callAs, rateAs, roundOn, roundWith, RUBRIC, rubricWith } from '../../support/round';

function rateAsStaff(api, id, form) {
  return api.call('responses.rate', { id, purpose: 'live', form });
}

async function reportsOf(api, speaker = undefined) {
  const out = join(scratchFolder(), 'reports.html');
  await api.call('results.reports', { out, speaker });
  return readFileSync(out, 'utf8');
}

test('a revision supersedes; a third rating, a lock and an appeal settle the results', async () => {
  const { api } = await roundWith(1, ['A', 'B', 'C']);
  await api.call('setup.saveRules', { beyondGap: 'third-rater', cutScores: [{ level: 'B2', from: 4 }] });
  await api.call('round.assign', { raters: ['A', 'B'] });
  const [{ bundle }] = await rateAs(api, 'A', 2);
  const revise = (overall) => callAs(api, 'A', 'rate.submit', { bundle, form: { scores: { overall } } });
  await revise(1);
  await rateAs(api, 'B', 4);
  await expect(api.call('results.lock', {})).rejects.toThrow(/no final score/);

  expect(await api.call('round.assignThirds', {})).toBe(1);
  await rateAs(api, 'C', 5);
  const { leftOut } = await api.call('agreement.evaluate', {});
  expect(leftOut).toEqual([expect.stringMatching(/1 rating asked for because/)]);

  await api.call('results.lock', {});
  expect(await exported(api, 'speakers')).toMatchObject([{ total: '4.5', level: 'B2' }]);
  await expect(revise(5)).rejects.toThrow(/locked/);

  await api.call('results.appeal', { id: 'secret-id-0', scores: { overall: 3 }, reason: 'Heard again' });
  expect(await exported(api, 'results')).toMatchObject([
    { overall: '3', method: 'Changed on appeal: Heard again' },
  ]);
  expect(await reportsOf(api)).toContain('Total 3.00');
  const [latestAction] = await exported(api, 'audit');
  expect(latestAction).toMatchObject({ person: 'lead', action: expect.stringMatching(/on appeal/) });
});

test('results are locked once, and an appeal needs the lock and scores on the scale', async () => {
  const { api } = await roundWith(1, []);
  await rateAsStaff(api, 'secret-id-0', { scores: { overall: 3 } });
  const appeal = (overall) =>
    api.call('results.appeal', { id: 'secret-id-0', scores: { overall }, reason: 'Asked' });
  await expect(appeal(4)).rejects.toThrow(/only once they are locked/);

  expect(await api.call('results.lock', {})).toBe(1);
  expect(await api.call('results.overview', {})).toMatchObject({ isLocked: true });
  await expect(api.call('results.lock', {})).rejects.toThrow(/locked already/);
  await expect(appeal(9)).rejects.toThrow(/not on the scale/);
});

test("a speaker's total weighs the tasks, and waits for them all, unless one cannot be scored and the rules leave it out", async () => {
  const responses = ['short', 'long', 'extra'].map((id) => ({
    response_id: id,
    prompt_id: id,
    speaker_id: 's',
    transcript: id,
  }));
  const { api } = await roundOn(responses, []);
  const speakerResult = async () => {
    const { speakers } = await api.call('results.speakers', {});
    return speakers[0];
  };
  await api.call('setup.savePrompt', { id: 'long', weight: 3 });
  await rateAsStaff(api, 'short', { scores: { overall: 1 } });
  await rateAsStaff(api, 'long', { scores: { overall: 5 } });
  expect(await speakerResult()).toMatchObject({ total: null, remark: '1 response has no final score yet.' });

  await rateAsStaff(api, 'extra', { scores: {}, code: 'Off topic' });
  expect(await speakerResult()).toMatchObject({ total: null, remark: '1 response could not be scored.' });

  await api.call('setup.saveRules', { codedResponses: 'leave-out' });
  expect(await speakerResult()).toMatchObject({ total: 4, remark: '1 response could not be scored.' });
});

test("a speaker found by one response's id has the total of all their responses", async () => {
  const ids = Array.from({ length: 400 }, (_, index) => `answer-${index}`);
  const { api } = await projectWith(
    ids.map((id, index) => ({ response_id: id, speaker_id: `s${index % 200}`, transcript: 'answer-399' })),
    ids.map((id, index) => ({ response_id: id, rater_id: 'A', overall: index < 200 ? 1 : 4 })),
  );
  const first = await api.call('results.speakers', {});
  expect(first.isWhole).toBe(false);
  expect(new Set(first.speakers.map(({ total }) => total))).toEqual(new Set([2.5]));
  expect(await api.call('results.speakers', { search: 'answer-399' })).toMatchObject({
    isWhole: true,
    speakers: [{ speaker: 's199', total: 2.5, ids: ['answer-199', 'answer-399'] }],
  });
});

test("a candidate's mean scores weigh the tasks as their total does, under the weights of its lock", async () => {
  const responses = ['short', 'long'].map((id) => ({
    response_id: id,
    prompt_id: id,
    speaker_id: 's',
    transcript: id,
  }));
  const { api } = await roundOn(responses, []);
  await api.call('setup.savePrompt', { id: 'long', weight: 3 });
  await rateAsStaff(api, 'short', { scores: { overall: 1 } });
  await rateAsStaff(api, 'long', { scores: { overall: 5 } });
  const meanScoreIn = (page) => /overall<\/span><\/td><td>([\d.]+)</.exec(page)[1];
  expect(meanScoreIn(await reportsOf(api))).toBe('4');

  await api.call('results.lock', {});
  await api.call('setup.savePrompt', { id: 'long', weight: 1, confirmed: true });
  const report = await reportsOf(api);
  expect(report).toContain('Total 4.00');
  expect(meanScoreIn(report)).toBe('4');

  const out = join(scratchFolder(), 'reports.pdf');
  await expect(api.call('results.reports', { out })).rejects.toThrow(/only Earmark's window makes PDFs/);
});

test("a candidate's report gives the nearest descriptor, and names no rater and no other candidate", async () => {
  const { api } = await roundWith(2, ['Rater Ames']);
  const levels = [
    { score: 1, text: 'Hard to follow.' },
    { score: 5, text: 'Easy to follow.' },
  ];
  await api.call('setup.saveRubric', { ...RUBRIC, traits: [{ ...RUBRIC.traits[0], levels }] });
  await api.call('round.assign', { ratings: 1 });
  await rateAs(api, 'Rater Ames', 4);

  const report = await reportsOf(api, 'secret-speaker-0');
  expect(report).toContain('Easy to follow.');
  expect(report).not.toMatch(/Hard to follow|Ames|secret-speaker-1/);
  await expect(reportsOf(api, 'nobody')).rejects.toThrow(/no results for "nobody"/);
});

test("a machine score counts only for a trait with the model's own range", async () => {
  const { api } = await roundWith(1, ['A'], true);
  await api.call('analysis.run', { score: true });
  await api.call('setup.saveRules', { machine: 'share', machineShare: 0.5 });
  const [machineScores] = await exported(api, 'scores');

  const outcomeOn = async (min, max) => {
    await api.call('setup.saveRubric', { ...rubricWith('delivery', min, max), confirmed: true });
    await rateAsStaff(api, 'secret-id-0', { scores: { delivery: 2 } });
    const { agreement, report } = await api.call('agreement.evaluate', { includeAssisted: true });
    const { cautions } = await api.call('results.overview', {});
    const [result] = await exported(api, 'results');
    return {
      score: Number(result.delivery),
      compared: agreement.machine?.n ?? 0,
      warnings: [...report.findings, ...cautions].filter((text) =>
        text.includes('delivery from 0 to 10, but'),
      ),
    };
  };

  const onAnotherRange = await outcomeOn(1, 4);
  expect(onAnotherRange.score).toBe(2);
  expect(onAnotherRange.compared).toBe(0);
  expect(onAnotherRange.warnings).toHaveLength(2);

  const onOwnRange = await outcomeOn(0, 10);
  expect(onOwnRange.score).toBeCloseTo((2 + Number(machineScores.delivery)) / 2, 6);
  expect(onOwnRange.compared).toBe(1);
  expect(onOwnRange.warnings).toEqual([]);
});

test("a candidate's report says that it is provisional until the lock", async () => {
  const { api } = await roundWith(1, ['A']);
  await api.call('round.assign', { ratings: 1 });
  await rateAs(api, 'A', 4);
  expect(await reportsOf(api)).toContain('Provisional');
  await api.call('results.lock', {});
  expect(await reportsOf(api)).not.toContain('Provisional');
});

test('staff are told of responses that lack a machine score, only where the rules give it a say', async () => {
  const { api } = await roundWith(1, ['A'], true);
  const overview = () => api.call('results.overview', {});
  expect(await overview()).toMatchObject({ withoutMachine: 0, cautions: [] });

  await api.call('setup.saveRules', { machine: 'share' });
  expect(await overview()).toMatchObject({
    withoutMachine: 1,
    cautions: [expect.stringContaining('it has not scored 1 response')],
  });

  await api.call('analysis.run', { score: true });
  // The built-in model scores delivery, which the rubric lacks.
  expect(await overview()).toMatchObject({ withoutMachine: 1 });

  await api.call('setup.saveRubric', { ...rubricWith('delivery', 0, 10), confirmed: true });
  expect(await overview()).toMatchObject({ withoutMachine: 0, cautions: [] });
});
