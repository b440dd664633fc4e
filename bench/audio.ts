/**
 * Decoding an hour of stereo at 48 kHz in each compressed format, and refusing three hours. It needs the `ffmpeg` program.
 * `EARMARK_COMPARE` may name another checkout, with its packages installed, to time beside this one.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runParts, show } from './lib/harness';

const ROOT = resolve(import.meta.dirname, '..');
const CHECKOUTS = [ROOT, ...(process.env.EARMARK_COMPARE ? [resolve(process.env.EARMARK_COMPARE)] : [])];
const SPEECH = join(ROOT, 'resources', 'demo', 'audio', 'standard.opus');
const folder = mkdtempSync(join(tmpdir(), 'earmark-audio-'));

/** Run in a process of its own, so that its peak memory is its own. It decodes at the recording's rate, or for analysis. */
const MEASUREMENT = `
  const [module, path, use] = process.argv.slice(1);
  const { loadClip, wholeFile, atAnalysisRate } = await import(module);
  const before = process.cpuUsage();
  const decoded = use === 'analysis' ? loadClip(wholeFile(path)).then(atAnalysisRate) : loadClip(wholeFile(path), Infinity);
  await decoded.catch((error) => { if (use !== 'refusal') throw error; });
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify([(user + system) / 1e6, Math.round(process.resourceUsage().maxRSS / 1024)]));`;

function ffmpeg(...options: string[]): void {
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...options]);
}

/** One minute is encoded, and its packets are repeated. */
function repeated(minutes: number, extension: string, source: readonly string[]): string {
  const minute = join(folder, `minute.${extension}`);
  const whole = join(folder, `whole.${extension}`);
  ffmpeg(...source, '-t', '60', '-ar', '48000', '-ac', '2', minute);
  ffmpeg('-stream_loop', String(minutes - 1), '-i', minute, '-c', 'copy', whole);
  return whole;
}

function measure(label: string, path: string, use: 'own-rate' | 'analysis' | 'refusal'): void {
  for (const checkout of CHECKOUTS) {
    const module = pathToFileURL(join(checkout, 'src', 'main', 'speech', 'audio', 'load.ts')).href;
    const options = ['--import', 'tsx', '--input-type', 'module', '--eval', MEASUREMENT, module, path, use];
    const [seconds, megabytes] = JSON.parse(execFileSync(process.execPath, options, { encoding: 'utf8' }));
    show(`${label}${checkout === ROOT ? '' : ', compared'}: CPU seconds, peak MB`, seconds, megabytes);
  }
}

function hours(use: 'own-rate' | 'analysis'): void {
  for (const extension of ['mp3', 'm4a', 'opus', 'webm']) {
    measure(
      `An hour of ${extension}, ${use}`,
      repeated(60, extension, ['-stream_loop', '-1', '-i', SPEECH]),
      use,
    );
  }
}

await runParts({
  decode: () => hours('own-rate'),
  analysis: () => hours('analysis'),
  refuse: () =>
    measure('Refusing three hours', repeated(180, 'opus', ['-f', 'lavfi', '-i', 'anullsrc']), 'refusal'),
}).finally(() => rmSync(folder, { recursive: true }));
