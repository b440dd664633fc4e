import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  analyzedProject,
  PASSAGE,
  RESPELLED_PASSAGE,
  respelledReadings,
  STANDARD_AUDIO,
} from '../../support/analysis';
import { scratchFolder } from '../../support/earmark';

/** So that whatever the adaptation changes is the adapter's doing. */
function removeLanguageModel(path) {
  const adaptation = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...adaptation, sources: [], checksum: undefined }));
}

test('an adapter learns from transcripts, but is kept from a text that it has seen, and judges nobody', async () => {
  const training = await respelledReadings();
  const out = join(scratchFolder(), 'adaptation');
  await training.api.call('adaptation.run', { method: 'supervised', out, settings: { passes: 6 } });
  removeLanguageModel(out);

  const { api, rowsOf, rowOf } = await analyzedProject([
    { response_id: 'open', audio: STANDARD_AUDIO },
    { response_id: 'read', audio: STANDARD_AUDIO, reference_text: PASSAGE },
    { response_id: 'corrected', audio: STANDARD_AUDIO, transcript: RESPELLED_PASSAGE },
  ]);
  const unadaptedWords = await rowsOf('words', 'corrected');
  await api.call('analysis.run', { adaptation: out });

  const open = await rowOf('transcripts', 'open');
  expect(open.recognized).toContain('greene bocks');
  const read = await rowOf('transcripts', 'read');
  expect(read.recognized).toContain('green box');
  expect(await rowsOf('words', 'corrected')).toEqual(unadaptedWords);
}, 300_000);
