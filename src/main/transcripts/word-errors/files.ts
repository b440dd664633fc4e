import { basename } from 'node:path';
import { groupBy } from '../../../core/collections';
import type { WordErrorInput } from '../../../core/text/error-study';
import type { TranscriptPair } from '../../../core/text/error-tally';
import type { Operation } from '../../app/operation';
import { compute } from '../../compute/compute';
import type { ComputeTasks } from '../../compute/tasks';
import { pairFiles } from './pairing';

interface FileErrorRequest extends Omit<WordErrorInput, 'title' | 'scope' | 'items' | 'leftOut'> {
  readonly reference: string;
  readonly hypothesis: string;
  /** A second file of hypotheses, to set against the first. */
  readonly rival?: string;
  readonly encoding?: string;
}

/** The word errors of the transcripts in one file, against those in another. */
export async function studyFileErrors(
  operation: Operation,
  { reference, hypothesis, rival, encoding, ...options }: FileErrorRequest,
): ReturnType<ComputeTasks['studyErrors']> {
  const { pairs, leftOut } = await pairFiles(reference, hypothesis, encoding);
  const rivals = rival === undefined ? null : await pairFiles(reference, rival, encoding);
  const items = rivals ? withRivals(pairs, rivals.pairs) : pairs;
  const scope = [`${basename(hypothesis)} against ${basename(reference)}.`];
  if (rival !== undefined) scope.push(`The second hypothesis is ${basename(rival)}.`);
  return compute(operation, 'studyErrors', { ...options, title: 'Word errors', scope, items, leftOut });
}

/** The segments of an stm file share their recording's id, so pairs with the same id are matched in order. */
function withRivals(pairs: readonly TranscriptPair[], rivals: readonly TranscriptPair[]): TranscriptPair[] {
  const unmatched = groupBy(rivals, ({ id }) => id);
  return pairs.map((pair) => {
    const rival = unmatched.get(pair.id)?.shift();
    return { ...pair, rival: rival?.hypothesis };
  });
}
