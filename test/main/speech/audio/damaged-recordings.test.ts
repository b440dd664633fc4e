import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadClip, wholeFile } from '../../../../src/main/speech/audio/load';
import { expectToSurviveDamage } from '../../../support/fuzz';
import { madeByFfmpeg } from '../../../support/recordings';

test.each(['wav', 'flac', 'mp3', 'ipod', 'opus', 'webm'])(
  'a damaged %s file is read or refused',
  async (format) => {
    const path = madeByFfmpeg(
      '-f',
      'lavfi',
      '-i',
      'sine=r=16000:d=0.01',
      '-fflags',
      '+bitexact',
      '-f',
      format,
    );
    const text = readFileSync(path, 'latin1');
    const decode = (damaged) => {
      writeFileSync(path, damaged, 'latin1');
      return loadClip(wholeFile(path));
    };
    expect((await decode(text)).samples.length).toBeGreaterThan(0);
    await expectToSurviveDamage(text, decode, 150);
  },
);
