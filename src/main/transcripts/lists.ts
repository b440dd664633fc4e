/** An annotator's lists of work, and the export of what they have done. */
import type { FormatName } from '../../core/formats/transcript-formats';
import { Refusal } from '../../core/refusal';
import { authorOf } from '../app/actor';
import type { Context } from '../app/handler';
import { isKeptToOwnWork } from '../responses/access';
import { writeTranscriptFiles } from './export/files';
import {
  ownTranscripts,
  transcriptionQueue,
  transcriptsToCheck,
  type QueueOrder,
  type TranscriptListEntry,
} from './sql/queue';
import { isPacket } from '../round/packets/is-packet';

/** More than anyone transcribes at one sitting. A search finds the rest. */
const LIST_LENGTH = 200;
/** As SQLite's LIMIT reads it. */
const NO_LIMIT = -1;

interface ListChoice {
  readonly list: 'to-do' | 'own' | 'to-check';
  /** Of the work to do. */
  readonly order: QueueOrder;
  readonly search: string;
}

export async function listTranscripts(
  { project: { db }, actor }: Context,
  { list, order, search }: ListChoice,
): Promise<TranscriptListEntry[]> {
  const ownOnly = await isKeptToOwnWork(db, actor);
  const request = { person: actor.id ?? '', limit: LIST_LENGTH, search, ownOnly };
  if (list === 'own') return ownTranscripts(db, request);
  if (list === 'to-check') return transcriptsToCheck(db, request);
  return transcriptionQueue(db, order, request);
}

/** Writes the transcripts that the person has saved or signed off, as they now stand. Candidates' voices do not leave a packet or a protected project with them. */
export async function exportOwnTranscripts(
  context: Context,
  format: FormatName,
  out: string,
): ReturnType<typeof writeTranscriptFiles> {
  const { db } = context.project;
  const own = await ownTranscripts(db, { person: authorOf(context.actor), limit: NO_LIMIT });
  if (own.length === 0) throw new Refusal('You have not saved a transcript yet.');

  const ids = own.map(({ id }) => id);
  const withholdsRecordings = (await isKeptToOwnWork(db, context.actor)) || (await isPacket(db));
  return writeTranscriptFiles(context, { format, out, source: 'best', ids, withholdsRecordings });
}
