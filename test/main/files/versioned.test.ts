import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/earmark';
import { ratedTexts } from '../../support/rated-texts';

test('a model with one changed digit is refused, and one that was only laid out afresh is not', async () => {
  const { api } = await ratedTexts();
  const path = join(scratchFolder(), 'model');
  await api.call('scoring.train', { out: path });
  const text = readFileSync(path, 'utf8');

  writeFileSync(path, JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n'));
  expect(await api.call('scoring.score', { path })).toMatchObject({ scored: 40 });

  writeFileSync(
    path,
    text.replace(/("intercept":-?\d+\.)(\d)/, (_, start, digit) => start + ((Number(digit) + 1) % 10)),
  );
  await expect(api.call('scoring.score', { path })).rejects.toThrow(/is damaged, or has been edited/);
});
