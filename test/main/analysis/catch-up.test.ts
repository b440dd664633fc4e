import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PASSAGE, tokenOf, untranscribedPair } from '../../support/analysis';
import { scratchFolder } from '../../support/earmark';

test('an edit makes only that response stale; a boundary set by hand stays; lost recordings are tried again', async () => {
  const { api, folder, rowsOf, rowOf } = await untranscribedPair();
  await api.call('session.signIn', { id: 'lead' });
  const token = await tokenOf(api, 'passage');
  const overrides = [{ index: 1, time: { start: 0.611, end: 0.987 }, label: 'mispronounced' }];
  await api.call('transcripts.save', { token, parent: null, text: PASSAGE, overrides });
  await api.call('transcripts.analyze', { token });
  expect(await api.call('analysis.run', {})).toMatchObject({ analysed: 0 });

  await api.call('dictionary.save', { word: 'Borrow', pronunciation: 'b aa1 r ow0' });
  expect(await api.call('analysis.run', {})).toMatchObject({ analysed: 1 });
  const [, secondWord] = await rowsOf('words', 'passage');
  expect(secondWord).toMatchObject({ start: '0.611', end: '0.987', label: 'mispronounced' });

  const recordings = join(folder, 'recordings');
  const backup = join(scratchFolder(), 'recordings');
  cpSync(recordings, backup, { recursive: true });
  rmSync(recordings, { recursive: true });
  expect(await api.call('analysis.run', { beam: 1 })).toMatchObject({ counts: { failed: 2 } });

  cpSync(backup, recordings, { recursive: true });
  expect(await api.call('analysis.run', {})).toMatchObject({ counts: { analyzed: 2 } });
  expect(await rowOf('transcripts', 'passage')).toMatchObject({ corrected: PASSAGE });
});
