import { expect, test } from 'vitest';
import { PASSAGE_WORDS, ratedReadings, respelledReadings, tokenOf } from '../../../support/analysis';
import { projectWith } from '../../../support/earmark';
import { expectSoundReport } from '../../../support/reports';

test('the recogniser is checked against the texts that were read, and responses without one are counted', async () => {
  const { api, importRows } = await ratedReadings();
  await importRows([{ response_id: 'typed', transcript: 'only a text' }]);
  const { summary, leftOut } = await api.call('errors.ofProject', { against: 'reference' });

  expect(summary.words).toBe(10 * PASSAGE_WORDS.length);
  expect(summary.wer.value).toBeLessThan(0.5);
  expect(leftOut).toEqual([
    'Left out: 1 response without a reference text and an analysis.',
    'Left out: 1 standard reading.',
  ]);
  await expect(api.call('errors.ofProject', {})).rejects.toThrow(
    /No response has a corrected transcript and an/,
  );
});

test('the recogniser is checked against corrected transcripts', async () => {
  const { api } = await respelledReadings();
  const { summary } = await api.call('errors.ofProject', {});

  expect(summary.words).toBe(13 * PASSAGE_WORDS.length);
  // Each transcript has two respelled words.
  expect(summary.substitutions + summary.deletions).toBeGreaterThanOrEqual(13 * 2);
});

test("the transcript in force is set against another person's last one, not against its own author's", async () => {
  const { api } = await projectWith([{ response_id: 'a', transcript: 'an imported text' }]);
  const token = await tokenOf(api, 'a');
  const edits = [
    { author: 'ann', text: 'the green books' },
    { author: 'bo', text: 'a slip of the hand' },
    { author: 'bo', text: 'the green box' },
  ];
  for (const { author, text } of edits) {
    await api.call('session.signIn', { id: author });
    const { parent } = await api.call('transcripts.open', { token });
    await api.call('transcripts.save', { token, parent, text });
  }

  const { summary } = await api.call('errors.ofProject', { against: 'annotators' });
  expect(summary).toMatchObject({ words: 3, correct: 2, substitutions: 1, insertions: 0 });
});

test('an unrated project has no levels, and a column of names is no group', async () => {
  const rows = ['Ana', 'Ben'].map((name) => ({ response_id: name[0], transcript: 'the green box', name }));
  const { api } = await projectWith(rows);
  for (const author of ['ann', 'bo']) {
    await api.call('session.signIn', { id: author });
    for (const { response_id } of rows) {
      const token = await tokenOf(api, response_id);
      const { parent } = await api.call('transcripts.open', { token });
      await api.call('transcripts.save', { token, parent, text: `the box of ${author}` });
    }
  }
  const { report } = await api.call('errors.ofProject', { against: 'annotators' });
  expectSoundReport(report);
  expect(JSON.stringify(report)).not.toMatch(/Ana|Ben|level/);
});
