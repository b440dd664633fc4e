import { memoized } from '../../../core/lazy';
import { rowCount, type Products, type Rows } from '../../../core/matrix';
import { createGraph } from './graph';
import { loadNetwork } from './runtime';

const productNetwork = memoized((transposing: 'transA' | 'transB') => {
  const graph = createGraph();
  const operands = ['a', 'b'].map((name) => graph.input(name, 'Float32', [`${name}Rows`, `${name}Width`]));
  graph.output('product', graph.op('Gemm', operands, { [transposing]: 1 }));
  return loadNetwork(graph.encode(), 1);
});

async function multiply(transposing: 'transA' | 'transB', ...operands: Rows[]): Promise<Rows> {
  const [a, b] = operands.map((rows) => ({ data: rows.data, dims: [rowCount(rows), rows.width] }));
  const { product } = await (await productNetwork(transposing))({ a, b });
  return { data: product.data, width: product.dims[1] };
}

/** The dot product of each row of `a` with each row of `b`. */
export function rowProducts(a: Rows, b: Rows): Promise<Rows> {
  return multiply('transB', a, b);
}

/** The dot product of each column of `a` with each column of `b`. */
export function columnProducts(a: Rows, b: Rows): Promise<Rows> {
  return multiply('transA', a, b);
}

export const PRODUCTS: Products = { ofRows: rowProducts, ofColumns: columnProducts };
