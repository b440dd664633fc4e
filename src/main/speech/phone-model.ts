/** Loads a phone model, and applies it to the encoder's frames. The model itself is in core/alignment. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateCosts, type PhoneModel } from '../../core/alignment/phone-model';
import { rowOf, type Rows } from '../../core/matrix';
import { LANGUAGES, type LanguageCode } from '../../core/text/language';
import { fromPackedJson } from '../files/packed';
import { rowProducts } from './onnx/products';
import type { EncoderOutput } from './whisper/model';

export function phoneModelPath(appFolder: string, language: LanguageCode): string {
  return join(appFolder, 'models', `phones-${language}.json`);
}

export function readPhoneModel(path: string): PhoneModel {
  return fromPackedJson(readFileSync(path, 'utf8')) as PhoneModel;
}

/**
 * The given layers side by side, with a row for each frame of audio. Each layer's part has a mean square
 * of 1. The encoder's last layer is its output.
 */
export function stackLayers({ frames, layers }: EncoderOutput, layerNumbers: readonly number[]): Rows {
  const [, , layerWidth] = layers.encoded.dims;
  const width = layerNumbers.length * layerWidth;
  const data = new Float32Array(frames * width);
  for (const [position, layerNumber] of layerNumbers.entries()) {
    const layer = { data: (layers[`layer${layerNumber}`] ?? layers.encoded).data, width: layerWidth };
    for (let frame = 0; frame < frames; frame++) {
      writeNormalized(rowOf(layer, frame), data, frame * width + position * layerWidth);
    }
  }
  return { data, width };
}

/** Stacked frames in the model's own space. */
export function projectFrames(model: PhoneModel, frames: Rows): Promise<Rows> {
  return rowProducts(frames, model.projection);
}

/** For each projected frame, the cost of each of the model's states. */
export async function frameCosts(model: PhoneModel, projected: Rows, language: LanguageCode): Promise<Rows> {
  const products = await rowProducts(projected, model.means);
  return stateCosts(model, products, LANGUAGES[language].fillerPhones);
}

function writeNormalized(row: Float32Array, target: Float32Array, offset: number): void {
  let sumOfSquares = 0;
  for (let index = 0; index < row.length; index++) sumOfSquares += row[index] * row[index];
  const scale = Math.sqrt(row.length / sumOfSquares);
  for (let index = 0; index < row.length; index++) target[offset + index] = row[index] * scale;
}
