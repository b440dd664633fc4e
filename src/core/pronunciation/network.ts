/**
 * The pronunciation network as its file holds it, and its inputs. It rates phones, words and sentences together, as
 * GOPT does (Gong and others, 2022). It sees only what is near each phone, so it rates the same words alike in a
 * sentence and in a long passage. `main/speech/pronunciation/graph.ts` has its layers.
 */
import type { Rows } from '../matrix';
import { clamp } from '../summary';
import type { PhoneRow } from './phone-table';

export interface InputScaling {
  /** The mean and standard deviation of each of a row's measures in training. */
  readonly centres: Float32Array;
  readonly spreads: Float32Array;
  /** The units of the phone model. */
  readonly unitCount: number;
}

export interface PronunciationNetwork extends InputScaling {
  /** The weights of each network of an ensemble, whose predictions are averaged. */
  readonly members: readonly Float32Array[];
}

/**
 * `given` rates a reference text or a person's transcript. `recognized` rates the recogniser's own guess, which fits the
 * sound well even where the speaker meant another word.
 */
export type PronunciationNetworks = Readonly<Record<'given' | 'recognized', PronunciationNetwork>>;

/** Measures are held within this many standard deviations of their mean. */
const OUTLIER_LIMIT = 5;

/** For each phone: its sound, its standardised measures, a 1 for the unit that was expected, and a constant 1. */
export function networkInputs(
  { centres, spreads, unitCount }: InputScaling,
  rows: readonly PhoneRow[],
): Rows {
  const firstMeasure = rows[0].sound.length;
  const firstUnit = firstMeasure + centres.length;
  const width = firstUnit + unitCount + 1;
  const data = new Float32Array(rows.length * width);
  for (const [index, { sound, measures, unit }] of rows.entries()) {
    const inputs = data.subarray(index * width, (index + 1) * width);
    inputs.set(sound);
    for (let column = 0; column < measures.length; column++) {
      const standardized = (measures[column] - centres[column]) / spreads[column];
      inputs[firstMeasure + column] = clamp(standardized, -OUTLIER_LIMIT, OUTLIER_LIMIT);
    }
    if (unit >= 0) inputs[firstUnit + unit] = 1;
    inputs[width - 1] = 1;
  }
  return { data, width };
}
