import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileWith, scratchFolder } from './earmark';

/** The path of a file that the `ffmpeg` program writes with these options. Its name says nothing of its format. */
export function madeByFfmpeg(...options) {
  const path = join(scratchFolder(), 'recording');
  execFileSync('ffmpeg', ['-v', 'error', ...options, path]);
  return path;
}

/** The path of a copy that ends after half of the bytes. */
export function firstHalfOf(path) {
  const bytes = readFileSync(path);
  return fileWith('half', bytes.subarray(0, bytes.length >> 1));
}
