/** The criteria of Williamson, Xi and Breyer (2012) for putting a machine score to use, as RSMTool applies them. */
import type { ResponseIds } from '../../report/report';
import type { Statistic } from '../../statistic';
import { LEAST_JUDGED_RESPONSES } from '../study';
import type { MachineEvaluation } from './evaluation';

export interface ThresholdCheck {
  readonly name: string;
  readonly figure: Statistic;
  /** The threshold in words. */
  readonly limit: string;
  /** Null where the figure is undefined, or rests on too few responses. */
  readonly passes: boolean | null;
  readonly behind?: ResponseIds;
}

interface Criterion {
  readonly limit: string;
  isMetBy(value: number): boolean;
}

/** Of a correlation or a quadratic kappa. */
export const LEAST_AGREEMENT = 0.7;
/** In the same coefficients, from two raters to a rater and the machine. */
const MOST_DEGRADATION = 0.1;
/** In standard deviations, as is the next. */
const LARGEST_SMD = 0.15;
const LARGEST_GROUP_SMD = 0.1;

/** In responses. A smaller group is shown, but not judged. This limit is a judgement, and is not from the paper. */
export const SMALLEST_JUDGED_GROUP = 20;

export function thresholdChecks(machine: MachineEvaluation): ThresholdCheck[] {
  const judgedGroups = machine.groups.filter(({ n }) => n >= SMALLEST_JUDGED_GROUP);
  const groupChecks = judgedGroups.map(({ column, group, smd, behind }) => ({
    ...check(`SMD for ${column} ${group}`, smd, within(LARGEST_GROUP_SMD)),
    behind,
  }));
  const checks = [
    check('r', machine.r, atLeast(LEAST_AGREEMENT)),
    check('quadratic kappa', machine.quadraticKappa, atLeast(LEAST_AGREEMENT)),
    check('loss in r', machine.rDegradation, atMost(MOST_DEGRADATION)),
    check('loss in kappa', machine.kappaDegradation, atMost(MOST_DEGRADATION)),
    check('SMD', machine.smd, within(LARGEST_SMD)),
    ...groupChecks,
  ];
  return machine.n < LEAST_JUDGED_RESPONSES
    ? checks.map((unjudged) => ({ ...unjudged, passes: null }))
    : checks;
}

function check(name: string, figure: Statistic, { limit, isMetBy }: Criterion): ThresholdCheck {
  return { name, figure, limit, passes: figure.value === null ? null : isMetBy(figure.value) };
}

function atLeast(least: number): Criterion {
  return { limit: `at least ${least.toFixed(2)}`, isMetBy: (value) => value >= least };
}

function atMost(most: number): Criterion {
  return { limit: `at most ${most.toFixed(2)}`, isMetBy: (value) => value <= most };
}

function within(largest: number): Criterion {
  return { limit: `within ±${largest.toFixed(2)}`, isMetBy: (value) => Math.abs(value) <= largest };
}
