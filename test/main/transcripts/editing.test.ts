import { expect, test } from 'vitest';
import { ratedReadings, tokenOf, untranscribedPair } from '../../support/analysis';
import { newProject, projectWith } from '../../support/earmark';

/** A response with an imported transcript and no audio, opened by Ann. */
async function openedByAnn() {
  const { api } = await projectWith([{ response_id: 'a', transcript: 'first text' }]);
  await api.call('session.signIn', { id: 'ann' });
  const token = await tokenOf(api, 'a');
  const { parent } = await api.call('transcripts.open', { token });
  return { api, token, parent };
}

test("a draft is its author's alone, and goes when they save", async () => {
  const { api, token, parent } = await openedByAnn();
  await api.call('transcripts.draft', { token, parent, text: 'half typed' });
  expect(await api.call('transcripts.open', { token })).toMatchObject({
    saved: { text: 'first text' },
    draft: { text: 'half typed' },
  });

  await api.call('session.signIn', { id: 'bo' });
  expect(await api.call('transcripts.open', { token })).toMatchObject({ draft: null });

  await api.call('session.signIn', { id: 'ann' });
  await api.call('transcripts.save', { token, parent, text: 'all typed' });
  expect(await api.call('transcripts.open', { token })).toMatchObject({
    saved: { text: 'all typed' },
    draft: null,
  });
});

test("a draft knows where it began, and replaces a colleague's newer transcript only once that is agreed", async () => {
  const { api, token, parent } = await openedByAnn();
  await api.call('transcripts.draft', { token, parent, text: "Ann's text" });
  await api.call('session.signIn', { id: 'bo' });
  const newer = await api.call('transcripts.save', { token, parent, text: "Bo's text" });

  await api.call('session.signIn', { id: 'ann' });
  const { draft, ...opened } = await api.call('transcripts.open', { token });
  expect(opened).toMatchObject({ parent: newer.id, saved: { text: "Bo's text" } });
  expect(draft).toMatchObject({ parent, text: "Ann's text" });
  await expect(api.call('transcripts.save', { token, ...draft })).rejects.toThrow(
    /bo has saved a transcript since you began/,
  );

  await api.call('transcripts.save', { token, ...draft, confirmed: true });
  const { revisions } = await api.call('transcripts.open', { token });
  expect(revisions).toMatchObject([
    { text: 'first text', isInForce: false },
    { text: "Bo's text", author: 'bo', isInForce: false },
    { text: "Ann's text", author: 'ann', isInForce: true },
  ]);
});

test('a draft that is undone to the saved text is gone', async () => {
  const { api, token, parent } = await openedByAnn();
  await api.call('transcripts.draft', { token, parent, text: 'first text, and more' });
  expect(await api.call('transcripts.queue', {})).toMatchObject([{ id: 'a', has_draft: 1 }]);
  await api.call('transcripts.draft', { token, parent, text: 'first text' });
  expect(await api.call('transcripts.queue', {})).toEqual([]);
});

test('a second person signs off the revision that they have read, and a later edit is not signed', async () => {
  const { api, token, parent } = await openedByAnn();
  const { id } = await api.call('transcripts.save', { token, parent, text: 'checked text' });
  await expect(api.call('transcripts.signOff', { token, revision: id })).rejects.toThrow(
    /someone other than its author/,
  );

  await api.call('session.signIn', { id: 'bo' });
  await expect(api.call('transcripts.signOff', { token, revision: parent })).rejects.toThrow(
    /A newer transcript/,
  );
  await api.call('transcripts.signOff', { token, revision: id });
  await api.call('transcripts.save', { token, parent: id, text: 'later text' });
  const { revisions } = await api.call('transcripts.open', { token });
  expect(revisions.map(({ signedBy }) => signedBy)).toEqual([[], ['bo'], []]);
});

test('saving with no change leaves the revision, its author and its sign-off', async () => {
  const { api, token, parent } = await openedByAnn();
  const { id } = await api.call('transcripts.save', { token, parent, text: 'one line\r\nand another' });
  await api.call('session.signIn', { id: 'bo' });
  await api.call('transcripts.signOff', { token, revision: id });

  const again = await api.call('transcripts.save', { token, parent: id, text: 'one line\nand another\n' });
  expect(again).toEqual({ id, isNew: false });
  const { revisions } = await api.call('transcripts.open', { token });
  expect(revisions.at(-1)).toMatchObject({ id, author: 'ann', signedBy: ['bo'], isInForce: true });
});

test('an empty transcript is refused', async () => {
  const { api, token, parent } = await openedByAnn();
  await expect(api.call('transcripts.save', { token, parent, text: ' \n' })).rejects.toThrow(
    /empty transcript/,
  );
  expect(await api.call('transcripts.open', { token })).toMatchObject({ saved: { text: 'first text' } });
});

test('the difference between two texts names what was put in and taken out', async () => {
  const { api } = await newProject();
  const words = await api.call('transcripts.difference', {
    from: 'the green books',
    to: 'The green box.',
  });
  expect(words).toMatchObject([
    { kind: 'correct' },
    { kind: 'correct' },
    { reference: 'box', hypothesis: 'books' },
  ]);
});

test('before the first revision, the editor starts from the recognised text', async () => {
  const { api } = await untranscribedPair();
  await api.call('session.signIn', { id: 'ann' });
  const token = await tokenOf(api, 'passage');
  const { parent, revisions, saved, timeline } = await api.call('transcripts.open', { token });

  expect(parent).toBeNull();
  expect(revisions).toEqual([]);
  expect(saved.text).toMatch(/^The library opens/);
  expect(timeline.source).toBe('recognized');
});

test('the least confident recordings are queued first, and those given to an annotator are theirs alone', async () => {
  const { api } = await ratedReadings();
  const queue = await api.call('transcripts.queue', {});
  const confidences = queue.map(({ confidence }) => confidence);
  expect(confidences).toHaveLength(10);
  expect(confidences).toEqual(confidences.toSorted((a, b) => a - b));

  expect(await api.call('adaptation.queue', { annotator: 'ann', count: 3 })).toBe(3);
  expect(await api.call('transcripts.queue', {})).toEqual(queue.slice(3));
  await api.call('session.signIn', { id: 'ann' });
  expect(await api.call('transcripts.queue', {})).toMatchObject(queue.map(({ id }) => ({ id })));
});
