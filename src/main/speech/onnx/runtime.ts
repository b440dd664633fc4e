import { createRequire } from 'node:module';
import type Ort from 'onnxruntime-node';
import { lazy } from '../../../core/lazy';
import { createGraph, type TensorData } from './graph';
import { dynamicQuantizedLinear } from './layers';
import { disableTelemetry } from './telemetry';

// It is required, not imported, for the reason that is given in database/driver.ts.
const require = createRequire(import.meta.url);
const ort = require('onnxruntime-node') as typeof Ort;

// ONNX Runtime starts with its first session, not when it is imported.
disableTelemetry();

export interface Tensor<Data extends TensorData = Float32Array> {
  readonly data: Data;
  readonly dims: readonly number[];
}

export type SessionInputs = Readonly<Record<string, Tensor<TensorData>>>;
/** Earmark's graphs give only 32-bit floats. */
export type SessionOutputs = Record<string, Tensor>;

/** Runs a loaded graph once. Inputs are read in place, with no copy. */
export type OnnxSession = (inputs: SessionInputs) => Promise<SessionOutputs>;

const LOG_ONLY_ERRORS = 3;

/** Enough rows, inputs and outputs to reach the kernel that large products use. */
const PROBE_SIZE = 64;

/**
 * Whether this processor multiplies by signed 8-bit weights without overflow. An x64 one without VNNI adds pairs of
 * products in 16 bits. It is found out by a product of the largest values, which comes out near half where they overflow.
 */
export const hasExactSignedProducts = lazy(async (): Promise<boolean> => {
  const ones = { data: new Float32Array(PROBE_SIZE ** 2).fill(1), shape: [PROBE_SIZE, PROBE_SIZE] };
  const graph = createGraph();
  graph.output('y', dynamicQuantizedLinear(graph, graph.input('x', 'Float32', ones.shape), ones));
  const multiply = await createSession(graph.encode(), 1, { mustGuardProducts: false });
  const { y } = await multiply({ x: { data: ones.data, dims: ones.shape } });
  return y.data.every((sum) => Math.round(sum) === PROBE_SIZE);
});

/** `model` is the path of an .onnx file, or its bytes. */
export async function loadOnnxSession(model: string | Uint8Array, threads: number): Promise<OnnxSession> {
  return createSession(model, threads, { mustGuardProducts: !(await hasExactSignedProducts()) });
}

async function createSession(
  model: string | Uint8Array,
  threads: number,
  { mustGuardProducts }: { mustGuardProducts: boolean },
): Promise<OnnxSession> {
  const session = await ort.InferenceSession.create(model as string, {
    intraOpNumThreads: threads,
    // Input sizes differ from call to call, so a remembered memory layout would only pile up.
    enableMemPattern: false,
    logSeverityLevel: LOG_ONLY_ERRORS,
    extra: {
      session: {
        // Turns signed weights into unsigned ones, whose products are exact everywhere, but slower.
        x64quantprecision: mustGuardProducts ? '1' : '0',
        // Lets the threads sleep as soon as a run ends, which frees their cores for other work.
        force_spinning_stop: '1',
      },
    },
  });

  return async (inputs) => {
    const feeds: Record<string, Ort.Tensor> = {};
    for (const [name, { data, dims }] of Object.entries(inputs)) {
      feeds[name] = new ort.Tensor(data as Float32Array, dims);
    }
    const outputs = await session.run(feeds);
    return outputs as unknown as SessionOutputs;
  };
}
