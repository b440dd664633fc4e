import { basename } from 'node:path';
import { groupBy } from '../../../core/collections';
import type { TablePlan } from '../../../core/table-plan';
import type { WordErrorInput } from '../../../core/text/error-study';
import type { TranscriptPair } from '../../../core/text/error-tally';
import type { Operation } from '../../app/operation';
import { compute } from '../../compute/compute';
import type { ComputeTasks } from '../../compute/tasks';
import type { TableChoices } from '../../files/tables/choices';
import { requireChoicesUsed } from '../../files/tables/roles';
import { pairFiles } from './pairing';

interface FileErrorRequest
  extends Omit<WordErrorInput, 'title' | 'scope' | 'items' | 'leftOut'>, TableChoices {
  readonly reference: string;
  readonly hypothesis: string;
  /** A second file of hypotheses, to set against the first. */
  readonly rival?: string;
}

/** The word errors of the transcripts in one file, against those in another. */
export async function studyFileErrors(
  operation: Operation,
  { reference, hypothesis, rival, ...options }: FileErrorRequest,
): Promise<Awaited<ReturnType<ComputeTasks['studyErrors']>> & { plans: TablePlan[] }> {
  const plans: TablePlan[] = [];
  const { pairs, leftOut } = await pairFiles(reference, hypothesis, { ...options, plans });
  const rivalPlans: TablePlan[] = [];
  const rivals =
    rival === undefined ? null : await pairFiles(reference, rival, { ...options, plans: rivalPlans });
  // The first of those is the reference's again.
  plans.push(...rivalPlans.slice(1));
  requireChoicesUsed(plans, options);

  const items = rivals ? withRivals(pairs, rivals.pairs) : pairs;
  const scope = [`${basename(hypothesis)} against ${basename(reference)}.`];
  if (rival !== undefined) scope.push(`The second hypothesis is ${basename(rival)}.`);
  const study = await compute(operation, 'studyErrors', {
    ...options,
    title: 'Word errors',
    scope,
    items,
    leftOut,
  });
  return { ...study, plans };
}

/** The segments of an stm file share their recording's id, so pairs with the same id are matched in order. */
function withRivals(pairs: readonly TranscriptPair[], rivals: readonly TranscriptPair[]): TranscriptPair[] {
  const unmatched = groupBy(rivals, ({ id }) => id);
  return pairs.map((pair) => {
    const rival = unmatched.get(pair.id)?.shift();
    return { ...pair, rival: rival?.hypothesis };
  });
}
