import { expect, test } from 'vitest';
import { exported, tableWith } from '../../support/earmark';
import { callAs, rateAll, roundWith, RUBRIC } from '../../support/round';

/** A, who is signed in, has every response to rate. */
async function ratingSession(count, { withAudio = false, rules = {} } = {}) {
  const { api } = await roundWith(count, ['A'], withAudio);
  await api.call('setup.saveRules', rules);
  await api.call('round.assign', { ratings: 1 });
  await api.call('session.signIn', { id: 'A' });
  return api;
}

async function nextTask(api, bundle = undefined) {
  const { task } = await api.call('rate.next', { bundle });
  return task;
}

function importRows(api, ...rows) {
  const ratings = rows.map((row) => ({ response_id: 'secret-id-0', rater_id: 'A', ...row }));
  return api.call('import.run', { paths: [tableWith(ratings)] });
}

test("a rater cannot hear or rate another's work, and a passphrase keeps them from staff screens", async () => {
  const { api } = await roundWith(2, ['A', 'B'], true);
  await api.call('round.assign', { ratings: 1 });
  await api.call('session.setPassphrase', { passphrase: 'open sesame' });
  const codeOfA = await api.call('session.issueAccessCode', { id: 'A' });
  const codeOfB = await api.call('session.issueAccessCode', { id: 'B' });
  await api.call('session.signIn', { id: 'A', passphrase: codeOfA });
  const { bundle, parts } = await nextTask(api);

  await api.call('session.signIn', { id: 'B', passphrase: codeOfB });
  await expect(api.call('media.audio', { token: parts[0].token })).rejects.toThrow(/not assigned/);
  await expect(api.call('rate.submit', { bundle, form: { scores: { overall: 1 } } })).rejects.toThrow(
    /no longer yours/,
  );
  for (const id of ['lead', 'someone new', null]) {
    await expect(api.call('session.signIn', { id })).rejects.toThrow(/passphrase/);
  }
});

test('a draft comes back with its task, until a rating takes its place', async () => {
  const api = await ratingSession(1);
  const { bundle, parts } = await nextTask(api);
  await api.call('rate.draft', { token: parts[0].token, form: { scores: {}, comment: 'Half done' } });
  expect(await nextTask(api)).toMatchObject({
    isRevision: false,
    stored: null,
    draft: { comment: 'Half done' },
  });

  await api.call('rate.submit', { bundle, form: { scores: { overall: 2 } } });
  expect(await nextTask(api, bundle)).toMatchObject({
    isRevision: true,
    stored: { scores: { overall: 2 }, comment: '' },
    draft: null,
  });
});

test('a rater can revise their last ten ratings, and no older one', async () => {
  const api = await ratingSession(11);
  const [oldest, ...latest] = await rateAll(api, () => 3);
  const { recent } = await api.call('rate.next', {});
  expect(recent.map(({ bundle }) => bundle)).toEqual(latest.map(({ bundle }) => bundle).reverse());
  await expect(nextTask(api, oldest.bundle)).rejects.toThrow(/no longer yours/);
});

test('a rating that does not fit the rubric is refused, and its task stays', async () => {
  const api = await ratingSession(1);
  const { bundle } = await nextTask(api);
  await expect(api.call('rate.submit', { bundle, form: { scores: { overall: 6 } } })).rejects.toThrow(
    /not on the scale/,
  );
  expect(await nextTask(api)).toMatchObject({ bundle });
});

test('where raters must listen, only a code or a revision is taken unheard', async () => {
  const api = await ratingSession(2, { withAudio: true, rules: { mustListen: true } });
  const unheard = { scores: { overall: 3 } };
  const first = await nextTask(api);
  await expect(api.call('rate.submit', { bundle: first.bundle, form: unheard })).rejects.toThrow(/Listen/);

  // The recordings last between 8 and 20 seconds. Playing the same seconds again does not make up for the rest.
  const submitHaving = (seconds) => {
    const played = { [first.parts[0].token]: seconds };
    return api.call('rate.submit', { bundle: first.bundle, form: { ...unheard, secondsHeard: 60, played } });
  };
  await expect(submitHaving(Array(10).fill([0, 1, 2, 3]).flat())).rejects.toThrow(/Listen/);
  await submitHaving([...Array(20).keys()]);
  await api.call('rate.submit', { bundle: first.bundle, form: unheard });

  const second = await nextTask(api);
  await api.call('rate.submit', { bundle: second.bundle, form: { scores: {}, code: 'Off topic' } });
  const { counts } = await callAs(api, 'lead', 'results.overview');
  expect(counts).toEqual({ final: 1, 'not-scorable': 1 });
});

test('imported ratings must fit a rubric that staff wrote, and must not contradict each other', async () => {
  const { api } = await roundWith(1, []);
  await expect(importRows(api, { overall: 7 })).rejects.toThrow(
    'overall is 7, but its scale is 1 to 5 in steps of 1.',
  );
  await expect(importRows(api, { grammar: 2 })).rejects.toThrow(
    'the rubric has no trait "grammar". It has overall.',
  );
  await expect(importRows(api, { overall: 2 }, { overall: 3 })).rejects.toThrow(
    /A already gave .* another overall/,
  );
  expect(await exported(api, 'ratings')).toEqual([]);
});

test("a rater's traits may arrive in separate tables, and the score is final only with them all", async () => {
  const { api } = await roundWith(1, []);
  const [overall] = RUBRIC.traits;
  await api.call('setup.saveRubric', { ...RUBRIC, traits: [overall, { ...overall, name: 'fluency' }] });

  await importRows(api, { overall: 2 });
  const { disputed } = await api.call('results.overview', {});
  expect(disputed).toMatchObject([{ why: expect.stringMatching(/do not cover every trait/) }]);

  await importRows(api, { fluency: 5 });
  expect(await exported(api, 'ratings')).toMatchObject([{ overall: '2', fluency: '5' }]);
  expect(await exported(api, 'speakers')).toMatchObject([{ total: '3.5' }]);
});

test('a code that was given unheard does not let scores be given unheard', async () => {
  const api = await ratingSession(1, { withAudio: true, rules: { mustListen: true } });
  const { bundle } = await nextTask(api);
  await api.call('rate.submit', { bundle, form: { scores: {}, code: 'Off topic' } });
  await expect(api.call('rate.submit', { bundle, form: { scores: { overall: 5 } } })).rejects.toThrow(
    /Listen/,
  );
});
