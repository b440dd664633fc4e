import { expect, test } from 'vitest';
import { earmark, exported, projectWith } from '../../support/earmark';
import {
  answerOf,
  callAs,
  exportedResults,
  importTable,
  noticesOf,
  progressOf,
  rateAs,
  roundWith,
  rubricWith,
  settledRound,
  TWO_TRAITS,
} from '../../support/round';

const [FLUENCY, GRAMMAR] = TWO_TRAITS.traits;
const RESCALED = { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, scale: { min: 0, max: 30, step: 1 } }] };

/** The call must ask, and change nothing until it is confirmed. */
async function expectQuestion(api, name, input, question) {
  const before = { ...(await exportedResults(api)), setup: await api.call('setup.get', {}) };
  await expect(api.call(name, input)).rejects.toMatchObject({
    name: 'ConfirmationNeeded',
    message: expect.stringMatching(question),
  });
  expect({ ...(await exportedResults(api)), setup: await api.call('setup.get', {}) }).toEqual(before);
  await api.call(name, { ...input, confirmed: true });
}

test('a change of weight or of cut score says how many results it changed', async () => {
  const { api } = await settledRound();
  const weighted = { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, weight: 3 }] };
  expect(await noticesOf(api, 'setup.saveRubric', weighted)).toBe(
    "This changed 2 responses' final scores and 1 candidate's total or level.",
  );
  const rules = { cutScores: [{ level: 'Pass', from: 2 }] };
  expect(await noticesOf(api, 'setup.saveRules', rules)).toBe("This changed 2 candidates' totals or levels.");
});

test('another scale asks first, and says what would be lost', async () => {
  const { api } = await settledRound();
  await expectQuestion(
    api,
    'setup.saveRubric',
    RESCALED,
    /4 ratings would no longer count.* blank 4 responses/,
  );
});

test('on the command line, the question is answered with --yes', async () => {
  const { api, folder } = await settledRound();
  const command = ['round', 'setup', folder, '--raters', 'C', '--template', 'Holistic, 1 to 5'];
  expect(earmark(...command)).toMatchObject({ status: 1, stderr: expect.stringMatching(/Add --yes/) });
  expect(await progressOf(api, 'C')).toBeUndefined();
  expect(earmark(...command, '--yes').status).toBe(0);
});

test('a draft from a form that was open before a rename is carried along too', async () => {
  const { api } = await settledRound();
  const { token, rubric } = await api.call('responses.review', { id: 'S1-p' });
  const renamed = { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, id: 'grammar', name: 'usage' }] };
  await api.call('setup.saveRubric', renamed);
  await api.call('rate.draft', { token, rubricId: rubric.id, form: { scores: { grammar: 4 } } });
  const { draft } = await api.call('responses.review', { id: 'S1-p' });
  expect(draft.scores).toEqual({ usage: 4 });
});

test("correcting a trait's spelling changes no result, and carries a draft along", async () => {
  const { api } = await settledRound();
  await importTable(api, [answerOf('S3', 'p')]);
  await api.call('round.assign', { ratings: 1, raters: ['B'] });
  const { task } = await callAs(api, 'B', 'rate.next');
  await callAs(api, 'B', 'rate.draft', { token: task.parts[0].token, form: { scores: { grammar: 4 } } });
  const speakers = await exported(api, 'speakers');

  const renamed = { ...TWO_TRAITS, traits: [FLUENCY, { ...GRAMMAR, id: 'grammar', name: 'usage' }] };
  expect(await noticesOf(api, 'setup.saveRubric', renamed)).toBe(
    'The scores given for grammar now count for usage.',
  );
  expect(await exported(api, 'speakers')).toEqual(speakers);
  const reopened = await callAs(api, 'B', 'rate.next');
  expect(reopened.task.draft.scores).toEqual({ usage: 4 });
  const [rating] = await exported(api, 'ratings');
  expect(rating).toMatchObject({ usage: '3' });
});

test('a rating keeps the version of the rubric that was shown, and is refused if that has lost its meaning', async () => {
  const { api } = await settledRound();
  await api.call('round.assign', {});
  const form = { scores: { fluency: 3, grammar: 3 } };
  const first = await callAs(api, 'B', 'rate.next');
  await api.call('setup.saveRubric', { ...TWO_TRAITS, codes: [] });
  await callAs(api, 'B', 'rate.submit', { bundle: first.task.bundle, form });
  const ratings = await exported(api, 'all-ratings');
  expect(ratings.find(({ rater_id }) => rater_id === 'B').rubric_version).toBe(String(first.rubric.version));

  const second = await callAs(api, 'B', 'rate.next');
  await api.call('setup.saveRubric', { ...RESCALED, confirmed: true });
  await expect(callAs(api, 'B', 'rate.submit', { bundle: second.task.bundle, form })).rejects.toThrow(
    /rubric has changed/,
  );
});

test('an anchor of 5 out of 5 does not become a final 5 out of 30', async () => {
  const { api } = await roundWith(1, []);
  await api.call('setup.setAnchor', { id: 'secret-id-0', purpose: 'check', scores: { overall: 5 } });
  await expectQuestion(api, 'setup.saveRubric', rubricWith('overall', 0, 30), /agreed scores of 1 anchor/);
  expect(await exported(api, 'results')).toMatchObject([{ status: 'unrated', overall: '' }]);
});

test("an anchor asks before it replaces a candidate's settled score", async () => {
  const { api } = await settledRound();
  const anchor = { id: 'S1-p', purpose: 'check', scores: { fluency: 1, grammar: 1 } };
  await expectQuestion(api, 'setup.setAnchor', anchor, /settled score is fluency 5, grammar 3/);
});

test("an earlier project's set-up asks before it replaces a live round's", async () => {
  const earlier = await roundWith(1, []);
  const { api } = await settledRound();
  await expectQuestion(api, 'setup.carryOver', { from: earlier.folder }, /Rating has begun/);
});

test('a corrected passage reaches its responses, but not one with a text of its own', async () => {
  const { api } = await projectWith(
    [{ prompt_id: 'p', task_type: 'read-aloud', text: 'The quick fax' }],
    [answerOf('S1', 'p'), { ...answerOf('S2', 'p'), reference_text: 'Another text' }],
  );
  await api.call('analysis.run', {});
  await api.call('setup.savePrompt', { id: 'p', text: 'The quick fox' });
  expect(await exported(api, 'responses')).toMatchObject([
    { reference_text: 'The quick fox', status: 'pending' },
    { reference_text: 'Another text' },
  ]);
});

test('a total that is shown as 3.17 reaches a cut score of 3.17', async () => {
  const { api } = await settledRound();
  await api.call('setup.savePrompt', { id: 'p', weight: 0.8 });
  await api.call('setup.saveRules', { cutScores: [{ level: 'Pass', from: 3.17 }] });
  const [first] = await exported(api, 'speakers');
  expect(Number(first.total)).toBeCloseTo(3.1667, 4);
  expect(first.level).toBe('Pass');
});

test.each([
  [
    'setup.saveRules',
    {
      cutScores: [
        { level: 'B1', from: 3 },
        { level: 'B2', from: 3 },
      ],
    },
    /both start at 3/,
  ],
  ['setup.saveRules', { cutScores: [{ level: 'Pass', from: 50 }] }, /totals run from 1.00 to 5.00/],
  ['setup.saveRubric', { ...TWO_TRAITS, traits: [{ ...FLUENCY, weight: 0 }] }, /weight above 0/],
  ['setup.savePerson', { id: 'A', isNew: true }, /in the project already/],
  ['setup.savePrompt', { id: 'p', isNew: true }, /has a prompt "p" already/],
])('%s refuses %j', async (name, input, message) => {
  const { api } = await settledRound();
  await expect(api.call(name, { ...input, confirmed: true })).rejects.toThrow(message);
});

test('the last prompt with any weight keeps it', async () => {
  const { api } = await settledRound();
  await api.call('setup.savePrompt', { id: 'p', weight: 0 });
  await expect(api.call('setup.savePrompt', { id: 'q', weight: 0, confirmed: true })).rejects.toThrow(
    /weight above 0/,
  );
});

test('a rating that a new scale has made useless is asked for again, and never counts as a second', async () => {
  const { api } = await roundWith(1, ['A', 'B']);
  await api.call('round.assign', {});
  await rateAs(api, 'B', 2);
  await api.call('setup.saveRubric', { ...rubricWith('overall', 0, 10), confirmed: true });
  await rateAs(api, 'A', 9);
  expect(await exported(api, 'results')).toMatchObject([{ status: 'needs-adjudication', overall: '' }]);

  expect(await api.call('round.assign', {})).toBe(1);
  await rateAs(api, 'B', 8);
  expect(await exported(api, 'results')).toMatchObject([{ overall: '8.5', method: 'Mean of 2 ratings' }]);
});

test('a restore says which results it changes, and which changes to the set-up it sets aside', async () => {
  const { api, folder } = await settledRound();
  await api.call('maintenance.backUp', {});
  await api.call('setup.saveRules', { cutScores: [{ level: 'Pass', from: 2 }] });
  const notices = await noticesOf(api, 'maintenance.restore', { folder });
  expect(notices).toMatch(/changed 1 candidate's total or level/);
  expect(notices).toMatch(/1 change to the set-up/);
});

test('an anchor with no recording brings its text to the next sitting', async () => {
  const earlier = await roundWith(1, ['A']);
  await earlier.api.call('setup.setAnchor', {
    id: 'secret-id-0',
    purpose: 'calibration',
    scores: { overall: 4 },
  });
  const { api } = await projectWith([answerOf('S1', 'p')]);
  await api.call('setup.carryOver', { from: earlier.folder });
  await api.call('round.assign', { ratings: 1 });
  expect(await callAs(api, 'A', 'rate.next')).toMatchObject({ task: { parts: [{ text: 'answer 0' }] } });
});
