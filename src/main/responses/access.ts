/** Which responses a rater or an annotator can reach. Staff reach them all. */
import { benchmarksOf } from '../../core/rating/benchmarks';
import { Refusal } from '../../core/refusal';
import type { Actor } from '../app/actor';
import type { Context } from '../app/handler';
import type { Database } from '../database/database';
import { hasPassphrase } from '../project/passphrase';
import { assignmentsBy } from '../round/sql/assignments';
import { currentRubric } from '../round/sql/rubrics';
import { revisionsOf } from '../transcripts/sql/revisions';
import { requireResponse, type Response } from './sql/responses';

/** The response with this token, if it is the actor's to hear. */
export async function requirePermittedResponse(context: Context, token: string): Promise<Response> {
  const { db } = context.project;
  const response = await requireResponse(db, 'token', token);
  if (!(await isPermitted(db, context.actor, response))) {
    throw new Refusal('That response is not assigned to you.');
  }
  return response;
}

/** In a project with no passphrase anybody could choose to be staff, so annotators there may take any response. */
export async function isKeptToOwnWork(db: Database, { role }: Actor): Promise<boolean> {
  if (role === 'staff') return false;
  return role !== 'annotator' || hasPassphrase(db);
}

async function isPermitted(db: Database, actor: Actor, response: Response): Promise<boolean> {
  if (!(await isKeptToOwnWork(db, actor))) return true;

  const isAnnotator = actor.role === 'annotator';
  const assignments = await assignmentsBy(db, 'response_key', [response.key]);
  const own = assignments.filter(
    ({ person_id, state }) => person_id === actor.id && (state === 'open' || state === 'done'),
  );
  if (own.some(({ purpose }) => (purpose === 'transcription') === isAnnotator)) return true;

  if (!isAnnotator) return benchmarksOf(await currentRubric(db)).includes(response.token);
  // A transcript that an annotator has finished is there for a second one to check.
  if (assignments.some(({ purpose, state }) => purpose === 'transcription' && state === 'done')) return true;
  const revisions = await revisionsOf(db, [response.key]);
  return revisions.some(({ author_id }) => author_id === actor.id);
}
