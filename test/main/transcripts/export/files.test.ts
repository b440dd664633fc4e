import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { untranscribedPair } from '../../../support/analysis';
import {
  demoAudio,
  exported,
  fileWith,
  newProject,
  projectWith,
  scratchFolder,
} from '../../../support/earmark';

const linesOf = (path) => readFileSync(path, 'utf8').trimEnd().split('\n');

test('a format that needs times leaves out the transcripts without them, and counts them', async () => {
  const { api, importRows } = await untranscribedPair();
  await importRows([{ response_id: 'typed', transcript: 'only a text' }]);

  const subtitles = scratchFolder();
  expect(await api.call('export.transcripts', { format: 'vtt', out: subtitles })).toEqual({
    written: 2,
    untimed: 1,
  });
  expect(readdirSync(subtitles).toSorted()).toEqual(['passage.vtt', 'place.vtt']);

  const texts = scratchFolder();
  expect(await api.call('export.transcripts', { format: 'txt', out: texts })).toEqual({
    written: 3,
    untimed: 0,
  });
  expect(linesOf(join(texts, 'typed.txt'))).toEqual(['only a text']);
});

test('with nothing to write, no file is left', async () => {
  const { api } = await projectWith([{ response_id: 'typed', transcript: 'only a text' }]);
  const out = join(scratchFolder(), 'all.ctm');

  await expect(api.call('export.transcripts', { format: 'ctm', out })).rejects.toThrow(
    /No response has a timed transcript/,
  );
  expect(existsSync(out)).toBe(false);
});

test('the files of a Kaldi folder list the same utterances', async () => {
  const { api, importRows } = await untranscribedPair();
  await importRows([{ response_id: 'Typed', speaker_id: 'place', transcript: 'only a text' }]);
  const out = scratchFolder();
  const counts = await api.call('export.transcripts', { format: 'kaldi', out, ids: ['place', 'Typed'] });

  expect(counts).toMatchObject({ written: 1, unrecorded: 1 });
  expect(linesOf(join(out, 'utt2spk'))).toEqual(['place place']);
  expect(linesOf(join(out, 'wav.scp'))).toEqual(['place wav/place.wav']);
  expect(readdirSync(join(out, 'wav'))).toEqual(['place.wav']);
});

test('Kaldi ids sort as their speakers do, and an import gives the responses their own ids again', async () => {
  const { api } = await projectWith([
    { response_id: 'r1', speaker_id: 'zoe', transcript: 'one [other: go on]' },
    { response_id: 'r2', speaker_id: 'al', transcript: 'two' },
  ]);
  const out = scratchFolder();
  await api.call('export.transcripts', { format: 'kaldi', out });
  expect(linesOf(join(out, 'text'))).toEqual(['al-r2 two', 'zoe-r1 one']);
  expect(linesOf(join(out, 'spk2utt'))).toEqual(['al al-r2', 'zoe zoe-r1']);
  expect(existsSync(join(out, 'wav.scp'))).toBe(false);

  const copy = await newProject();
  await copy.api.call('import.run', { paths: [out] });
  const rows = await exported(copy.api, 'transcripts');
  expect(rows.map(({ response_id }) => response_id).toSorted()).toEqual(['r1', 'r2']);
});

test('a NIST file is in the order of its ids, however many pages they fill', async () => {
  const ids = Array.from({ length: 150 }, (_, index) => `r${150 - index}`);
  const { api } = await projectWith(ids.map((id) => ({ response_id: id, transcript: 'yes' })));
  const out = join(scratchFolder(), 'all.trn');
  await api.call('export.transcripts', { format: 'trn', out });
  expect(linesOf(out)).toEqual(ids.toSorted().map((id) => `yes (${id})`));
});

test('long ids, and ids that differ only in case, each get a file and are read back', async () => {
  const ids = ['x'.repeat(400), '考'.repeat(120), 'Ann', 'ann', 'plain'];
  const { api } = await projectWith(
    ids.map((id, index) => ({ response_id: id, transcript: `text ${index}` })),
  );
  const out = scratchFolder();
  await api.call('export.transcripts', { format: 'txt', out });

  const names = readdirSync(out).filter((name) => name.endsWith('.txt'));
  expect(names).toContain('plain.txt');
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);

  const copy = await newProject();
  await copy.api.call('import.run', { paths: [out] });
  const rows = await exported(copy.api, 'transcripts');
  const texts = Object.fromEntries(rows.map(({ response_id, corrected }) => [response_id, corrected]));
  expect(texts).toEqual(Object.fromEntries(ids.map((id, index) => [id, `text ${index}`])));
});

test('an ELAN file links a copy of its recording, which importing the folder passes over', async () => {
  const { api } = await projectWith([
    { response_id: 'kim lee', audio: demoAudio('S01-place'), transcript: 'yes' },
  ]);
  const out = scratchFolder();
  await api.call('export.transcripts', { format: 'eaf', out });

  const eaf = readFileSync(join(out, 'kim lee.eaf'), 'utf8');
  expect(eaf).toContain('RELATIVE_MEDIA_URL="./media/kim lee.wav"');
  const [, url] = / MEDIA_URL="([^"]*)"/.exec(eaf);
  expect(readFileSync(fileURLToPath(url)).toString('latin1', 8, 12)).toBe('WAVE');
  const { found } = await api.call('import.preview', { paths: [out] });
  expect(found).toMatchObject([{ kind: 'transcripts', count: 1 }]);
});

test('a transcript that replaced an imported file goes out in place of that file', async () => {
  const grid = 'File type = "ooTextFile"\n"TextGrid" 0 1 <exists> 1 "IntervalTier" "text" 0 1 1 0 1 "old"';
  const { api } = await newProject();
  await api.call('import.run', { paths: [fileWith('a.TextGrid', grid)] });
  await api.call('import.run', { paths: [fileWith('a.txt', 'new')] });
  const out = scratchFolder();
  await api.call('export.transcripts', { format: 'txt', out });
  expect(linesOf(join(out, 'a.txt'))).toEqual(['new']);
});
