/**
 * Fits the sound space, with no ratings. Each phone is met twice: as a in its sentence alone, and as b in a passage or
 * over a poor line. What the two share is the speech, and their difference is its place and its channel:
 *
 *   signal   S = cov(a, b) = (cov(a + b) − cov(a − b)) / 4
 *   noise    N = E[(a − b)(a − b)ᵀ] / 2
 *
 * For each principal direction v of S, the Wiener filter (S + κ N + μμᵀ + λ I)⁻¹ S v estimates a frame's speech along v.
 * The frames' mean μ counts as noise, which centres the space. The constants were chosen on speechocean762.
 */
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { blockCholeskySolver } from '../../src/core/learning/cholesky';
import { dot, meanRow, rowCount, rowOf, stackedRows, transposed, type Rows } from '../../src/core/matrix';
import { normal, seededRandom } from '../../src/core/random';
import { mean } from '../../src/core/summary';
import { columnProducts, PRODUCTS, rowProducts } from '../../src/main/speech/onnx/products';

/** Rows of equal number: the same phones in two settings. */
export interface PhonePairs {
  readonly alone: Rows;
  readonly elsewhere: Rows;
}

interface PairMoments {
  readonly signal: Rows;
  readonly noise: Rows;
  readonly centre: Float32Array;
}

const DIMENSIONS = 256;
/** κ. Far above 1, since a shift that is small in one phone does not average out over a response. */
const NOISE_WEIGHT = 10;
/** λ, as a share of the signal's mean variance. */
const RIDGE_SHARE = 0.05;
/** Each direction is divided by this power of its standard deviation: half-way to whitening. */
const WHITENING_POWER = 0.5;
/** The root mean square of a phone's coordinates. */
const COORDINATE_SIZE = 0.5;
const ITERATIONS = 12;

/** A row for each dimension of the space. */
export async function fitSoundDirections(batches: AsyncIterable<PhonePairs>): Promise<Rows> {
  const moments = await pairMoments(batches);
  const principal = await principalDirections(moments.signal);
  const solve = await blockCholeskySolver(filterMatrix(moments), PRODUCTS);
  const filters = eachRow(await rowProducts(principal, moments.signal)).map((row) =>
    Float32Array.from(solve(row)),
  );

  const throughSignal = await rowProducts(stackedRows(filters), moments.signal);
  const variances = filters.map((filter, index) => dot(filter, rowOf(throughSignal, index)));
  const size = Math.sqrt(mean(variances.map((variance) => variance ** (1 - WHITENING_POWER))));
  const scales = variances.map((variance) => COORDINATE_SIZE / size / Math.sqrt(variance) ** WHITENING_POWER);
  return stackedRows(filters.map((filter, index) => filter.map((value) => value * scales[index])));
}

async function pairMoments(batches: AsyncIterable<PhonePairs>): Promise<PairMoments> {
  let totals: { sums: Float64Array; differences: Float64Array; frames: Float64Array } | undefined;
  let count = 0;
  for await (const { alone, elsewhere } of batches) {
    const { width } = alone;
    const sums = { data: alone.data.map((value, index) => value + elsewhere.data[index]), width };
    const differences = { data: alone.data.map((value, index) => value - elsewhere.data[index]), width };
    totals ??= {
      sums: new Float64Array(width * width),
      differences: new Float64Array(width * width),
      frames: new Float64Array(width),
    };
    addInto(totals.sums, (await columnProducts(sums, sums)).data, 1);
    addInto(totals.differences, (await columnProducts(differences, differences)).data, 1);
    addInto(totals.frames, meanRow(sums), rowCount(sums) / 2);
    count += rowCount(sums);
  }
  if (!totals) throw new Error('There are no phones to fit the sound space to.');

  const { sums, differences, frames } = totals;
  const width = frames.length;
  const centre = Float32Array.from(frames, (total) => total / count);
  const signal = Float32Array.from(sums, (total, index) => {
    const ofMeans = centre[Math.floor(index / width)] * centre[index % width];
    return (total - differences[index]) / (4 * count) - ofMeans;
  });
  const noise = Float32Array.from(differences, (total) => total / (2 * count));
  return { signal: { data: signal, width }, noise: { data: noise, width }, centre };
}

function filterMatrix({ signal, noise, centre }: PairMoments): Float64Array[] {
  const ridge = RIDGE_SHARE * mean(eachRow(signal).map((row, index) => row[index]));
  return eachRow(signal).map((row, index) => {
    const entries = Float64Array.from(row);
    addInto(entries, rowOf(noise, index), NOISE_WEIGHT);
    addInto(entries, centre, centre[index]);
    entries[index] += ridge;
    return entries;
  });
}

/** Subspace iteration, and then the Rayleigh–Ritz step (Golub and Van Loan, Matrix Computations, section 8.2). */
async function principalDirections(covariance: Rows): Promise<Rows> {
  const random = seededRandom(1);
  const { width } = covariance;
  let basis: Rows = { data: Float32Array.from({ length: DIMENSIONS * width }, () => normal(random)), width };
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    basis = await rowProducts(basis, covariance);
    orthonormalize(basis);
  }

  const reduced = await rowProducts(await rowProducts(basis, covariance), basis);
  const matrix = Matrix.from1DArray(DIMENSIONS, DIMENSIONS, reduced.data);
  const { eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  const rotation = { data: Float32Array.from(eigenvectorMatrix.transpose().to1DArray()), width: DIMENSIONS };
  return rowProducts(rotation, transposed(basis));
}

/** Modified Gram–Schmidt, in place. */
function orthonormalize(basis: Rows): void {
  const rows = eachRow(basis);
  for (const [index, row] of rows.entries()) {
    for (const earlier of rows.slice(0, index)) addInto(row, earlier, -dot(row, earlier));
    const length = Math.sqrt(dot(row, row));
    row.set(row.map((value) => value / length));
  }
}

function eachRow(rows: Rows): Float32Array[] {
  return Array.from({ length: rowCount(rows) }, (_, index) => rowOf(rows, index));
}

function addInto(total: Float32Array | Float64Array, values: Float32Array, factor: number): void {
  for (let index = 0; index < values.length; index++) total[index] += factor * values[index];
}
