/** A matrix in row-major order, as onnxruntime reads and writes it. */
export interface Rows {
  readonly data: Float32Array;
  readonly width: number;
}

export function rowCount({ data, width }: Rows): number {
  return data.length / width;
}

/** A view, not a copy: writing to it changes the matrix. */
export function rowOf({ data, width }: Rows, index: number): Float32Array {
  return data.subarray(index * width, (index + 1) * width);
}

/** A view of the rows from `first` up to, but without, `end`. */
export function rowRange({ data, width }: Rows, first: number, end: number): Rows {
  return { data: data.subarray(first * width, end * width), width };
}

export function concatenated(parts: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Rows of equal width, one under the other. There must be at least one. */
export function stackedRows(rows: readonly Float32Array[]): Rows {
  return { data: concatenated(rows), width: rows[0].length };
}

export function meanRow(rows: Rows): Float32Array {
  const { data, width } = rows;
  const totals = new Float64Array(width);
  for (let start = 0; start < data.length; start += width) {
    for (let column = 0; column < width; column++) totals[column] += data[start + column];
  }
  const count = rowCount(rows);
  return new Float32Array(totals.map((total) => total / count));
}

export function transposed(rows: Rows): Rows {
  const { data, width } = rows;
  const height = rowCount(rows);
  const result = new Float32Array(data.length);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) result[column * height + row] = data[row * width + column];
  }
  return { data: result, width: height };
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += first[index] * second[index];
  return total;
}

/** Large matrix products, which the caller runs where they are fast. */
export interface Products {
  /** A Bᵀ: the dot product of each row of `a` with each row of `b`. */
  ofRows(a: Rows, b: Rows): Promise<Rows>;
  /** Aᵀ B: the dot product of each column of `a` with each column of `b`. */
  ofColumns(a: Rows, b: Rows): Promise<Rows>;
}
