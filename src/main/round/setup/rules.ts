/** The rules that staff set for a round. The defaults are conventions and judgements, not fitted values. */
import { z } from 'zod';
import type { Rubric } from '../../../core/rating/rubric';
import { cutScoreOffScale, totalRange, type CutScore } from '../../../core/rating/totals';
import { Refusal } from '../../../core/refusal';
import { formatNumber } from '../../../core/report/format';
import type { Notify } from '../../app/handler';
import { checkedInput } from '../../app/input-faults';
import type { Database } from '../../database/database';
import { readSetting, writeSetting } from '../../database/settings';
import { currentRubric } from '../sql/rubrics';

export const shareSchema = z.number().min(0).max(1);

export const ratingRulesSchema = z.object({
  /** Whether raters see the transcript, the alignment and the machine's scores. */
  visibility: z.enum(['blind', 'assisted', 'after-submitting']).default('blind'),
  /** Whether a rater must play a recording before scoring it. */
  mustListen: z.boolean().default(false),

  // These four settle a final score, as `ResolutionRules` describes.
  gap: z.number().min(0).default(1),
  beyondGap: z.enum(['adjudicator', 'third-rater']).default('adjudicator'),
  machine: z.enum(['unused', 'check', 'share']).default('unused'),
  machineShare: shareSchema.default(0.5),

  /** The share of calibration scores that must be within the tolerance. */
  passMark: shareSchema.default(0.7),
  /** How many points a score may lie from an anchor's agreed one and still be right. */
  tolerance: z.number().min(0).default(0),
  /** Hidden checks for each live response. */
  checkRate: shareSchema.default(0.05),

  /** What a response that cannot be scored does to its speaker's total. */
  codedResponses: z.enum(['withhold-total', 'leave-out']).default('withhold-total'),
  cutScores: z.array(z.object({ level: z.string().min(1), from: z.number() })).default([]),
});
export type RatingRules = z.output<typeof ratingRulesSchema>;

export const RATING_RULES = { name: 'rating.rules', schema: ratingRulesSchema.prefault({}) };

/** As the audit log calls them. */
const RULE_NAMES: Readonly<Record<keyof RatingRules, string>> = {
  visibility: 'what raters see',
  mustListen: 'whether raters must listen',
  gap: 'the gap',
  beyondGap: 'who decides beyond the gap',
  machine: "the machine's say",
  machineShare: "the machine's share",
  passMark: 'the pass mark',
  tolerance: 'the points off allowed',
  checkRate: 'the rate of checks',
  codedResponses: 'the rule for responses that cannot be scored',
  cutScores: 'the levels',
};

type RuleChanges = Readonly<Record<string, unknown>>;

/** Changes only the rules that are given. Returns what it changed, in words. Run it through `changeRound`. */
export async function changeRatingRules(
  db: Database,
  changes: RuleChanges,
  notify: Notify,
): Promise<string[]> {
  const current = await readSetting(db, RATING_RULES);
  const rules = checkedInput(ratingRulesSchema.strict(), { ...current, ...changes });
  await writeSetting(db, RATING_RULES, rules);

  const names = Object.keys(rules) as (keyof RatingRules)[];
  const differing = names.filter((name) => describeRule(rules[name]) !== describeRule(current[name]));
  if (differing.includes('cutScores')) {
    await requireUsableCutScores(db, rules.cutScores);
    await cautionOnCutScores(db, notify);
  }
  return differing.map(
    (name) => `${RULE_NAMES[name]} from ${describeRule(current[name])} to ${describeRule(rules[name])}`,
  );
}

function describeRule(value: RatingRules[keyof RatingRules]): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (!Array.isArray(value)) return String(value);
  return value.map(({ level, from }) => `${level} at ${from}`).join(' / ') || 'none';
}

async function requireUsableCutScores(db: Database, cutScores: readonly CutScore[]): Promise<void> {
  for (const [index, { level, from }] of cutScores.entries()) {
    const twin = cutScores.slice(0, index).find((other) => other.from === from || other.level === level);
    if (twin?.level === level) throw new Refusal(`The level ${level} has two cut scores.`);
    if (twin) {
      throw new Refusal(
        `${twin.level} and ${level} both start at ${from}. Give each level its own cut score.`,
      );
    }
  }

  // An inferred scale ends at the highest score seen so far, and the true one may go higher.
  const rubric = await currentRubric(db);
  const fault = rubric && !rubric.isInferred ? describeCutOffScale(cutScores, rubric) : null;
  if (fault) throw new Refusal(fault);
}

/** A change of rubric may leave the cut scores behind. They can only be mended afterwards, so it is not refused. */
export async function cautionOnCutScores(db: Database, notify: Notify): Promise<void> {
  const { cutScores } = await readSetting(db, RATING_RULES);
  const rubric = await currentRubric(db);
  const fault = rubric && describeCutOffScale(cutScores, rubric);
  if (fault) notify(fault);
}

function describeCutOffScale(cutScores: readonly CutScore[], rubric: Rubric): string | null {
  const range = totalRange(rubric);
  const cut = cutScoreOffScale(cutScores, range);
  if (!cut) return null;
  return `The cut score of ${cut.level} is ${cut.from}, but totals run from ${formatNumber(range.min)} to ${formatNumber(range.max)}.`;
}
