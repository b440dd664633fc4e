import { expect, test } from 'vitest';
import { analyzedProject } from '../../support/analysis';
import { fileWith, newProject } from '../../support/earmark';

test('a word list may be counts, ranks, an order or running text, and feeds the imported features', async () => {
  const { api, rowOf } = await analyzedProject([{ response_id: 'a', transcript: 'cat dog' }]);
  const lists = [
    { name: 'counts.csv', content: 'word,frequency\nCat,30\ndog,10\nnever,0\n', meanCount: 20 },
    { name: 'ranks.csv', content: 'lemma,rank\ncat,1\ndog,4\n', meanCount: (1e6 + 1e6 / 4) / 2 },
    { name: 'order.csv', content: 'word\ncat\ndog\n', meanCount: (1e6 + 1e6 / 2) / 2 },
    { name: 'corpus.txt', content: 'Cat, cat, cat. Dog!', meanCount: 2 },
  ];

  for (const { name, content, meanCount } of lists) {
    expect(await api.call('scoring.importList', { path: fileWith(name, content) }), name).toMatchObject({
      words: 2,
    });
    const features = await rowOf('features', 'a');
    expect(Number(features.aFreq_imported), name).toBe(meanCount);
  }
  expect(await api.call('scoring.models', {})).toMatchObject({ importedWords: 2 });
});

test('a list without words is refused', async () => {
  const { api } = await newProject();
  const path = fileWith('empty.csv', 'word,count\n...,3\n');
  await expect(api.call('scoring.importList', { path })).rejects.toThrow(/holds no words/);
});
