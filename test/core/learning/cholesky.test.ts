import { expect, test } from 'vitest';
import { blockCholeskySolver, choleskySolver } from '../../../src/core/learning/cholesky';
import { dot } from '../../../src/core/matrix';
import { normal, seededRandom } from '../../../src/core/random';
import { PRODUCTS } from '../../../src/main/speech/onnx/products';

test.each([1, 31, 32, 33, 64, 150])('both solvers recover a known solution of size %i', async (size) => {
  const random = seededRandom(size);
  const draw = (length) => Array.from({ length }, () => normal(random));
  const [columns, solution] = [Array.from({ length: size }, () => draw(40)), draw(size)];
  const matrix = columns.map((a, row) => columns.map((b, column) => dot(a, b) + Number(row === column)));
  const lower = () => matrix.map((row, index) => Float64Array.from(row.slice(0, index + 1)));
  const errorOf = (solve) =>
    Math.max(
      ...solve(matrix.map((row) => dot(row, solution))).map((value, index) =>
        Math.abs(value - solution[index]),
      ),
    );
  expect(errorOf(choleskySolver(lower()))).toBeLessThan(1e-10);
  expect(errorOf(await blockCholeskySolver(lower(), PRODUCTS))).toBeLessThan(1e-3);
});
