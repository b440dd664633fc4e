/**
 * Results are always worked out from the ratings, or read from a lock. The cache only lets a whole project's be counted
 * and compared at once. A result is stale when its response, ratings, assignments, anchor, lock or machine scores change,
 * which triggers note. All are stale when the basis changes: the rubric, the rules of resolution, or the analysis settings.
 */
import { z } from 'zod';
import { CURRENT_FINGERPRINT } from '../../analysis/settings';
import { transact, type Database } from '../../database/database';
import { readSetting, writeSetting } from '../../database/settings';
import { RATING_RULES } from '../setup/rules';
import {
  hasStaleResults,
  markAllResultsStale,
  replaceStaleResults,
  staleCandidates,
  type CachedResult,
} from '../sql/result-cache';
import { currentRubric } from '../sql/rubrics';
import { responseResults, type ResponseResult } from './response-results';

const CACHE_BASIS = { name: 'results.basis', schema: z.string().default('') };

/** Raise it when a change to the code resolves the same ratings differently. */
const RESOLUTION_VERSION = 1;

async function presentBasis(db: Database): Promise<string> {
  const rubric = await currentRubric(db);
  const { gap, beyondGap, machine, machineShare } = await readSetting(db, RATING_RULES);
  const analysis = machine === 'unused' ? null : await readSetting(db, CURRENT_FINGERPRINT);
  return JSON.stringify([RESOLUTION_VERSION, rubric?.id, gap, beyondGap, machine, machineShare, analysis]);
}

async function isBasisStale(db: Database): Promise<boolean> {
  const cached = await readSetting(db, CACHE_BASIS);
  return cached !== (await presentBasis(db));
}

export async function refreshResults(database: Database): Promise<void> {
  // Looking first spares a reader the wait for the write lock.
  const isStale = (await hasStaleResults(database)) || (await isBasisStale(database));
  if (!isStale) return;

  await transact(database, async (db) => {
    if (await isBasisStale(db)) {
      await markAllResultsStale(db);
      await writeSetting(db, CACHE_BASIS, await presentBasis(db));
    }
    const responses = await staleCandidates(db);
    const results = await responseResults(db, responses);
    await replaceStaleResults(db, results.map(cacheRow));
  });
}

/** The scores stand without their traits' names, so that a new name is no change. */
function cacheRow(result: ResponseResult): CachedResult {
  const { response, status, method, total, scores, rubric, isLocked } = result;
  const byTraitId = rubric?.traits.toSorted((a, b) => (a.id < b.id ? -1 : 1)) ?? [];
  return {
    response_key: response.key,
    status,
    method,
    total: total === null ? null : JSON.stringify(total),
    scores: JSON.stringify(status === 'final' ? byTraitId.map(({ name }) => scores[name]) : []),
    is_locked: isLocked ? 1 : 0,
  };
}
