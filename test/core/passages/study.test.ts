import { expect, test } from 'vitest';
import { studySelection } from '../../../src/core/passages/study';
import { seededRandom } from '../../../src/core/random';
import { PRODUCTS } from '../../../src/main/speech/onnx/products';
import { simulatedReaders } from '../../support/simulation';

/** Each sentence's text is its place in its passage. */
function study(readers) {
  const sentences = readers.flatMap((reader) => reader.sentences);
  const texts = Object.fromEntries(
    sentences.map(({ passage, index }) => [`${passage}:${index}`, `${index}.`]),
  );
  const scale = { min: -4, max: 4, step: 1 };
  return studySelection({ readers, texts, trait: 'total', scale, language: 'en', formShare: 0.2 }, PRODUCTS);
}

test('in simulation, selection gains by planted good sentences, and makes the shorter form of them', async () => {
  const { table, form } = await study(simulatedReaders(seededRandom(1), 4));
  const { all, honest } = table.at(-1);
  expect(honest.value).toBeGreaterThan(all.value + 0.2);

  expect(form).toHaveLength(3);
  for (const { sentences, reliability, wholeReliability } of form) {
    expect(sentences).toEqual(['0.', '1.', '2.', '3.']);
    expect(reliability.value).toBeGreaterThan(wholeReliability.value ?? 0);
  }
});

test("in simulation, it gains nothing from pure noise, where the paper's way seems to", async () => {
  const { table } = await study(simulatedReaders(seededRandom(2), 0));
  const { honest, paper } = table.at(-1);
  expect(honest.value).toBeLessThan(0.18);
  expect(paper.value).toBeGreaterThan(0.35);
});

test('where no choice of sentences gains, the report says why the best are all of them', async () => {
  const readers = simulatedReaders(seededRandom(1), 1).map((reader) => ({
    ...reader,
    sentences: reader.sentences.slice(0, 1),
  }));
  const { report } = await study(readers);
  expect(report.findings[0]).toMatch(/from all the sentences\.$/);
  expect(report.findings[1]).toMatch(/^No smaller set of sentences did clearly better/);
});

test('fewer than ten readers are refused', async () => {
  const readers = simulatedReaders(seededRandom(1), 4).slice(0, 9);
  await expect(study(readers)).rejects.toThrow('at least 10 rated speakers');
});
