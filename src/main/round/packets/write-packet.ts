import { join, parse } from 'node:path';
import { benchmarksOf } from '../../../core/rating/benchmarks';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { logged } from '../../app/audit';
import { makeCheckpoint } from '../../app/checkpoint';
import type { Context, Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { recordingPath, type Project } from '../../database/project';
import { readSetting } from '../../database/settings';
import { checksumOf } from '../../files/checksum';
import { readLimited } from '../../files/read';
import { newKeyPair, seal } from '../../files/sealed';
import { writeAtomically } from '../../files/write';
import { listPrompts, type Prompt } from '../../responses/sql/prompts';
import { responsesBy } from '../../responses/sql/responses';
import type { ResponseSummary } from '../../responses/sql/summaries';
import { machineView, type MachineView } from '../../responses/views';
import { MAXIMUM_RECORDING_BYTES } from '../../speech/audio/limits';
import { apparentPurpose, mayShowMachine } from '../blindness';
import { calibrationStatusOf } from '../calibration';
import { RATING_RULES, ratingRulesSchema, type RatingRules } from '../setup/rules';
import { assignmentsBy, type Assignment } from '../sql/assignments';
import { currentRubric } from '../sql/rubrics';
import { batchesOf, type PackedResponse } from './batches';
import { PACKET_FILE, type PacketItem, type PacketManifest } from './format';
import { keepPacketKeys, PACKET_KEYS } from './keys';

export interface PacketRequest {
  readonly person: string;
  /** The file to write. */
  readonly out: string;
  /** Null leaves the packet unencrypted. */
  readonly passphrase: string | null;
  /** Audio past this size goes in further files, beside the first. */
  readonly batchMegabytes: number;
}

/**
 * Packs one person's open work, with the rubric, benchmarks and prompts that it needs. Returns how many
 * responses that is.
 */
export async function writePacket(context: Context, request: PacketRequest): Promise<number> {
  const { person, out, batchMegabytes } = request;
  const { project, notify } = context;
  const { db } = project;
  const madeAt = new Date().toISOString();
  const work = await workToPack(context, person);
  const isForRating = work.some(({ purpose }) => purpose !== 'transcription');
  const rubric = isForRating ? await currentRubric(db) : null;
  const benchmarks = await responsesBy(db, 'token', benchmarksOf(rubric));
  const knownKeys = await readSetting(db, PACKET_KEYS);
  const keys = knownKeys ?? (await newKeyPair());
  const role = isForRating ? 'rater' : 'annotator';
  const origin = { recipient: keys.recipient, project: project.name, person, role } as const;
  const heading = { origin, madeAt, rules: await rulesForPacket(db), rubric };

  const paths: string[] = [];
  const unplayable: string[] = [];
  const benchmarkKeys = benchmarks.map(({ key }) => key);
  for await (const batch of batchesOf(context, work, benchmarkKeys, 1e6 * batchMegabytes)) {
    unplayable.push(...unplayableIds(batch));
    const sealed = await sealBatch(context, batch, work, heading, request.passphrase);
    const path = batchPath(out, paths.length + 1);
    const responses = batch.filter(({ assignment }) => assignment).length;
    // The file is written last in the transaction, so that a packet never exists whose return the project could not read.
    await logged(
      context,
      async (db) => {
        await keepPacketKeys(db, keys);
        await writeAtomically(path, sealed, { isPrivate: true });
      },
      () => ({
        sentence: `Made a packet of ${counted(responses, 'response')} for ${person}`,
        details: { person, responses },
      }),
    );
    paths.push(path);
  }

  tellOfPacket(paths, unplayable, notify);
  if (!knownKeys) await makeCheckpoint(project, notify);
  return work.length;
}

/** A packet opens on one screen, so it holds one kind of work. Ratings go first. */
async function workToPack({ project: { db }, notify }: Context, person: string): Promise<Assignment[]> {
  const assignments = await assignmentsBy(db, 'person_id', [person]);
  const open = assignments.filter(({ state }) => state === 'open');
  if (open.length === 0) throw new Refusal(`${person} has no open work. Assign some first.`);

  const { calibration } = await calibrationStatusOf(db, person);
  if (calibration === 'failed') {
    throw new Refusal(`${person} has not passed calibration. Offer it again, or waive it.`);
  }

  const toRate = open.filter(({ purpose }) => purpose !== 'transcription');
  if (toRate.length === 0) return open;
  if (toRate.length < open.length) {
    const leftOut = counted(open.length - toRate.length, 'transcript');
    notify(
      `${person} also has ${leftOut} to correct. Make another packet for that once these ratings are merged.`,
    );
  }
  return toRate;
}

/** `work` is all of the person's, in this batch and the others. */
async function sealBatch(
  context: Context,
  batch: readonly PackedResponse[],
  work: readonly Assignment[],
  heading: Pick<PacketManifest, 'origin' | 'madeAt' | 'rules' | 'rubric'>,
  passphrase: string | null,
): Promise<Uint8Array> {
  const { project } = context;
  const items: PacketItem[] = [];
  for (const { response, assignment, audio } of batch) {
    const showsMachine = assignment !== null && mayShowMachine(heading.rules.visibility, assignment.purpose);
    const machine = showsMachine ? await machineView(context, response) : null;
    items.push(packetItem(response, assignment, audio, machine));
  }
  const tokens = new Set(items.map(({ token }) => token));
  const otherWork = work.map(({ id }) => id).filter((id) => !tokens.has(id));
  const prompts = await promptsOf(project.db, items);
  const manifest: PacketManifest = { ...heading, prompts, items, otherWork };

  const { format, version } = PACKET_FILE;
  const files = [...batch.flatMap(({ audio }) => audio ?? []), ...(await readStimuli(project, prompts))];
  return seal({ format, version, ...manifest }, files, passphrase === null ? null : { passphrase });
}

/** `Kim.earmark-packet`, then `Kim.part-2.earmark-packet` and so on. */
function batchPath(out: string, number: number): string {
  const { dir, name, ext } = parse(out);
  return number === 1 ? out : join(dir, `${name}.part-${number}${ext}`);
}

/** A rater can give a live response a code, but cannot pass a calibration that they cannot hear. */
function unplayableIds(batch: readonly PackedResponse[]): string[] {
  const unplayable = batch.filter(({ response: { recording, corrected }, assignment, audio }) => {
    const isTextOnly = recording === null && corrected !== null;
    return assignment && !audio && !isTextOnly;
  });
  const anchor = unplayable.find(({ assignment }) => assignment?.purpose === 'calibration');
  if (anchor) {
    throw new Refusal(
      `The calibration recording "${anchor.response.id}" cannot be played. Import it again, or choose another.`,
    );
  }
  return unplayable.map(({ response }) => response.id);
}

function tellOfPacket(paths: readonly string[], unplayable: readonly string[], notify: Notify): void {
  if (paths.length > 1) {
    notify(`The packet is in ${paths.length} files, up to ${paths[paths.length - 1]}. Send them all.`);
  }
  if (unplayable.length > 0) {
    notify(
      `${counted(unplayable.length, 'response')} went without a recording that can be played, such as "${unplayable[0]}".`,
    );
  }
}

function packetItem(
  response: ResponseSummary,
  assignment: Assignment | null,
  audio: Uint8Array | undefined,
  machine: MachineView | null,
): PacketItem {
  const purpose = apparentPurpose(assignment?.purpose ?? 'live');
  const needsText = purpose === 'transcription' || !response.recording;
  return {
    token: assignment?.id ?? response.token,
    audio: audio ? checksumOf(audio) : null,
    prompt: response.prompt_id,
    reference: response.reference_text,
    text: needsText ? (response.corrected ?? response.recognized) : null,
    assignment: assignment && { purpose, bundle: assignment.bundle, position: assignment.position },
    agreed: null,
    machine,
  };
}

async function promptsOf(db: Database, items: readonly PacketItem[]): Promise<Prompt[]> {
  const used = new Set(items.map(({ prompt }) => prompt));
  const prompts = await listPrompts(db);
  return prompts.filter(({ id }) => used.has(id));
}

async function readStimuli(project: Project, prompts: readonly Prompt[]): Promise<Uint8Array[]> {
  const stimuli: Uint8Array[] = [];
  for (const { stimulus_file } of prompts) {
    if (!stimulus_file) continue;
    const bytes = await readLimited(recordingPath(project, stimulus_file), MAXIMUM_RECORDING_BYTES);
    stimuli.push(bytes);
  }
  return stimuli;
}

/** Only the rules that bear on the rater's own screen travel. The others take their defaults. */
async function rulesForPacket(db: Database): Promise<RatingRules> {
  const { mustListen, visibility } = await readSetting(db, RATING_RULES);
  return ratingRulesSchema.parse({ mustListen, visibility });
}
