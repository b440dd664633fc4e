/** Scores of speechocean762's speakers, each by models that were not trained on them: `npx tsx bench/scoring.ts [part…]`. */
import { DELIVERY_PLAN, READ_ALOUD_PLAN } from '../scripts/lib/built-in-plans';
import { isCleanSentence } from '../scripts/lib/readings';
import { groupBy } from '../src/core/collections';
import { FEATURES, isHolistic } from '../src/core/features/catalogue';
import { conformalMargins, predictionInterval, uncertaintyOf } from '../src/core/scoring/intervals';
import { mean, quantile } from '../src/core/summary';
import { runParts, show } from './lib/harness';
import {
  agreement,
  expertSpread,
  heldOutScores,
  readings,
  sentencesOnly,
  type HeldOutScore,
} from './lib/held-out-scores';
import { measureLeadingSilence } from './lib/leading-silence';
import { measurePronunciation } from './lib/pronunciation';

async function measureScores(): Promise<void> {
  const sentences = (await readings()).filter(isCleanSentence);
  const unscorable = sentences.filter(({ analysis }) => analysis.reason);
  show('Flagged as unscorable, of', unscorable.length, sentences.length);

  for (const plan of [READ_ALOUD_PLAN, DELIVERY_PLAN]) {
    for (const trait of Object.keys(plan.scales)) {
      const scores = await heldOutScores(plan, trait);
      show(`${trait}, r`, agreement(sentencesOnly(scores)));
      showPassages(scores);
      if (trait === 'total') showGroupDifferences(sentencesOnly(scores));
      if (trait === 'total' || trait === 'delivery') showIntervals(scores);
    }
  }
}

/** A passage against the mean of its sentences' scores, in standard deviations of the experts' scores for sentences. */
function showPassages(scores: readonly HeldOutScore[]): void {
  const sentences = sentencesOnly(scores);
  const scoresById = new Map(sentences.map(({ reading, machine }) => [reading.id, machine]));
  const passages = passagesOnly(scores);
  const shifts = passages.map(({ reading, machine }) => {
    const ofSentences = mean(reading.sentences.map(({ id }) => Number(scoresById.get(id))));
    return (machine - ofSentences) / expertSpread(sentences);
  });
  show(
    '  passages: shift in SDs, absolute shift, r',
    mean(shifts),
    mean(shifts.map(Math.abs)),
    agreement(passages),
  );
  const machineScores = passages.map(({ machine }) => machine);
  show('  passages: lowest and highest score', quantile(machineScores, 0), quantile(machineScores, 1));
}

function passagesOnly(scores: readonly HeldOutScore[]): HeldOutScore[] {
  return scores.filter(({ reading }) => reading.sentences.length > 1 && reading.degradingSeed === null);
}

/** Each group's mean of machine minus human, over the standard deviation (N − 1) of everyone's human scores. */
function showGroupDifferences(scores: readonly HeldOutScore[]): void {
  const groupsOf = ({ reading }: HeldOutScore): Readonly<Record<string, string>> =>
    reading.sentences[0].groups;
  for (const column of Object.keys(groupsOf(scores[0]))) {
    for (const [group, members] of groupBy(scores, (score) => groupsOf(score)[column])) {
      const difference = mean(members.map(({ machine, human }) => machine - human)) / expertSpread(scores);
      show(`  machine minus experts in SDs, ${column} ${group}; responses`, difference, members.length);
    }
  }
}

/** Each fold's intervals come from the other folds' errors. */
function showIntervals(scores: readonly HeldOutScore[]): void {
  const { total: scale } = READ_ALOUD_PLAN.scales;
  const results = scores.map((score) => ({ ...score, uncertainty: uncertaintyOf(score.features) }));
  const intervals = [...groupBy(results, ({ reading }) => reading.fold)].flatMap(([fold, members]) => {
    const margins = conformalMargins(results.filter(({ reading }) => reading.fold !== fold));
    return members.map((result) => ({
      ...result,
      ...predictionInterval(result.machine, margins, scale, result.uncertainty),
    }));
  });

  const kinds = groupBy(intervals, ({ reading }) => {
    const length = reading.sentences.length > 1 ? 'passages' : 'sentences';
    return reading.degradingSeed === null ? length : `degraded ${length}`;
  });
  for (const [kind, members] of kinds) {
    const coverage = mean(members.map(({ low, human, high }) => Number(low <= human && human <= high)));
    show(
      `  90% intervals of ${kind}: width, coverage`,
      mean(members.map(({ low, high }) => high - low)),
      coverage,
    );
  }
}

/** What each family of features gives to the read-aloud model's total. */
async function measureAblations(): Promise<void> {
  const correlationWith = async (features: readonly string[]): Promise<number> => {
    const plan = { ...READ_ALOUD_PLAN, features, scales: { total: READ_ALOUD_PLAN.scales.total } };
    return agreement(sentencesOnly(await heldOutScores(plan, 'total')));
  };

  const allFeatures = READ_ALOUD_PLAN.features;
  const familyOf = (name: string): string => (isHolistic(name) ? 'holistic' : FEATURES[name].construct);
  for (const [family, members] of groupBy(allFeatures, familyOf)) {
    const others = allFeatures.filter((name) => !members.includes(name));
    const alone = await correlationWith(members);
    const without = await correlationWith(others);
    show(`${family}: total r with it alone, and without it`, alone, without);
  }
}

await runParts({
  scores: measureScores,
  pronunciation: measurePronunciation,
  silence: measureLeadingSilence,
  ablations: measureAblations,
});
