import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PASSAGE, ratedReadings } from '../../../support/analysis';
import { parseCsv, scratchFolder } from '../../../support/earmark';

test('selection writes a shorter form of the passage, and a model that scores the readings', async () => {
  const { api, rowOf } = await ratedReadings();
  const out = join(scratchFolder(), 'selected.earmark-model');
  const formOut = join(scratchFolder(), 'form.csv');
  await api.call('passages.select', { trait: 'fluency', out, formOut });

  const [prompt, ...otherPrompts] = parseCsv(readFileSync(formOut, 'utf8'));
  expect(otherPrompts).toEqual([]);
  expect(prompt.task_type).toBe('read-aloud');
  expect(prompt.text.length).toBeLessThan(PASSAGE.length);
  for (const sentence of prompt.text.split(/(?<=\.) /)) expect(PASSAGE.split(/(?<=\.) /)).toContain(sentence);

  const before = await rowOf('scores', 'S01-passage');
  const { scored } = await api.call('scoring.score', { path: out });
  expect(scored).toBeGreaterThanOrEqual(10);
  const after = await rowOf('scores', 'S01-passage');
  expect(after.fluency).not.toBe(before.fluency);
  expect(after.accuracy).toBe(before.accuracy);
});

test('a trait that the rubric lacks is refused', async () => {
  const { api } = await ratedReadings();
  await expect(api.call('passages.select', { trait: 'grammar' })).rejects.toThrow(
    /no trait "grammar". It has accuracy/,
  );
});
