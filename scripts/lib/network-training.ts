/** Trains the pronunciation network. Its settings were chosen by cross-validation on speechocean762's training half. */
import { adamOptimizer } from '../../src/core/learning/adam';
import { concatenated } from '../../src/core/matrix';
import { networkInputs, type InputScaling } from '../../src/core/pronunciation/network';
import type { PhoneRow } from '../../src/core/pronunciation/phone-table';
import { RATINGS, type PhoneRatings } from '../../src/core/pronunciation/ratings';
import { normal, seededRandom, shuffled, type Random } from '../../src/core/random';
import { mean, standardDeviation } from '../../src/core/summary';
import { loadOnnxSession, type SessionInputs } from '../../src/main/speech/onnx/runtime';
import {
  gradientGraph,
  matrixShapes,
  weightCount,
  weightMatrices,
  type NetworkShape,
} from '../../src/main/speech/pronunciation/graph';
import { networkShapeOf } from '../../src/main/speech/pronunciation/rater';
import { spanInputs } from '../../src/main/speech/pronunciation/spans';

export interface RatedRow extends PhoneRow {
  /** Its sentence's place in the recording. */
  readonly sentence: number;
  /** Those that the experts gave. */
  readonly targets: Partial<PhoneRatings>;
}

/** The rows of one text of one recording. */
export type RatedText = readonly RatedRow[];

const EPOCHS = 6;
/** A batch takes texts until it has this many phones. */
const BATCH_PHONES = 400;
const LEARNING_RATE = 0.004;
const WEIGHT_DECAY = 0.1;
const DROPOUT = { sound: 0.3, hidden: 0.15 };
/** What each rating counts for in the loss, at each phone. Squared errors are much smaller than cross-entropies. */
const LOSS_WEIGHTS: PhoneRatings = {
  phone: 1,
  word: 1,
  wrongStress: 0.5,
  accuracy: 4,
  fluency: 4,
  prosody: 4,
};
/** The standard deviation of a first weight, times the root of its matrix's rows. */
const INITIAL_SCALE = 0.3;

export function inputScaling(texts: readonly RatedText[], unitCount: number): InputScaling {
  const rows = texts.flat();
  const columns = Array.from(rows[0].measures, (_, column) => rows.map(({ measures }) => measures[column]));
  return {
    centres: Float32Array.from(columns, (values) => mean(values)),
    spreads: Float32Array.from(columns, (values) => standardDeviation(values) || 1),
    unitCount,
  };
}

/** The weights of one network of an ensemble. */
export async function trainMember(
  texts: readonly RatedText[],
  scaling: InputScaling,
  seed: number,
): Promise<Float32Array> {
  const random = seededRandom(seed);
  const batches = batchesOf(shuffled(texts, random)).map((batch) => batchInputs(batch, scaling));
  const shape = networkShapeOf(scaling, batches[0].inputs.dims[1]);
  const weights = initialWeights(shape, random);
  const matrices = weightMatrices(shape, weights);
  const gradientsOf = await loadOnnxSession(gradientGraph(shape, { ...DROPOUT, seed }), 1);
  const takeStep = adamOptimizer(weights, LEARNING_RATE, EPOCHS * batches.length, WEIGHT_DECAY);

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const batch of shuffled(batches, random)) {
      const gradients = await gradientsOf({ ...batch, ...matrices });
      takeStep(concatenated(Object.keys(matrices).map((name) => gradients[`${name}Gradient`].data)));
    }
  }
  return weights;
}

function batchesOf(texts: readonly RatedText[]): RatedText[][] {
  const batches: RatedText[][] = [];
  let phones = Infinity;
  for (const text of texts) {
    if (phones >= BATCH_PHONES) {
      batches.push([]);
      phones = 0;
    }
    batches[batches.length - 1].push(text);
    phones += text.length;
  }
  return batches;
}

function batchInputs(batch: readonly RatedText[], scaling: InputScaling): SessionInputs {
  const rows = batch.flat();
  const { data, width } = networkInputs(scaling, rows);
  const places = batch.flatMap((text, recording) =>
    text.map(({ sentence, word }) => ({ recording, sentence, word })),
  );

  const targets = new Float32Array(rows.length * RATINGS.length);
  const lossWeights = new Float32Array(targets.length);
  for (const [index, row] of rows.entries()) {
    for (const [column, rating] of RATINGS.entries()) {
      const target = row.targets[rating];
      if (target === undefined) continue;
      targets[index * RATINGS.length + column] = target;
      lossWeights[index * RATINGS.length + column] = LOSS_WEIGHTS[rating];
    }
  }

  const dims = [rows.length, RATINGS.length];
  return {
    ...spanInputs(places),
    inputs: { data, dims: [rows.length, width] },
    targets: { data: targets, dims },
    lossWeights: { data: lossWeights, dims },
  };
}

function initialWeights(shape: NetworkShape, random: Random): Float32Array {
  const weights = new Float32Array(weightCount(shape));
  for (const [name, { data }] of Object.entries(weightMatrices(shape, weights))) {
    const [rows] = matrixShapes(shape)[name];
    for (let index = 0; index < data.length; index++) {
      data[index] = (INITIAL_SCALE * normal(random)) / Math.sqrt(rows);
    }
  }
  return weights;
}
