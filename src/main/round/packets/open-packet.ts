/** On the rater's computer, a packet becomes a small project of its own. */
import { z } from 'zod';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { withTraitIds } from '../../../core/rating/trait-ids';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { Context, Notify } from '../../app/handler';
import { closeProject } from '../../app/session';
import { transact, type Database } from '../../database/database';
import { deleteProject, openProject } from '../../database/project';
import { readSetting, writeSetting } from '../../database/settings';
import { checksumOf } from '../../files/checksum';
import { unseal } from '../../files/sealed';
import { enterProject } from '../../project/open';
import { savePrompt } from '../../responses/sql/prompts';
import { addResponses, responseKeysById, responsesBy } from '../../responses/sql/responses';
import { withStagedRecordings } from '../../responses/staging';
import { addRevisions } from '../../transcripts/sql/revisions';
import { RATING_RULES } from '../setup/rules';
import { removeAnchor, saveAnchor, storedAnchors } from '../sql/anchors';
import { addAssignments, assignmentsBy, setAssignmentState } from '../sql/assignments';
import { savePacketView } from '../sql/packet-views';
import { savePerson } from '../sql/people';
import { allRubrics, currentRubric, saveRubric } from '../sql/rubrics';
import { PACKET_FILE, PACKET_ORIGIN, type PacketItem, type PacketManifest } from './format';
import { countTranscriptDrafts } from '../../responses/sql/drafts';
import { countUnreturned } from './write-return';

export interface PacketToOpen {
  readonly path: string;
  readonly passphrase: string | null;
  /** The folder in which the packet gets a folder of its own. */
  readonly parent: string;
}

/** In hexadecimal digits. */
const FOLDER_ID_LENGTH = 12;

/**
 * Unpacks it, and opens it as its person. A later packet for the same person adds to it, and loses none of
 * their work.
 */
export async function openPacket(
  context: Context,
  { path, passphrase, parent }: PacketToOpen,
): Promise<void> {
  const key = passphrase ? { passphrase } : null;
  const ifLocked = passphrase ? 'the passphrase is wrong' : 'it needs its passphrase';
  const { manifest, files } = await unseal(path, PACKET_FILE, key, ifLocked);

  const project = await openProject(join(parent, folderNameFor(manifest)), { create: true });
  try {
    await withStagedRecordings(project, async (stage) => {
      for (const file of files) await stage(file);
      await transact(project.db, (db) => storeManifest(db, manifest));
    });
    await tellOfOtherBatches(project.db, manifest, context.notify);
  } catch (error) {
    await project.db.destroy();
    throw error;
  }
  await enterProject(context, project);
}

/** Deletes the opened packet, with its audio, from this computer. All its work must be in a return. */
export async function discardPacket({ project, session }: Context): Promise<void> {
  const unreturned = await countUnreturned(project.db);
  if (unreturned > 0) throw new Refusal('Some of your work has not been sent back. Press Send back first.');
  if ((await countTranscriptDrafts(project.db)) > 0) {
    throw new Refusal('A transcript has changes that you have not saved. Save or discard them first.');
  }
  await closeProject(session);
  await deleteProject(project.folder);
}

async function tellOfOtherBatches(
  db: Database,
  { otherWork }: PacketManifest,
  notify: Notify,
): Promise<void> {
  const stored = await responseKeysById(db, otherWork);
  const missing = otherWork.length - stored.size;
  if (missing > 0) {
    notify(`This packet came in several files. Open the others for ${counted(missing, 'more response')}.`);
  }
}

/** It is the same for all the packets of one project and person. */
function folderNameFor({ origin: { recipient, person } }: PacketManifest): string {
  return `Packet ${checksumOf(`${recipient} ${person}`).slice(0, FOLDER_ID_LENGTH)}`;
}

/** When the newest packet that was opened here was made. */
const PACKET_DATE = { name: 'packets.madeAt', schema: z.string().nullable().default(null) };

async function storeManifest(db: Database, manifest: PacketManifest): Promise<void> {
  const { origin, madeAt, items } = manifest;
  const newest = await readSetting(db, PACKET_DATE);
  // An older packet holds nothing that is still wanted and that the newer one lacks. Batches of one packet share a date.
  if (newest !== null && (madeAt === null || madeAt < newest)) return;
  await writeSetting(db, PACKET_DATE, madeAt);
  await storeSetup(db, manifest);

  const fresh = await itemsNotYetStored(db, items);
  const responses = fresh.map(({ token, audio, prompt, reference }) => ({
    id: token,
    token,
    recording: audio,
    prompt_id: prompt,
    reference_text: reference,
  }));
  const keys = await addResponses(db, responses);
  for (const item of fresh) await storeItemDetails(db, item, Number(keys.get(item.token)), origin.person);
  await storeMachineViews(db, items);
  if (madeAt !== null) await dropWhatIsOver(db, manifest);
}

async function storeSetup(db: Database, { origin, rules, rubric, prompts }: PacketManifest): Promise<void> {
  await writeSetting(db, PACKET_ORIGIN, origin);
  await writeSetting(db, RATING_RULES, rules);
  await savePerson(db, { id: origin.person, role: origin.role, keptFrom: [] });
  for (const prompt of prompts) await savePrompt(db, prompt);

  const knownRubrics = await allRubrics(db);
  if (!rubric || knownRubrics.has(rubric.id)) return;
  await saveRubric(db, rubric.name, withTraitIds(rubric, []), rubric);
}

async function storeMachineViews(db: Database, items: readonly PacketItem[]): Promise<void> {
  const keys = await responseKeysById(
    db,
    items.map(({ token }) => token),
  );
  for (const { token, machine } of items) {
    if (machine) await savePacketView(db, Number(keys.get(token)), machine);
  }
}

/**
 * A packet names all of its person's open work, so what it lacks has been withdrawn. Calibration is marked by the
 * project, so the agreed scores that a packet of version 1 brought must not bar the rater any longer.
 */
async function dropWhatIsOver(db: Database, { origin, items, otherWork }: PacketManifest): Promise<void> {
  const wanted = new Set([...items.map(({ token }) => token), ...otherWork]);
  const assignments = await assignmentsBy(db, 'person_id', [origin.person]);
  const over = assignments.filter(({ id, state }) => state === 'open' && !wanted.has(id));
  await setAssignmentState(db, over, 'withdrawn');
  for (const { responseKey } of await storedAnchors(db)) await removeAnchor(db, responseKey);
}

async function itemsNotYetStored(db: Database, items: readonly PacketItem[]): Promise<PacketItem[]> {
  const byToken = new Map(items.map((item) => [item.token, item]));
  const stored = await responsesBy(db, 'id', [...byToken.keys()]);
  for (const { id } of stored) byToken.delete(id);
  return [...byToken.values()];
}

/**
 * The assignment keeps its id, by which the project will know the returned work, and supply its real purpose
 * and turn.
 */
async function storeItemDetails(
  db: Database,
  { token, text, assignment, agreed }: PacketItem,
  responseKey: number,
  person: string,
): Promise<void> {
  if (assignment) {
    await addAssignments(db, [
      {
        id: token,
        response_key: responseKey,
        person_id: person,
        chosen_because: 'random',
        turn: 0,
        ...assignment,
      },
    ]);
  }
  const rubric = agreed && (await currentRubric(db));
  if (rubric) await saveAnchor(db, { responseKey, purpose: 'calibration', rubricId: rubric.id, ...agreed });
  if (text !== null) {
    await addRevisions(db, [
      { id: randomUUID(), response_key: responseKey, created_at: new Date().toISOString(), text },
    ]);
  }
}
