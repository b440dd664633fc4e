/** Runs every analysis of an agreement study. The result is what `earmark agreement --json` prints. */
import { groupBy } from '../collections';
import { inferScale, MOST_SCALE_STEPS, stepCount } from '../rating/scale';
import { Refusal } from '../refusal';
import { mean } from '../summary';
import { studyFactorStructure, type FactorStructure } from './factors/structure';
import { fleissGwetStatistics, type FleissGwetStatistics } from './fleiss-gwet';
import { intraclassCorrelations, type IccStatistics } from './icc';
import { speakerBlocks } from './jackknife';
import { krippendorffAlphas, type KrippendorffAlphas } from './krippendorff';
import { evaluateMachine, type MachineEvaluation } from './machine/evaluation';
import {
  firstAndSecondPair,
  namedPairs,
  pairsByPrompt,
  type PromptPair,
  type RaterPair,
} from './rater-pairs';
import { studyRaters, type RaterStudy } from './raters/profiles';
import {
  NEEDS_TWO_RATINGS,
  scoreFrom,
  speakerKey,
  type AgreementStudy,
  type RatedResponse,
  type RepeatedScores,
} from './study';
import { trueScoreStatistics, type TrueScoreStatistics } from './true-scores';

export interface AgreementResults {
  readonly pairs: readonly RaterPair[];
  /** First against second rating, whoever gave them. With fixed raters, it is one of the `pairs`. */
  readonly firstAndSecond: RaterPair | null;
  readonly byPrompt: readonly PromptPair[];
  readonly overall: FleissGwetStatistics & KrippendorffAlphas & IccStatistics;
  /** How many responses every rater rated. The intraclass correlations in `overall` rest on these. */
  readonly completeResponses: number;
  /** The intraclass correlations of first and second ratings, where more responses have those. */
  readonly byPosition: IccStatistics | null;
  /** Of a response's score over its ratings, and of a speaker's score over their responses. */
  readonly reliability: Record<'ratings' | 'prompts', TrueScoreStatistics>;
  readonly machine: MachineEvaluation | null;
  readonly raters: RaterStudy;
  readonly structure: FactorStructure | null;
}

/** More different scores than this must lie on a scale that a rubric could have, such as 0 to 100 in tenths. */
const MOST_UNSCALED_SCORES = 201;

export function evaluateAgreement(study: AgreementStudy): AgreementResults {
  const { raters, scale } = study;
  const responses = ratedResponses(study);
  checkRatings(responses);

  const bySpeaker = [...groupBy(responses, speakerKey).values()];
  const areIndependent = bySpeaker.length === responses.length;
  const complete = scoresOfEveryRater(responses, raters);
  const firstTwo = firstTwoScores(responses);
  const pairs = namedPairs(study, responses);
  const hasMachineScores = study.responses.some(({ machine }) => machine !== null);

  return {
    pairs,
    firstAndSecond: study.hasFixedRaters
      ? (pairs.find(({ a, b }) => a === raters[0] && b === raters[1]) ?? null)
      : firstAndSecondPair(study, responses),
    byPrompt: pairsByPrompt(study, responses),
    overall: {
      ...fleissGwetStatistics(responses, scale),
      ...krippendorffAlphas(responses),
      ...intraclassCorrelations(complete, raters.length, areIndependent),
    },
    completeResponses: complete.length,
    byPosition:
      complete.length < firstTwo.length ? intraclassCorrelations(firstTwo, 2, areIndependent) : null,
    reliability: {
      ratings: trueScoreStatistics(responses, NEEDS_TWO_RATINGS),
      prompts: trueScoreStatistics(bySpeaker.map(responseMeans), 'No speaker has two rated responses.'),
    },
    machine: hasMachineScores ? evaluateMachine(study, responses) : null,
    raters: studyRaters(responses, raters),
    structure: studyFactorStructure(responses),
  };
}

function ratedResponses({ responses }: AgreementStudy): RatedResponse[] {
  const blockOf = speakerBlocks(responses.map(speakerKey));
  const rated = responses.filter(({ ratings }) => ratings.length > 0);
  // The spread comes last: in V8, fields that follow one make slow objects, and these are read many times.
  return rated.map((response) => ({
    block: blockOf(speakerKey(response)),
    scores: response.ratings.map(({ score }) => score),
    ...response,
  }));
}

function checkRatings(responses: readonly RatedResponse[]): void {
  if (responses.length === 0) throw new Refusal('There are no ratings to compare.');
  const distinctScores = new Set(responses.flatMap(({ scores }) => scores));
  if (
    distinctScores.size > MOST_UNSCALED_SCORES &&
    stepCount(inferScale(distinctScores)) >= MOST_SCALE_STEPS + 1
  ) {
    throw new Refusal(
      `The raters used more than ${MOST_UNSCALED_SCORES} different scores, which lie on no scale. Unrounded scores may be a machine's (--machine).`,
    );
  }
}

/** The responses that every rater rated, with their scores in the order of the raters. */
function scoresOfEveryRater(
  responses: readonly RatedResponse[],
  raters: readonly string[],
): RepeatedScores[] {
  const complete = responses.filter(({ scores }) => scores.length === raters.length);
  return complete.map((response) => ({
    block: response.block,
    scores: raters.map((rater) => Number(scoreFrom(response, rater))),
  }));
}

function firstTwoScores(responses: readonly RatedResponse[]): RepeatedScores[] {
  const ratedTwice = responses.filter(({ scores }) => scores.length > 1);
  return ratedTwice.map(({ block, scores }) => ({ block, scores: scores.slice(0, 2) }));
}

/** One speaker's responses as repeated measures of that speaker. */
function responseMeans(responses: readonly RatedResponse[]): RepeatedScores {
  return { block: responses[0].block, scores: responses.map(({ scores }) => mean(scores)) };
}
