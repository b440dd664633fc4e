import { normal, seededRandom } from '../random';

/**
 * Small layers that are trained inside a frozen recogniser: one on the encoder's output, and one after each layer of the
 * decoder. Each is a matrix from `width` down to `rank`, then one back up.
 */
export interface AdapterWeights {
  readonly width: number;
  readonly rank: number;
  readonly values: Float32Array;
}

/** The matrices, as views of `values`. */
export function adapterParts({
  width,
  rank,
  values,
}: AdapterWeights): Record<string, { data: Float32Array; dims: number[] }> {
  const size = width * rank;
  return Object.fromEntries(
    Array.from({ length: values.length / size }, (_, index) => [
      `${index % 2 ? 'up' : 'down'}${index >> 1}`,
      {
        data: values.subarray(index * size, (index + 1) * size),
        dims: index % 2 ? [rank, width] : [width, rank],
      },
    ]),
  );
}

/** An adapter that changes nothing yet. */
export function blankAdapter(
  { width, layers }: { width: number; layers: number },
  rank: number,
): AdapterWeights {
  const [random, size] = [seededRandom(1), width * rank];
  const values = new Float32Array(2 * (layers + 1) * size).map((_, index) =>
    Math.floor(index / size) % 2 ? 0 : normal(random) / Math.sqrt(width),
  );
  return { width, rank, values };
}
