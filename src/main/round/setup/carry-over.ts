/** Starts a sitting from an earlier one's prompts, rubric, rules, people, dictionary, benchmarks and anchors. */
import type { z } from 'zod';
import { randomUUID } from 'node:crypto';
import { benchmarksOf } from '../../../core/rating/benchmarks';
import { Refusal } from '../../../core/refusal';
import { DICTIONARY } from '../../analysis/settings';
import type { Context, Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { openProject, recordingPath, type Project } from '../../database/project';
import { readSetting, writeSetting } from '../../database/settings';
import { readLimited } from '../../files/read';
import { readDeletions } from '../../responses/sql/deletion-markers';
import { listPrompts, type Prompt } from '../../responses/sql/prompts';
import { addResponses, responsesBy, type Response } from '../../responses/sql/responses';
import { summariesByKey } from '../../responses/sql/summaries';
import { withStagedRecordings, type StageRecording } from '../../responses/staging';
import { MAXIMUM_RECORDING_BYTES } from '../../speech/audio/limits';
import { addRevisions } from '../../transcripts/sql/revisions';
import { listAnchors } from '../anchors';
import type { WarnOfLoss } from '../change';
import { saveAnchor, type Anchor } from '../sql/anchors';
import { hasRatingBegun } from '../sql/assignments';
import { listPeople, savePerson, type Person } from '../sql/people';
import { currentRubric, type RubricVersion } from '../sql/rubrics';
import { changePrompts } from './prompts';
import { reviseRubric } from './rubric-history';
import { RATING_RULES, type RatingRules } from './rules';

interface CarriedSetup {
  readonly prompts: readonly Prompt[];
  readonly people: readonly Person[];
  readonly rubric: RubricVersion | null;
  readonly rules: RatingRules;
  readonly dictionary: z.output<typeof DICTIONARY.schema>;
  readonly anchors: readonly Anchor[];
  /** The responses that are benchmarks or anchors. */
  readonly exemplars: readonly Response[];
  /** The transcripts of those that have no recording, by their keys. */
  readonly texts: ReadonlyMap<number, string>;
}

/** So many characters of its token tell one sample from another. */
const SAMPLE_NAME_LENGTH = 8;

export type WriteSetup = (db: Database, warn: WarnOfLoss) => Promise<void>;

/** Reads the earlier project and copies its media. `use` then writes the set-up, through `changeRound`. */
export async function withEarlierSetup(
  { project, notify }: Context,
  earlierFolder: string,
  use: (write: WriteSetup, name: string) => Promise<void>,
): Promise<void> {
  const earlier = await openProject(earlierFolder);
  try {
    if (earlier.folder === project.folder) {
      throw new Refusal('Choose another project to take the set-up from.');
    }
    const setup = await readSetup(earlier.db);
    await refuseDeletedExemplars(project.db, setup, earlier.name);
    await withStagedRecordings(project, async (stage) => {
      await copyMedia(setup, earlier, stage);
      await use((db, warn) => writeSetup(db, setup, warn, notify), earlier.name);
    });
  } finally {
    await earlier.db.destroy();
  }
}

async function readSetup(db: Database): Promise<CarriedSetup> {
  const rubric = await currentRubric(db);
  const anchors = await listAnchors(db);
  const anchorKeys = anchors.map(({ responseKey }) => responseKey);
  const benchmarkResponses = await responsesBy(db, 'token', benchmarksOf(rubric));
  const anchorResponses = await responsesBy(db, 'key', anchorKeys);
  const exemplars = new Map(
    [...benchmarkResponses, ...anchorResponses].map((response) => [response.key, response]),
  );
  const summaries = await summariesByKey(db, [...exemplars.keys()]);
  const texts = [...summaries.values()].flatMap(({ key, recording, corrected }) =>
    recording === null && corrected !== null ? [[key, corrected] as const] : [],
  );
  return {
    prompts: await listPrompts(db),
    people: await listPeople(db),
    rubric,
    rules: await readSetting(db, RATING_RULES),
    dictionary: await readSetting(db, DICTIONARY),
    anchors,
    exemplars: [...exemplars.values()],
    texts: new Map(texts),
  };
}

async function refuseDeletedExemplars(
  db: Database,
  { exemplars }: CarriedSetup,
  source: string,
): Promise<void> {
  const deletions = await readDeletions(db);
  const deleted = exemplars.find(
    ({ token, recording }) =>
      deletions.tokens.has(token) || (recording !== null && deletions.recordingFor(recording) !== recording),
  );
  if (deleted) {
    throw new Refusal(
      `"${deleted.id}" of ${source} holds a speaker who was deleted from this project. Delete them there too.`,
    );
  }
}

async function copyMedia(
  { exemplars, prompts }: CarriedSetup,
  from: Project,
  stage: StageRecording,
): Promise<void> {
  const recordings = exemplars.flatMap(({ recording }) => recording ?? []);
  const stimuli = prompts.flatMap(({ stimulus_file }) => stimulus_file ?? []);
  for (const hash of [...recordings, ...stimuli]) {
    const bytes = await readLimited(recordingPath(from, hash), MAXIMUM_RECORDING_BYTES);
    await stage(bytes);
  }
}

async function writeSetup(
  db: Database,
  setup: CarriedSetup,
  warn: WarnOfLoss,
  notify: Notify,
): Promise<void> {
  if (await hasRatingBegun(db)) {
    warn("Rating has begun here, and this would replace the round's rubric, rules, cut scores and prompts.");
  }
  await changePrompts(db, setup.prompts, notify);
  await writePeople(db, setup.people);
  await writeSetting(db, RATING_RULES, setup.rules);
  const ownDictionary = await readSetting(db, DICTIONARY);
  await writeSetting(db, DICTIONARY, { ...setup.dictionary, ...ownDictionary });
  if (!setup.rubric) return;

  // The ids of traits hold within one project. Here, they are known by their names.
  const traits = setup.rubric.traits.map(({ id, ...trait }) => trait);
  const rubric = await reviseRubric(db, setup.rubric.name, { ...setup.rubric, traits });
  for (const exemplar of setup.exemplars) {
    const responseKey = await ensureSample(db, exemplar, setup.texts.get(exemplar.key));
    const anchor = setup.anchors.find((other) => other.responseKey === exemplar.key);
    if (anchor) await saveAnchor(db, { ...anchor, responseKey, rubricId: rubric.id });
  }
}

/** Whoever is here already keeps their role, and stays kept from whom they were. */
async function writePeople(db: Database, people: readonly Person[]): Promise<void> {
  const present = await listPeople(db);
  for (const person of people) {
    if (!present.some(({ id }) => id === person.id)) await savePerson(db, person);
  }
}

/**
 * Returns the key of an exemplar's copy, which is nobody's result and has neither the candidate's id nor their groups.
 * It keeps its token, since that is how the rubric names a benchmark.
 */
async function ensureSample(db: Database, exemplar: Response, text?: string): Promise<number> {
  const { token, recording, channel, span_start, span_end, prompt_id, reference_text } = exemplar;
  const [existing] = await responsesBy(db, 'token', [token]);
  if (existing) return existing.key;

  const id = `Sample ${token.slice(0, SAMPLE_NAME_LENGTH)}`;
  const keys = await addResponses(db, [
    { id, use: 'sample', token, recording, channel, span_start, span_end, prompt_id, reference_text },
  ]);
  const key = Number(keys.get(id));
  if (text !== undefined) {
    await addRevisions(db, [
      { id: randomUUID(), response_key: key, created_at: new Date().toISOString(), text },
    ]);
  }
  return key;
}
