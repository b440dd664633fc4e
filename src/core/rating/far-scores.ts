/** A slip such as 44 for 4, or a code such as 99, would stretch a scale that is inferred from the scores. */
import { sum } from '../summary';

/** Few scales end below this, so scores up to it show nothing about where the scale ends. */
const LOWEST_USUAL_TOP = 5;

/**
 * Scores are far off if they are at least `ratio` times the size of all the others, and at most `share` of the whole. The
 * more others there are, the smaller the gap that shows. These are judgements: they catch 44 beside two scores of a
 * five-point scale, 11 beside five, and 9 beside twenty, and pass skewed scores on scales to 10, 30 or 100.
 */
const EVIDENCE = [
  { others: 2, share: 1 / 2, ratio: 8 },
  { others: 5, share: 1 / 3, ratio: 2.2 },
  { others: 20, share: 1 / 20, ratio: 1.8 },
];
/** A lone 10 among low scores is more likely the top of a ten-point scale than a slip. */
const USUAL_TOP = 10;

/** The scores that lie far off the scale of the rest. `counts` has how often each was given. */
export function farScores(counts: ReadonlyMap<number, number>): number[] {
  const scores = [...counts.keys()].sort((a, b) => Math.abs(a) - Math.abs(b));
  const total = sum([...counts.values()]);

  let others = 0;
  for (const [index, score] of scores.entries()) {
    const ratio = Math.abs(score) / Math.max(LOWEST_USUAL_TOP, Math.abs(scores[index - 1] ?? 0));
    const share = (total - others) / total;
    const isFar = EVIDENCE.some(
      (least) => others >= least.others && share <= least.share && ratio >= least.ratio,
    );
    if (isFar && score !== USUAL_TOP) return scores.slice(index);
    others += counts.get(score) ?? 0;
  }
  return negativeCodes(scores, counts, total);
}

/** One negative value, such as −1 or −9, beside a scale that starts at 1 or above. */
function negativeCodes(
  scores: readonly number[],
  counts: ReadonlyMap<number, number>,
  total: number,
): number[] {
  const belowOne = scores.filter((score) => score < 1);
  if (belowOne.length !== 1 || belowOne[0] >= 0) return [];
  const isRare = (counts.get(belowOne[0]) ?? 0) <= total / 3;
  return isRare && scores.length > 2 ? belowOne : [];
}

/** Whether the end of a scale lies so far out that scores in this range would not have led anyone to it. */
export function isFarBeyond(end: number, scores: readonly number[]): boolean {
  const size = scores.reduce((largest, score) => Math.max(largest, Math.abs(score)), LOWEST_USUAL_TOP);
  const isLoneNegative = end < 0 && scores.every((score) => score >= 0);
  return isLoneNegative || Math.abs(end) / size >= EVIDENCE[EVIDENCE.length - 1].ratio;
}
