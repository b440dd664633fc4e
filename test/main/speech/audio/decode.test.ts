import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clippedShare } from '../../../../src/core/signal/levels';
import { resample } from '../../../../src/core/signal/resample';
import { bytesOf } from '../../../../src/main/files/packed';
import { loadClip, wholeFile } from '../../../../src/main/speech/audio/load';
import { compressedAudio, playableAudio } from '../../../../src/main/speech/audio/playable';
import { encodeWav } from '../../../../src/main/speech/audio/wav';
import { fileWith } from '../../../support/earmark';
import { firstHalfOf, madeByFfmpeg } from '../../../support/recordings';

const lavfi = (source) => ['-f', 'lavfi', '-i', source];
const NOISE = lavfi('anoisesrc=d=6:r=16000:a=0.3:seed=1');
const SILENCE = lavfi('anullsrc=r=16000:cl=mono:d=6');

/** Stereo: silence on the left; on the right, a tone of 50 ms that begins at `at` seconds. */
function tone(at) {
  return lavfi(`aevalsrc='0|0.8*sin(2*PI*1000*t)*between(t,${at},${at + 0.05})':s=44100:d=${at + 0.5}`);
}

const encoded = (at, format, ...options) => madeByFfmpeg(...tone(at), ...options, '-f', format);
const fileOf = (...parts) =>
  fileWith('recording', Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1'))));
const load = (path) => loadClip(wholeFile(path));

/** When the sound of the second channel, or the only one, begins after `from` seconds. */
async function toneAt(path, from = 0) {
  const { samples, sampleRate, damage } = await loadClip({ path, channel: 1, span: null });
  expect(damage).toBeNull();
  return (
    samples.findIndex((sample, index) => index >= from * sampleRate && Math.abs(sample) > 0.15) / sampleRate
  );
}

test.each([
  'wav',
  'wav -ar 11025 -c:a pcm_u8',
  'wav -ar 8000 -c:a pcm_mulaw',
  'wav -c:a pcm_s24le -ac 1',
  'wav -c:a pcm_s32le',
  'wav -c:a pcm_f32le',
  'wav -c:a pcm_f64le',
  'wav -c:a adpcm_ima_wav',
  'wav -c:a libgsm_ms -ar 8000 -ac 1',
  'wav -c:a libmp3lame',
  'wav -rf64 always',
  'aiff',
  'caf -c:a alac',
  'flac',
  'mp3',
  'mp3 -write_xing 0 -q:a 5',
  'adts',
  'ipod',
  'ipod -movflags frag_keyframe+empty_moov',
  'ogg -c:a libvorbis',
  'ogg -c:a libspeex -ar 16000 -ac 1',
  'opus',
  'webm',
  'webm -live 1',
])('%s is known by its content, keeps its times, and can be played', async (options) => {
  const path = encoded(1, ...options.split(' '));
  // A codec's delay can be taken out only where the container records it.
  expect(Math.abs((await toneAt(path)) - 1)).toBeLessThan(0.03);
  const played = await playableAudio({ path, channel: 1, span: null });
  expect(await toneAt(fileOf(played))).toBeCloseTo(await toneAt(path), 2);
});

test('a click near the end of a long stereo MP3 stays in its place', async () => {
  const onset = await toneAt(encoded(120, 'mp3', '-compression_level', '9'));
  expect(Math.abs(onset - 120)).toBeLessThan(0.02);
});

test('padding and tags before an MP3, and an odd chunk in a WAV, are passed over', async () => {
  const mp3 = readFileSync(encoded(1, 'mp3'));
  const tag = `ID3\x03\0\0\0\0\0\x14${'\0'.repeat(20)}`;
  expect(await toneAt(fileOf(tag, tag, mp3))).toBeCloseTo(1, 1);
  expect(await toneAt(fileOf('\0'.repeat(3000), mp3))).toBeCloseTo(1, 1);

  const wav = readFileSync(encoded(1, 'wav'));
  expect(await toneAt(fileOf(wav.subarray(0, 36), 'note\x03\0\0\0abc\0', wav.subarray(36)))).toBeCloseTo(
    1,
    2,
  );
});

test('sound beyond the length that a WAV header states is read, and a tag or padding there is not', async () => {
  const wav = readFileSync(madeByFfmpeg(...NOISE, '-f', 'wav'));
  const secondsOf = async (...parts) => (await load(fileOf(...parts))).samples.length / 16_000;
  const text = 'x'.repeat(0x2020);
  for (const rest of [`LIST  \0\0${text}`, `ID3\x03${text}`, '\0'.repeat(9000)]) {
    expect(await secondsOf(wav, rest)).toBe(6);
  }

  wav.writeUInt32LE(32_000, wav.indexOf('data') + 4);
  expect(await secondsOf(wav)).toBe(6);
});

test('a WAV file that was written to a pipe, with no length in its header, is whole', async () => {
  const piped = execFileSync('ffmpeg', ['-v', 'error', ...tone(1), '-f', 'wav', '-']);
  expect(await toneAt(fileOf(piped))).toBeCloseTo(1, 2);
});

test.each([
  ['wav', [-1, -0.5, 16384 / 32767, 1]],
  ['flac', [-32768 / 32767, -16384 / 32767, 16384 / 32767, 1]],
])('%s has exactly the scale that the bundled models were trained on', async (format, expected) => {
  const wav = fileOf(
    encodeWav(
      Float32Array.from({ length: 400 }, (_, index) => [-1, -0.5, 0.5, 1][index % 4]),
      16_000,
    ),
  );
  const { samples } = await load(madeByFfmpeg('-i', wav, '-f', format));
  expect(samples.subarray(0, 4)).toEqual(Float32Array.from(expected));
});

test('a jump in the timestamps is a pause', async () => {
  const path = encoded(1, 'webm', '-af', "asetpts='PTS+gte(T,0.5)*2/TB'");
  expect(await toneAt(path)).toBeCloseTo(3, 1);
});

test('a change of rate and of channels keeps the times', async () => {
  const first = readFileSync(encoded(1, 'adts', '-ar', '48000'));
  const second = readFileSync(encoded(1, 'adts', '-ar', '22050', '-ac', '1'));
  const onset = await toneAt(fileOf(first, second), 1.5);
  expect(Math.abs(onset - 2.55)).toBeLessThan(0.06);
});

test('the first track that has sound is read, and a channel may be on any track', async () => {
  const path = madeByFfmpeg(...SILENCE, ...NOISE, '-map', '0', '-map', '1', '-f', 'mp4');
  const peakOf = async (channel) =>
    Math.max(...(await loadClip({ path, channel, span: { start: 1, end: 2 } })).samples);
  expect(await peakOf(null)).toBeGreaterThan(0.1);
  expect(await peakOf(0)).toBe(0);
  expect(await peakOf(1)).toBeGreaterThan(0.1);
  await expect(peakOf(2)).rejects.toThrow('no channel 3');
});

test.each(['wav', 'wav -rf64 always', 'aiff', 'flac', 'mp3', 'ipod -movflags faststart', 'webm', 'opus'])(
  'the first half of a file in %s is known to be cut short',
  async (options) => {
    const [format, ...rest] = options.split(' ');
    const path = firstHalfOf(madeByFfmpeg(...NOISE, ...rest, '-f', format));
    expect((await load(path)).damage).toMatch(
      /cut short: (it holds [23]\.\d of its 6\.\d seconds|its end is missing)/,
    );
    expect((await loadClip({ path, channel: null, span: { start: 0, end: 1 } })).damage).toBeNull();
  },
);

test.each(['mp4', 'matroska'])('a video in %s whose pictures outlast its sound is whole', async (format) => {
  const path = madeByFfmpeg(
    ...lavfi('color=s=32x32:r=5:d=9'),
    ...NOISE,
    '-c:v',
    'mpeg4',
    '-c:a',
    'aac',
    '-f',
    format,
  );
  expect((await load(path)).damage).toBeNull();
});

test.each([['opus'], ['webm', '-live', '1']])('three hours of %s are refused', async (format, ...options) => {
  const gap = ['-af', "asetpts='PTS+gte(T,3)*10800/TB'"];
  await expect(load(madeByFfmpeg(...NOISE, ...gap, ...options, '-f', format))).rejects.toThrow(
    'limit of 120 minutes',
  );
});

test('a span that is resampled as it is decoded is the same as one that is resampled whole', async () => {
  const path = madeByFfmpeg(...lavfi('anoisesrc=d=6:r=44100:seed=1'), '-af', 'volume=2', '-f', 'wav');
  const span = { start: 1.2345, end: 5 };
  const whole = await loadClip(wholeFile(path), Infinity);
  const own = whole.samples.subarray(Math.round(44_100 * span.start), 44_100 * span.end);

  const streamed = await loadClip({ path, channel: null, span });
  expect(bytesOf(streamed.samples).equals(bytesOf(resample(own, 44_100, 16_000)))).toBe(true);
  expect(streamed.clippedShare).toBeCloseTo(clippedShare(own), 2);
  expect(streamed.clippedShare).toBeGreaterThan(0.4);
});

function sphere(fields, data) {
  return fileOf(`NIST_1A\n   1024\n${fields.join('\n')}\nend_head\n`.padEnd(1024), data);
}

test.each([
  ['s16le', ['sample_n_bytes -i 2', 'sample_byte_format -s2 01']],
  ['s16be', ['sample_n_bytes -i 2', 'sample_byte_format -s2 10']],
  ['mulaw', ['sample_n_bytes -i 1', 'sample_coding -s4 ulaw']],
])('NIST SPHERE in %s', async (format, fields) => {
  const samples = readFileSync(encoded(1, format, '-ar', '16000'));
  expect(
    await toneAt(sphere(['channel_count -i 2', 'sample_rate -i 16000', ...fields], samples)),
  ).toBeCloseTo(1, 2);
});

test.each([
  ['', /empty/],
  ['just some words', /not audio/],
  ['RIFF\0\0\0\0WAVEfmt ', /damaged/],
  [encodeWav(new Float32Array(0), 16_000), /no sound/],
  [encodeWav(new Float32Array(500), 50), /sample rate is 50 Hz/],
])('bad audio is refused with its cause (%#)', async (bytes, cause) => {
  await expect(load(fileOf(bytes))).rejects.toThrow(cause);
});

test('a playlist does not bring in the recording that it names', async () => {
  const named = fileWith('other.mp3', readFileSync(encoded(1, 'mp3')));
  const playlist = `#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.5,\n${named}\n#EXT-X-ENDLIST\n`;
  await expect(load(fileWith('list.m3u8', playlist))).rejects.toThrow('not audio');
});

test('channels in opposite phase do not cancel', async () => {
  const path = madeByFfmpeg(...lavfi("aevalsrc='0.5*sin(900*t)|-0.5*sin(900*t)':s=16000:d=0.2"), '-f', 'wav');
  expect(Math.max(...(await load(path)).samples)).toBeCloseTo(0.5, 2);
});

test('compressed audio keeps its length and its times, and is the same each time', async () => {
  const clip = wholeFile(encoded(1, 'wav', '-ac', '1'));
  const opus = await compressedAudio(clip);
  expect(await compressedAudio(clip)).toEqual(opus);
  expect((await load(fileOf(opus))).samples).toHaveLength(24_000);
  expect(await toneAt(fileOf(opus))).toBeCloseTo(1, 2);
});

test('a FLAC file that has lost its middle is damaged, and keeps its length', async () => {
  const bytes = readFileSync(madeByFfmpeg(...NOISE, '-f', 'flac'));
  const { samples, damage } = await load(fileOf(bytes.fill(0, bytes.length >> 2, bytes.length >> 1)));
  expect(damage).toMatch(/damaged: 1\.\d seconds/);
  expect(samples).toHaveLength(96_000);
});
