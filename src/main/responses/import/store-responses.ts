import { randomUUID } from 'node:crypto';
import { groupBy } from '../../../core/collections';
import { inEarmarkMarks } from '../../../core/text/foreign-marks';
import type { Database } from '../../database/database';
import { requireUnlocked } from '../../round/results/lock';
import { keepForeignTiers } from '../../transcripts/sql/foreign-tiers';
import { addRevisions, revisionsOf, type NewRevision, type Revision } from '../../transcripts/sql/revisions';
import { ensurePrompts, listPrompts, passageOf } from '../sql/prompts';
import { addResponses, changeResponse, responsesBy, speakerIds, type Response } from '../sql/responses';
import { withDeferredIndexing } from '../sql/search';
import { changesWhatWasRated, planResponseChanges, type ImportFailure } from './changes';
import type { CopyOutcome } from './copy-recordings';
import { screenForDeleted } from './deleted';
import { requireNoLostZeros } from './lost-zeros';
import type { ImportOptions, IncomingResponse } from './records';

export interface ResponseImportSummary {
  readonly added: number;
  /** How many of the project's responses got a new field or a new transcript. */
  readonly changed: number;
  readonly failures: readonly ImportFailure[];
}

/** Adds the new responses and updates the others. Each id must stand once. Run it in a transaction. */
export async function storeResponses(
  db: Database,
  incoming: readonly IncomingResponse[],
  incomingCopies: ReadonlyMap<string, CopyOutcome>,
  options: ImportOptions,
): Promise<ResponseImportSummary> {
  const responses = await withKnownSpellings(db, incoming);
  const promptIds = responses.flatMap(({ prompt }) => prompt ?? []);
  await ensurePrompts(db, promptIds);

  const passages = await passagesByPrompt(db);
  const existing = await existingById(db, responses);
  const copies = await screenForDeleted(db, responses, incomingCopies, existing);
  await requireNoLostZeros(db, responses, copies, existing);
  const context = { existing, passages, copies, defaultChannel: options.channel };
  const { additions, updates, failures } = planResponseChanges(responses, context);
  const transcribed = await withNewTranscripts(db, responses, existing);

  const recast = updates.filter(({ stored, change }) => changesWhatWasRated(change, stored));
  await requireUnlocked(
    db,
    recast.map(({ stored }) => stored),
    'its speaker, prompt, use and audio cannot change',
  );

  for (const { stored, change } of updates) await changeResponse(db, stored.key, change);
  await withDeferredIndexing(db, async () => {
    const addedKeys = await addResponses(db, additions);
    const keyOf = (id: string): number => existing.get(id)?.key ?? Number(addedKeys.get(id));

    const revisions = transcribed.map((response) => revisionOf(response, keyOf(response.id), existing));
    await addRevisions(db, revisions);
    for (const { id, annotation } of responses) {
      if (annotation) await keepForeignTiers(db, keyOf(id), annotation);
    }

    const revisedKeys = revisions.map(({ response_key }) => response_key);
    return [...new Set([...addedKeys.values(), ...revisedKeys])];
  });

  const updatedIds = updates.map(({ stored }) => stored.id);
  const revisedIds = transcribed.map(({ id }) => id).filter((id) => existing.has(id));
  const changedIds = new Set([...updatedIds, ...revisedIds]);
  return { added: additions.length, changed: changedIds.size, failures };
}

/** Systems differ in how they encode an accented letter. A speaker's id is stored as the project first had it. */
async function withKnownSpellings(
  db: Database,
  responses: readonly IncomingResponse[],
): Promise<IncomingResponse[]> {
  const stored = new Set(await speakerIds(db));
  const spellings = new Map([...stored].map((speaker) => [speaker.normalize('NFC'), speaker]));
  return responses.map((response) => {
    const { speaker } = response;
    if (speaker === undefined || stored.has(speaker)) return response;
    const composed = speaker.normalize('NFC');
    return { ...response, speaker: spellings.get(composed) ?? composed };
  });
}

async function passagesByPrompt(db: Database): Promise<Map<string, string>> {
  const prompts = await listPrompts(db);
  const passages = new Map<string, string>();
  for (const prompt of prompts) {
    const passage = passageOf(prompt);
    if (passage) passages.set(prompt.id, passage);
  }
  return passages;
}

async function existingById(
  db: Database,
  responses: readonly IncomingResponse[],
): Promise<Map<string, Response>> {
  const ids = responses.map(({ id }) => id);
  const existing = await responsesBy(db, 'id', ids);
  return new Map(existing.map((response) => [response.id, response]));
}

/** A transcript that the response has had before is not new, and must not undo an annotator's later work. */
async function withNewTranscripts(
  db: Database,
  responses: readonly IncomingResponse[],
  existing: ReadonlyMap<string, Response>,
): Promise<IncomingResponse[]> {
  const keys = [...existing.values()].map(({ key }) => key);
  const revisions = await revisionsOf(db, keys);
  const revisionsByKey = groupBy(revisions, ({ response_key }) => response_key);

  return responses.filter((response) => {
    if (response.transcript === undefined) return false;
    const stored = existing.get(response.id);
    const history = stored && revisionsByKey.get(stored.key);
    const isRepeat = history?.some((revision) => repeatsRevision(response, revision));
    return !isRepeat && !wasCorrectedSince(response, history ?? []);
  });
}

/** An import by an older version kept the file's own marks. Reading the file anew is no reason to undo a person's work. */
function wasCorrectedSince({ transcript }: IncomingResponse, history: readonly Revision[]): boolean {
  const wasImported = history.some(({ text }) => text !== transcript && inEarmarkMarks(text) === transcript);
  return wasImported && history.some(({ author_id }) => author_id !== null);
}

/** A transcript without word times repeats any revision that has its text. */
function repeatsRevision({ transcript, overrides = [] }: IncomingResponse, revision: Revision): boolean {
  if (revision.text !== transcript) return false;
  return overrides.length === 0 || revision.overrides === JSON.stringify(overrides);
}

function revisionOf(
  { id, transcript = '', overrides = [] }: IncomingResponse,
  responseKey: number,
  existing: ReadonlyMap<string, Response>,
): NewRevision {
  return {
    id: randomUUID(),
    response_key: responseKey,
    parent_id: existing.get(id)?.revision_id ?? null,
    created_at: new Date().toISOString(),
    text: transcript,
    overrides: JSON.stringify(overrides),
  };
}
