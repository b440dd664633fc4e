/** What staff see of the results while a round is under way. */
import type { ResolutionStatus } from '../../../core/rating/resolution';
import { counted } from '../../../core/report/format';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { responsesBy } from '../../responses/sql/responses';
import { listResponses } from '../../responses/sql/summaries';
import { rubricTraitNames, scaleMismatchCheck } from '../../scoring/rubric-scores';
import { scoredTraits } from '../../scoring/sql/scores';
import { RATING_RULES } from '../setup/rules';
import { vacantAssignments } from '../sql/assignments';
import { unansweredFlags, type RaisedFlag } from '../sql/ratings';
import {
  cachedResultsWith,
  countCachedResults,
  countLateResponses,
  countWithoutMachineScore,
} from '../sql/result-cache';
import { refreshResults } from './cache';
import { responseResults } from './response-results';
import { speakerResults, type SpeakerResult } from './speaker-results';

export interface ResultsOverview {
  /** Whether any result is locked. */
  readonly isLocked: boolean;
  /** How many responses a lock would take in. Those that came after their speaker's lock are not among them. */
  readonly lockable: number;
  /** How many ratings were taken from their rater, and wait for another. */
  readonly vacancies: number;
  /** How many results lack the machine score that the rules give a say. */
  readonly withoutMachine: number;
  /** Sentences on what holds results up, or has less say in them than staff may think. */
  readonly cautions: readonly string[];
  /** How many responses have each status. */
  readonly counts: Partial<Record<ResolutionStatus, number>>;
  /** The first of the responses that need a third rating or a ruling. */
  readonly disputed: readonly { readonly id: string; readonly why: string }[];
  /** The first of the flags that wait for a ruling. They show as soon as they are raised. */
  readonly flags: readonly RaisedFlag[];
}

export interface SpeakerSearchResult {
  /** False where there may be more speakers than were found. */
  readonly isWhole: boolean;
  readonly speakers: readonly (Omit<SpeakerResult, 'responses'> & { readonly ids: readonly string[] })[];
}

/** Limits, in responses, that keep a screen's lists quick to make and to draw. Both are judgements. */
const MOST_LISTED = 500;
const MOST_FOUND = 300;

export async function resultsOverview(db: Database): Promise<ResultsOverview> {
  await refreshResults(db);
  const counts: ResultsOverview['counts'] = {};
  let locked = 0;
  let unlocked = 0;
  for (const { status, is_locked, count } of await countCachedResults(db)) {
    counts[status] = (counts[status] ?? 0) + count;
    if (is_locked) locked += count;
    else unlocked += count;
  }

  const { machine } = await readSetting(db, RATING_RULES);
  const hasMachineSay = machine !== 'unused' && unlocked > 0;
  const ofScales = hasMachineSay ? await scaleCautions(db) : [];
  const withoutMachine = hasMachineSay ? await countWithoutMachineScore(db, await rubricTraitNames(db)) : 0;
  const { length: vacancies } = await vacantAssignments(db);
  const late = locked > 0 && unlocked > 0 ? await countLateResponses(db) : 0;
  return {
    isLocked: locked > 0,
    lockable: unlocked - late,
    vacancies,
    withoutMachine,
    cautions: [
      ...ofScales,
      ...missingScoreCautions(withoutMachine),
      ...vacancyCautions(vacancies),
      ...lateCautions(late),
    ],
    counts,
    disputed: await cachedResultsWith(db, ['needs-third', 'needs-adjudication'], MOST_LISTED),
    flags: await unansweredFlags(db, MOST_LISTED),
  };
}

/** The ids of the first responses whose result has this status. */
export async function responsesWithStatus(db: Database, status: ResolutionStatus): Promise<string[]> {
  await refreshResults(db);
  const results = await cachedResultsWith(db, [status], MOST_LISTED);
  return results.map(({ id }) => id);
}

/**
 * The first speakers whose id, or one of whose responses' ids, holds the search. Each total is over all their
 * responses.
 */
export async function searchSpeakerResults(db: Database, search: string): Promise<SpeakerSearchResult> {
  const found = await listResponses(db, { search, isByName: true }, 0, MOST_FOUND);
  const speakerIds = new Set(found.flatMap(({ speaker_id }) => speaker_id ?? []));
  const ofSpeakers = await responsesBy(db, 'speaker_id', [...speakerIds]);
  const withoutSpeaker = found.filter(({ speaker_id }) => speaker_id === null);
  const candidateResponses = [...ofSpeakers, ...withoutSpeaker].filter(({ use }) => use === 'candidate');

  const results = await responseResults(db, candidateResponses);
  const speakers = await speakerResults(db, results);
  return {
    isWhole: found.length < MOST_FOUND,
    speakers: speakers.map(({ responses, ...result }) => ({
      ...result,
      ids: responses.slice(0, MOST_LISTED).map(({ response }) => response.id),
    })),
  };
}

async function scaleCautions(db: Database): Promise<string[]> {
  const scaleMismatchOf = await scaleMismatchCheck(db);
  const traits = await scoredTraits(db);
  const mismatches = new Set(traits.flatMap((trait) => scaleMismatchOf(trait) ?? []));
  return [...mismatches].map((mismatch) => `${mismatch} So it has no say there.`);
}

function missingScoreCautions(count: number): string[] {
  if (count === 0) return [];
  return [
    `The rules give the machine a say, but it has not scored ${counted(count, 'response')} on the rubric's traits, so the ratings alone count there. Analyse them, or train a model.`,
  ];
}

function vacancyCautions(vacancies: number): string[] {
  if (vacancies === 0) return [];
  return [
    `${counted(vacancies, 'rating waits', 'ratings wait')} for a rater. Assign again, or withdraw the work.`,
  ];
}

function lateCautions(late: number): string[] {
  if (late === 0) return [];
  return [
    `${counted(late, 'response')} came after the speaker's total was locked. Only an appeal takes one into it.`,
  ];
}
