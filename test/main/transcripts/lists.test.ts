import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tokenOf, untranscribedPair } from '../../support/analysis';
import { scratchFolder } from '../../support/earmark';
import { roundWith } from '../../support/round';

async function idsIn(api, list, search = '') {
  const entries = await api.call('transcripts.queue', { list, search });
  return entries.map(({ id }) => id);
}

/** Two recordings, of which T has been assigned the first. U is an annotator too. */
async function protectedDesk() {
  const { api } = await roundWith(2, [], true);
  await api.call('adaptation.queue', { annotator: 'T', count: 1 });
  await api.call('adaptation.queue', { annotator: 'U', count: 1 });
  const token = await tokenOf(api, 'secret-id-0');
  await api.call('session.setPassphrase', { passphrase: 'open sesame' });
  const codes = {};
  for (const id of ['T', 'U']) codes[id] = await api.call('session.issueAccessCode', { id });
  const signIn = (id) => api.call('session.signIn', { id, passphrase: codes[id] });
  await signIn('T');
  return { api, token, signIn };
}

test('a saved transcript stays with its annotator until it is finished, and then waits for a second one', async () => {
  const { api, token, signIn } = await protectedDesk();
  const begun = await api.call('transcripts.save', {
    token,
    parent: null,
    text: 'I often',
    isFinished: false,
  });
  expect(await idsIn(api, 'to-do')).toEqual(['secret-id-0']);
  await signIn('U');
  expect(await idsIn(api, 'to-check')).toEqual([]);
  await expect(api.call('transcripts.open', { token })).rejects.toThrow(/not assigned to you/);

  await signIn('T');
  const { id } = await api.call('transcripts.save', {
    token,
    parent: begun.id,
    text: 'I often visit',
    isFinished: true,
  });
  expect(await idsIn(api, 'to-do')).toEqual([]);
  expect(await idsIn(api, 'own')).toEqual(['secret-id-0']);
  expect(await idsIn(api, 'own', 'often vis')).toEqual(['secret-id-0']);
  expect(await idsIn(api, 'own', 'seldom')).toEqual([]);
  expect(await idsIn(api, 'to-check')).toEqual([]);

  await signIn('U');
  expect(await idsIn(api, 'to-check')).toEqual(['secret-id-0']);
  await api.call('transcripts.signOff', { token, revision: id });
  expect(await idsIn(api, 'to-check')).toEqual([]);
  expect(await idsIn(api, 'own')).toEqual(['secret-id-0']);
});

test('a draft of a finished transcript comes back into the queue', async () => {
  const { api, token } = await protectedDesk();
  const { id } = await api.call('transcripts.save', { token, parent: null, text: 'I often visit' });
  await api.call('transcripts.draft', { token, parent: id, text: 'I often visit it' });
  expect(await idsIn(api, 'to-do')).toEqual(['secret-id-0']);
});

test('an annotator exports their own transcripts, and nobody else’s', async () => {
  const { api, token, signIn } = await protectedDesk();
  const out = scratchFolder();
  await api.call('transcripts.save', { token, parent: null, text: 'I often visit' });
  await api.call('transcripts.exportOwn', { format: 'txt', out });
  expect(readdirSync(out)).toEqual(['secret-id-0.txt']);
  expect(readFileSync(join(out, 'secret-id-0.txt'), 'utf8').trim()).toBe('I often visit');

  await api.call('transcripts.exportOwn', { format: 'eaf', out });
  expect(readdirSync(out), 'no recording goes with them').toEqual(['secret-id-0.eaf', 'secret-id-0.txt']);

  await signIn('U');
  await expect(api.call('transcripts.exportOwn', { format: 'txt', out })).rejects.toThrow(
    /not saved a transcript/,
  );
});

test('whoever saves part of a free response keeps it, and it is no reference for word errors until it is finished', async () => {
  const { api } = await untranscribedPair();
  await api.call('session.signIn', { id: 'ann' });
  const token = await tokenOf(api, 'passage');
  const { saved } = await api.call('transcripts.open', { token });
  const untouched = { token, parent: null, text: saved.text, isFinished: false };
  expect(await api.call('transcripts.save', untouched)).toEqual({ id: null, isNew: false });

  const begun = { ...untouched, text: `Well ${saved.text}` };
  const { id } = await api.call('transcripts.save', begun);
  await api.call('transcripts.analyze', { token });
  expect(await idsIn(api, 'to-do')).toContain('passage');
  await expect(api.call('errors.ofProject', {})).rejects.toThrow(/No response has a corrected transcript/);
  await api.call('session.signIn', { id: 'bo' });
  const othersQueue = await api.call('transcripts.queue', {});
  expect(othersQueue.at(-1)).toMatchObject({ id: 'passage', author_id: 'ann', is_finished: 0 });
  expect(await idsIn(api, 'to-check')).toEqual([]);

  await api.call('session.signIn', { id: 'ann' });
  await api.call('transcripts.save', { ...begun, parent: id, isFinished: true });
  expect(await idsIn(api, 'to-do')).not.toContain('passage');
  await api.call('transcripts.analyze', { token });
  const { summary } = await api.call('errors.ofProject', {});
  expect(summary).toMatchObject({ deletions: 1, substitutions: 0 });
});

test("a checker's half-made correction is theirs to finish, and nobody's to sign off", async () => {
  const { api, token, signIn } = await protectedDesk();
  const finished = await api.call('transcripts.save', { token, parent: null, text: 'I often visit' });
  await signIn('U');
  const { id } = await api.call('transcripts.save', {
    token,
    parent: finished.id,
    text: 'I oft visit',
    isFinished: false,
  });
  expect(await idsIn(api, 'to-do')).toContain('secret-id-0');

  await signIn('T');
  expect(await idsIn(api, 'to-check')).toEqual([]);
  await expect(api.call('transcripts.signOff', { token, revision: id })).rejects.toThrow(
    /once it is finished/,
  );
});
