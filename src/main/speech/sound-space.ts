/**
 * The space in which pronunciation is judged: a projection of the encoder's layers that keeps what was said and how,
 * and leaves out where in its window it fell. `scripts/lib/sound-basis.ts` fits it.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowCount, type Rows } from '../../core/matrix';
import { fromPackedJson } from '../files/packed';
import { rowProducts } from './onnx/products';
import { stackLayers } from './phone-model';
import type { EncoderOutput } from './whisper/model';

export interface SoundBasis {
  /** The encoder layers that, side by side, make a frame. */
  readonly layers: readonly number[];
  /** A row for each dimension of the space. */
  readonly directions: Rows;
}

export interface SoundSpace {
  readonly width: number;
  /** A row for each frame of a window. */
  framesOf(output: EncoderOutput): Promise<Rows>;
}

export function soundBasisPath(appFolder: string): string {
  return join(appFolder, 'models', 'sound-basis.json');
}

export function readSoundSpace(appFolder: string): SoundSpace {
  return soundSpaceOf(fromPackedJson(readFileSync(soundBasisPath(appFolder), 'utf8')) as SoundBasis);
}

export function soundSpaceOf({ layers, directions }: SoundBasis): SoundSpace {
  return {
    width: rowCount(directions),
    framesOf: (output) => rowProducts(stackLayers(output, layers), directions),
  };
}
