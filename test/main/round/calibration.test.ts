import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exported, scratchFolder } from '../../support/earmark';
import { callAs, progressOf, rateAs, roundWith } from '../../support/round';

/** Its first response is for calibration, with an agreed score of 4. */
async function roundWithCalibration(count) {
  const { api } = await roundWith(count, ['A']);
  await api.call('setup.setAnchor', {
    id: 'secret-id-0',
    purpose: 'calibration',
    scores: { overall: 4 },
    feedback: 'Clear.',
  });
  return api;
}

async function calibrationOf(api, rater) {
  const { calibrationStatus } = await progressOf(api, rater);
  return calibrationStatus.calibration;
}

/** A task without what differs from one response to the next. */
function appearanceOf(task) {
  return JSON.stringify({ ...task, bundle: null, parts: Object.keys(task.parts[0]) });
}

test('calibration gates live rating, and checks are hidden and never count', async () => {
  const api = await roundWithCalibration(6);
  await api.call('setup.saveRules', { checkRate: 0.25 });
  await api.call('setup.setAnchor', { id: 'secret-id-1', purpose: 'check', scores: { overall: 2 } });
  await api.call('round.assign', { ratings: 1 });
  expect(await rateAs(api, 'A', 1)).toMatchObject([{ isCalibration: true }]);

  await api.call('round.recalibrate', { rater: 'A' });
  const [, ...afterCalibration] = await rateAs(api, 'A', 4);
  expect(await calibrationOf(api, 'A')).toBe('passed');
  expect(afterCalibration).toHaveLength(5);
  expect(new Set(afterCalibration.map(appearanceOf)).size).toBe(1);

  const results = await exported(api, 'results');
  expect(results[1].overall).toBe('2');
  expect(await exported(api, 'ratings')).toHaveLength(4);
  expect(await progressOf(api, 'A')).toMatchObject({ checks: { count: 1, accuracy: 0 } });
});

test('a rater sees the agreed scores once they have submitted, and cannot then revise', async () => {
  const api = await roundWithCalibration(2);
  await api.call('round.assign', { ratings: 1 });
  const { task } = await callAs(api, 'A', 'rate.next');
  const submission = { bundle: task.bundle, form: { scores: { overall: 1 } } };

  const { agreed } = await callAs(api, 'A', 'rate.submit', submission);
  expect(agreed).toEqual({ scores: { overall: 4 }, feedback: 'Clear.' });
  await expect(callAs(api, 'A', 'rate.submit', submission)).rejects.toThrow(/no longer yours/);
});

test('a rater who fails gets no live work and no packet until staff waive it', async () => {
  const api = await roundWithCalibration(3);
  await api.call('round.assign', { ratings: 1 });
  await rateAs(api, 'A', 1);
  expect(await calibrationOf(api, 'A')).toBe('failed');
  const packet = { person: 'A', out: join(scratchFolder(), 'packet'), passphrase: null };
  await expect(api.call('packets.write', packet)).rejects.toThrow(/has not passed calibration/);

  await api.call('round.waive', { rater: 'A' });
  expect(await rateAs(api, 'A', 3)).toHaveLength(2);
});

test('offering calibration again adds no anchor that is still waiting', async () => {
  const api = await roundWithCalibration(2);
  await api.call('round.assign', { ratings: 1 });
  await api.call('round.recalibrate', { rater: 'A' });
  expect(await calibrationOf(api, 'A')).toBe('open');
  expect(await progressOf(api, 'A')).toMatchObject({ open: 2 });
});

test('a rater who fails calibration is of concern, until it is waived', async () => {
  const api = await roundWithCalibration(3);
  await api.call('round.assign', { ratings: 1 });
  expect(await progressOf(api, 'A')).toMatchObject({ concern: null });
  await rateAs(api, 'A', 1);
  expect(await progressOf(api, 'A')).toMatchObject({ concern: 'Failed calibration, and cannot rate.' });
  await api.call('round.waive', { rater: 'A' });
  expect(await progressOf(api, 'A')).toMatchObject({ concern: null });
});

test('so is one who misses three hidden checks, or has sent nothing when another has finished', async () => {
  const { api } = await roundWith(7, ['A', 'B']);
  await api.call('setup.saveRules', { checkRate: 1 });
  for (const id of ['secret-id-0', 'secret-id-1', 'secret-id-2']) {
    await api.call('setup.setAnchor', { id, purpose: 'check', scores: { overall: 2 } });
  }
  await api.call('round.assign', {});
  await rateAs(api, 'A', 4);

  const [first, second] = await api.call('round.raters', {});
  expect(first.concern).toMatch(/^Matched 0.0% of the scores on 3 hidden checks/);
  expect(second.concern).toBe('No rating has come in, and others have finished.');
});
