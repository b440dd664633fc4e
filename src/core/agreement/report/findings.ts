/** The few sentences at the head of an agreement report. */
import { counted, formatNumber, formatStatistic } from '../../report/format';
import type { Statistic } from '../../statistic';
import { sum } from '../../summary';
import type { AgreementResults } from '../evaluate';
import type { MachineEvaluation } from '../machine/evaluation';
import { LEAST_AGREEMENT, thresholdChecks } from '../machine/thresholds';
import type { RaterPair } from '../rater-pairs';
import type { RaterProfile } from '../raters/profiles';
import { LEAST_JUDGED_RESPONSES } from '../study';
import { TARGET_RELIABILITY } from '../true-scores';

const MOST_NAMED = 5;

/** Words for a coefficient, best first. The lower limits, 0.6 and 0.4, are conventional (Landis and Koch, 1977). */
const DEGREES = [
  { least: LEAST_AGREEMENT, words: 'well' },
  { least: 0.6, words: 'fairly well' },
  { least: 0.4, words: 'only moderately' },
  { least: -Infinity, words: 'poorly' },
] as const;

export function agreementFindings(results: AgreementResults): string[] {
  const findings = [
    raterAgreementFinding(results),
    concernsFinding(results.raters.raters),
    linkageFinding(results),
    results.machine && machineFinding(results.machine),
  ];
  return findings.filter((finding) => finding !== null);
}

/** One pair of raters is judged by its weighted kappa, and more raters by Krippendorff's alpha over them all. */
function raterAgreementFinding({ pairs, overall, raters, reliability }: AgreementResults): string {
  if (pairs.length === 0) return 'No response has two ratings yet, so agreement between raters is unknown.';
  const comparisons = sum(pairs.map(({ n }) => n));
  const advice = comparisons < LEAST_JUDGED_RESPONSES ? '' : reliabilityAdvice(reliability.ratings.needed);

  if (pairs.length === 1) {
    const [{ quadraticKappa, exact }] = pairs;
    const figures = `weighted kappa ${formatStatistic(quadraticKappa)} and exact agreement ${formatStatistic(exact, 'share')}`;
    return `${verdictOn(quadraticKappa, comparisons)}: ${figures}.${advice}`;
  }
  const alpha = overall.alphaInterval;
  const figure = `alpha ${formatStatistic(alpha)} over all ${counted(raters.raters.length, 'rater')}`;
  return `${verdictOn(alpha, comparisons)}: ${figure}.${rangeOfPairs(pairs)}${advice}`;
}

/** The worst pair and the best, so that neither passes for all. */
function rangeOfPairs(pairs: readonly RaterPair[]): string {
  const kappas = pairs.flatMap(({ a, b, n, quadraticKappa: { value } }) =>
    value === null || n < LEAST_JUDGED_RESPONSES ? [] : [{ value, names: `${a} and ${b}` }],
  );
  if (kappas.length < 2) return '';
  const described = kappas
    .sort((first, second) => first.value - second.value)
    .map(({ value, names }) => `${formatNumber(value)} (${names})`);
  return ` From pair to pair, weighted kappa runs from ${described[0]} to ${described.at(-1)}.`;
}

function verdictOn(coefficient: Statistic, comparisons: number): string {
  if (coefficient.value === null) return 'Agreement beyond chance cannot be judged';
  const [atWorst, atBest] = coefficient.interval?.map(degreeOf) ?? [];
  if (comparisons < LEAST_JUDGED_RESPONSES || (atWorst === 'poorly' && atBest === 'well')) {
    return 'There are too few responses to say how well raters agree';
  }
  return `Raters agree ${degreeOf(coefficient.value)}`;
}

function degreeOf(coefficient: number): (typeof DEGREES)[number]['words'] | undefined {
  return DEGREES.find(({ least }) => coefficient >= least)?.words;
}

function reliabilityAdvice(ratingsNeeded: Statistic): string {
  if (ratingsNeeded.value === null || ratingsNeeded.value <= 1) return '';
  return ` A reliability of ${TARGET_RELIABILITY} takes ${Math.ceil(ratingsNeeded.value)} ratings of each response.`;
}

function concernsFinding(raters: readonly RaterProfile[]): string | null {
  const flagged = raters.filter(({ concerns }) => concerns.length > 0);
  if (flagged.length === 0) return null;
  const sentences = flagged
    .slice(0, MOST_NAMED)
    .map(({ rater, concerns }) => `${rater} ${concerns.join(', and ')}.`);
  const unnamed = flagged.length - MOST_NAMED;
  if (unnamed > 0) {
    sentences.push(`${counted(unnamed, 'more rater needs', 'more raters need')} attention too.`);
  }
  return sentences.join(' ');
}

function linkageFinding({ raters, pairs }: AgreementResults): string | null {
  const arePartlyLinked = raters.linkedSets.length > 1 && pairs.length > 0;
  return arePartlyLinked ? 'Some raters share no work with the others, so their severity is unknown.' : null;
}

function machineFinding(machine: MachineEvaluation): string {
  if (machine.n === 0) return 'No response has both a first rating and a machine score.';
  const r = formatStatistic(machine.r);
  const kappa = formatStatistic(machine.quadraticKappa);
  const basis = counted(machine.n, 'response');
  return `The machine follows the first rater with r ${r} and weighted kappa ${kappa}, on ${basis}. ${thresholdVerdict(machine)}`;
}

function thresholdVerdict(machine: MachineEvaluation): string {
  if (machine.n < LEAST_JUDGED_RESPONSES) return 'There are too few responses to judge it.';
  const checks = thresholdChecks(machine);
  const failed = checks.filter(({ passes }) => passes === false);
  const unchecked = checks.filter(({ passes }) => passes === null).map(({ name }) => name);
  if (failed.length === 0) {
    if (unchecked.length === 0) return 'It passes every usual threshold.';
    return `It fails no usual threshold, but these cannot be checked: ${unchecked.slice(0, MOST_NAMED).join(', ')}.`;
  }
  const names = failed.slice(0, MOST_NAMED).map(({ name }) => name);
  const more = failed.length > MOST_NAMED ? ` and ${failed.length - MOST_NAMED} more` : '';
  return `It fails the usual thresholds for ${names.join(', ')}${more}.`;
}
