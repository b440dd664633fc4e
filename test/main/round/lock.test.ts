import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { describe, expect, test } from 'vitest';
import { earmark, exported } from '../../support/earmark';
import { scratchPath, sendBack, sendPacket } from '../../support/packets';
import {
  answerOf,
  callAs,
  exportedResults,
  importTable,
  noticesOf,
  rateAll,
  roundWith,
  settledRound,
  TWO_TRAITS,
} from '../../support/round';

async function lockedRound() {
  const project = await settledRound();
  await project.api.call('results.lock', {});
  return { ...project, frozen: await exportedResults(project.api) };
}

const [FLUENCY, GRAMMAR] = TWO_TRAITS.traits;
const APPEAL = { id: 'S2-p', scores: { fluency: 5, grammar: 5 }, reason: 'The rater knew the family' };

describe('a locked result stays as it is', () => {
  test.each([
    ['a trait weight', 'setup.saveRubric', { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, weight: 9 }] }],
    [
      'a new name',
      'setup.saveRubric',
      { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, id: 'grammar', name: 'usage' }] },
    ],
    ['another rubric', 'setup.apply', { template: 'Read aloud, 0 to 10' }],
    ['a cut score', 'setup.saveRules', { cutScores: [{ level: 'Pass', from: 4 }] }],
    ['a task weight', 'setup.savePrompt', { id: 'q', weight: 9 }],
    ['an anchor', 'setup.setAnchor', { id: 'S1-p', purpose: 'check', scores: { fluency: 1, grammar: 1 } }],
    ['a new plan', 'round.assign', {}],
  ])('through %s', async (_change, name, input) => {
    const { api, frozen } = await lockedRound();
    await api.call(name, input);
    expect(await exportedResults(api)).toEqual(frozen);
  });

  test('through an imported task weight, which the audit log shows', async () => {
    const { api, frozen } = await lockedRound();
    await importTable(api, [{ prompt_id: 'q', text: 'Why?', weight: 9 }]);
    expect(await exportedResults(api)).toEqual(frozen);
    const [latest] = await exported(api, 'audit');
    expect(latest.action).toMatch(/q weighs 9/);
  });

  test.each([
    ['another speaker', [{ ...answerOf('S1', 'p'), speaker_id: 'S2' }]],
    ['another rating', [{ response_id: 'S1-p', rater_id: 'A', fluency: 1 }]],
    ['a further rating', [{ response_id: 'S1-p', rater_id: 'B', fluency: 1 }]],
  ])('and an import of %s is refused', async (_change, rows) => {
    const { api, frozen } = await lockedRound();
    const ratings = await exported(api, 'all-ratings');
    await expect(importTable(api, rows)).rejects.toThrow(/is locked/);
    expect(await exportedResults(api)).toEqual(frozen);
    expect(await exported(api, 'all-ratings')).toEqual(ratings);
  });

  test('and it cannot be split', async () => {
    const { api } = await lockedRound();
    const { token } = await api.call('responses.review', { id: 'S1-p' });
    const parts = [{ prompt: 'part', span: { start: 0, end: 1 } }];
    await expect(api.call('responses.split', { token, parts, confirmed: true })).rejects.toThrow(/is locked/);
  });

  test('when a revision comes back in a packet after the lock', async () => {
    const { api } = await roundWith(1, ['A']);
    await api.call('round.assign', { ratings: 1 });
    const rater = await sendPacket(api, 'A');
    const [{ bundle }] = await rateAll(rater, () => 4);
    await api.call('packets.merge', { paths: [await sendBack(rater)] });
    await api.call('results.lock', {});

    await rater.call('rate.submit', { bundle, form: { scores: { overall: 1 } } });
    expect(await noticesOf(api, 'packets.merge', { paths: [await sendBack(rater)] })).toMatch(/is locked/);
    expect(await exported(api, 'ratings')).toMatchObject([{ overall: '4' }]);
    expect(await exported(api, 'all-ratings')).toMatchObject([{ state: 'current' }, { state: 'set-aside' }]);
  });
});

test('the same table can be imported again after the lock', async () => {
  const { api } = await lockedRound();
  expect(await importTable(api, await exported(api, 'ratings'))).toMatchObject({ ratings: 0 });
});

test('a late candidate is rated, and locked in their turn under the rules of that day', async () => {
  const { api, frozen } = await lockedRound();
  await importTable(api, [answerOf('S3', 'p')]);
  await api.call('setup.saveRules', { cutScores: [{ level: 'Merit', from: 2 }] });
  expect(await api.call('round.assign', { ratings: 1, raters: ['B'] })).toBe(1);
  await expect(api.call('results.lock', {})).rejects.toThrow(/"S3-p"/);

  const { task } = await callAs(api, 'B', 'rate.next');
  await callAs(api, 'B', 'rate.submit', {
    bundle: task.bundle,
    form: { scores: { fluency: 2, grammar: 2 } },
  });
  expect(await api.call('results.lock', {})).toBe(1);
  expect(await exported(api, 'speakers')).toMatchObject([...frozen.speakers, { total: '2', level: 'Merit' }]);
});

test("a locked speaker's late recording leaves their total, until it is removed or appealed", async () => {
  const { api, frozen } = await lockedRound();
  await importTable(api, [answerOf('S2', 'late'), answerOf('S2', 'mistaken')]);
  await api.call('maintenance.removeResponses', { ids: ['S2-mistaken'], confirmed: true });
  await importTable(api, [{ response_id: 'S2-late', rater_id: 'A', fluency: 5, grammar: 5 }]);
  expect(await exported(api, 'speakers')).toEqual(frozen.speakers);
  const { cautions } = await api.call('results.overview', {});
  expect(cautions.join()).toMatch(/1 response came after/);
  const { rubric } = await api.call('setup.get', {});
  expect(await api.call('results.speakerLockRubric', { id: 'S2-late' })).toEqual(rubric);

  await api.call('results.appeal', { ...APPEAL, id: 'S2-late' });
  expect(await exported(api, 'speakers')).toMatchObject([frozen.speakers[0], { total: '3', level: 'Pass' }]);
});

test('the lock waits for back-readings, until they are done or withdrawn', async () => {
  const { api } = await settledRound();
  await api.call('round.assignBackReading', { leader: 'lead', share: 0.5 });
  await expect(api.call('results.lock', {})).rejects.toThrow('2 back-readings are still open');
  await api.call('round.withdraw', { person: 'lead' });
  expect(await api.call('results.lock', {})).toBe(4);
});

describe('an appeal', () => {
  const appealArguments = (folder) => [
    'round',
    'appeal',
    folder,
    'S2-p',
    '--scores',
    'fluency=5,grammar=5',
    '--reason',
    'x',
  ];

  test("records the computer's user where nobody is named", async () => {
    const { api, folder } = await lockedRound();
    expect(earmark(...appealArguments(folder)).stderr).toMatch(/was 2.00 \(Fail\), and is now 3.50 \(Pass\)/);
    const [latest] = await exported(api, 'audit');
    expect(latest).toMatchObject({ person: userInfo().username, kind: 'results.appeal' });
    expect(JSON.parse(latest.details)).toMatchObject({ id: 'S2-p', totalBefore: 2, totalAfter: 3.5 });
  });

  test('needs a name and the passphrase in a protected project', async () => {
    const { api, folder, frozen } = await lockedRound();
    await api.call('session.setPassphrase', { passphrase: 'open sesame' });
    expect(earmark(...appealArguments(folder)).stderr).toMatch(/needs the name/);
    expect(earmark(...appealArguments(folder), '--by', 'lead').stderr).toMatch(/not the staff passphrase/);
    expect(await exportedResults(api)).toEqual(frozen);
  });

  test('to a code stores no scores, and withholds the total', async () => {
    const { api } = await lockedRound();
    await api.call('results.appeal', { ...APPEAL, code: 'Off topic' });
    const { results, speakers } = await exportedResults(api);
    expect(results[2]).toMatchObject({ status: 'not-scorable', fluency: '', method: 'Off topic' });
    expect(speakers[1]).toMatchObject({ total: '', level: '' });
  });

  test("keeps its reason off the candidate's report, as do staff's remarks on unfinished results", async () => {
    const { api } = await lockedRound();
    await api.call('results.appeal', APPEAL);
    await importTable(api, [answerOf('S3', 'p')]);
    await api.call('responses.rate', {
      id: 'S3-p',
      purpose: 'live',
      form: { scores: APPEAL.scores, isFlagged: true },
    });

    const out = scratchPath();
    await api.call('results.reports', { out });
    const page = readFileSync(out, 'utf8');
    expect(page).toMatch(/Changed on appeal/);
    expect(page).not.toMatch(/knew the family|flagged/);
  });
});

test("a locked speaker's late response is nothing to lock, but a late speaker is", async () => {
  const { api } = await lockedRound();
  await importTable(api, [answerOf('S1', 'late')]);
  expect(await api.call('results.overview', {})).toMatchObject({ isLocked: true, lockable: 0 });
  await importTable(api, [answerOf('S9', 'p')]);
  expect(await api.call('results.overview', {})).toMatchObject({ lockable: 1 });
});
