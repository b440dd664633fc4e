import type { Trait } from '../../../core/rating/rubric';
import { describeRange } from '../../../core/rating/scale';
import { promptWeight, weightedMean, type TotalRules } from '../../../core/rating/totals';
import { Refusal } from '../../../core/refusal';
import { formatNumber } from '../../../core/report/format';
import { newReport, note, tableOf, type ItemColumn, type Report } from '../../../core/report/report';
import type { Operation } from '../../app/operation';
import { writeReportFile } from '../../app/report-file';
import { lockedDesigns, presentDesign } from './design';
import { isSettled, responseResults, type ResponseResult } from './response-results';
import { speakerResults, type SpeakerResult } from './speaker-results';

type PromptWeights = TotalRules['promptWeights'];

/** Writes one file with a sheet for each candidate, or for the one named. Returns how many sheets. */
export async function writeCandidateReports(
  { project: { db, name }, shell }: Operation,
  out: string,
  speaker?: string,
): Promise<number> {
  const responses = await responseResults(db);
  const everyone = await speakerResults(db, responses);
  const results = everyone.filter((result) => speaker === undefined || result.speaker === speaker);
  if (!results.some(({ responses }) => responses[0].rubric)) {
    throw new Refusal(
      speaker === undefined ? 'There are no results yet.' : `The project has no results for "${speaker}".`,
    );
  }

  const present = await presentDesign(db);
  const locked = await lockedDesigns(db);
  const reports = results.map((result) => {
    const lockId = result.lockId ?? result.responses.find(({ isLocked }) => isLocked)?.lockId;
    const { promptWeights } = locked.get(lockId ?? '') ?? present;
    return candidateReport(name, result, promptWeights);
  });
  await writeReportFile(shell, out, `${name}: results`, reports);
  return reports.length;
}

/** It names no rater, and holds nothing that was written for staff. A locked result is shown as its lock had it. */
function candidateReport(projectName: string, result: SpeakerResult, weights: PromptWeights): Report {
  const { speaker, remark, responses } = result;
  const traits = responses[0].rubric?.traits ?? [];
  const traitTable = tableOf('Your speaking', traits, [
    ['Trait', ({ name }) => name],
    ...weightColumn(traits, ({ weight }) => weight),
    ['Mean score', (trait) => meanScore(trait, responses, weights)],
    ['Scale', ({ scale }) => describeRange(scale)],
    ['What that means', (trait) => nearestDescriptor(trait, meanScore(trait, responses, weights))],
  ]);

  const scoreColumns = traits.map(
    ({ name }) =>
      [
        name,
        ({ status, scores }: ResponseResult) => (status === 'final' ? (scores[name] ?? null) : null),
      ] as const,
  );
  const responseTable = tableOf('Your responses', responses, [
    ['Task', ({ response }) => response.prompt_id ?? response.id],
    ...weightColumn(responses, ({ response }) => promptWeight(weights, response.prompt_id)),
    ...scoreColumns,
    ['Total', ({ total }) => total],
    ['Scored by', describeMethod],
  ]);

  const method = note(
    "A task's total is the weighted mean of its traits. Your total and your mean scores are weighted means of the scored tasks.",
  );
  return newReport({
    scope: result.lockId === null ? ['Provisional: this result is not locked, and may still change.'] : [],
    title: `${projectName}: result for ${speaker}`,
    findings: [remark ? `${describeTotal(result)} ${remark}` : describeTotal(result)],
    sections: [{ title: 'Scores', blocks: [traitTable, responseTable, method] }],
  });
}

/** There is none where all weigh the same. */
function weightColumn<Item>(items: readonly Item[], weightOf: (item: Item) => number): ItemColumn<Item>[] {
  return new Set(items.map(weightOf)).size > 1 ? [['Weight', weightOf]] : [];
}

/** Why a result is unfinished, and why it was appealed, are for staff alone. */
function describeMethod(result: ResponseResult): string {
  if (!isSettled(result)) return 'Not scored yet';
  return result.appeal && result.status === 'final' ? 'Changed on appeal' : result.method;
}

function describeTotal({ total, level }: SpeakerResult): string {
  if (total === null) return 'There is no total.';
  return level ? `Total ${formatNumber(total)}, level ${level}.` : `Total ${formatNumber(total)}.`;
}

/** Over the same responses as the candidate's total, and with the same weights, so that the two agree. */
function meanScore(
  { name }: Trait,
  responses: readonly ResponseResult[],
  weights: PromptWeights,
): number | null {
  const scored = responses.filter(({ total, scores }) => total !== null && name in scores);
  return weightedMean(
    scored.map(({ response, scores }) => ({
      value: scores[name],
      weight: promptWeight(weights, response.prompt_id),
    })),
  );
}

function nearestDescriptor({ levels }: Trait, score: number | null): string {
  if (score === null) return '';
  const described = levels.filter(({ text }) => text !== '');
  const nearestFirst = described.sort((a, b) => Math.abs(a.score - score) - Math.abs(b.score - score));
  return nearestFirst[0]?.text ?? '';
}
