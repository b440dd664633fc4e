import { randomInt, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { groupBy } from '../../../core/collections';
import { seededRandom, shuffled } from '../../../core/random';
import {
  allot,
  mayRate,
  withChecks,
  type Allotment,
  type Rater,
  type Task,
} from '../../../core/rating/assignment';
import type { Choice, Purpose } from '../../../core/rating/rubric';
import { Refusal } from '../../../core/refusal';
import {
  addAssignments,
  assignmentsBy,
  lastPosition,
  listAnchors,
  setState,
  workloads,
  type NewAssignment,
} from '../../store/assignments';
import type { Database } from '../../store/database';
import { listPeople } from '../../store/people';
import { currentRubric, liveRatings, type LiveRating } from '../../store/ratings';
import { checksumOf } from '../../store/recordings';
import { groupsOf, responseOutlines } from '../../store/responses';
import { readSetting } from '../../store/settings';
import { rubricScores } from '../rubric-scores';
import { RULES } from './rules';

export const planSchema = z.object({
  /** Without it, every rater. */
  raters: z.array(z.string()).optional(),
  ratings: z.int().min(1).max(10).default(2),
  /** The share of responses, drawn at random, that get one rating more. */
  extraShare: z.number().min(0).max(1).default(0),
  bySpeaker: z.boolean().default(false),
});

interface Work extends Task {
  readonly keys: readonly number[];
  readonly ratings: readonly LiveRating[];
  readonly because?: Choice;
}

const newRandom = (): ReturnType<typeof seededRandom> => seededRandom(randomInt(2 ** 31));

async function ratersAmong(db: Database, ids: readonly string[] | undefined): Promise<Rater[]> {
  const [people, loads] = [await listPeople(db), await workloads(db)];
  const stranger = ids?.find((id) => !people.some((person) => person.id === id));
  if (stranger !== undefined) throw new Refusal(`There is nobody named "${stranger}" in the project.`);
  const raters = people.filter(({ id, role }) => (ids ? ids.includes(id) : role === 'rater'));
  if (raters.length === 0) throw new Refusal('Add some raters first.');
  if (!(await currentRubric(db))) throw new Refusal('Set a rubric first.');
  const loadOf = (id: string): number =>
    loads
      .filter(({ person_id, purpose, state }) => person_id === id && purpose === 'live' && state === 'open')
      .reduce((total, { count }) => total + count, 0);
  return raters.map(({ id, keptFrom }) => ({ id, keptFrom, load: loadOf(id) }));
}

/** Every candidate's response that is not an anchor or a benchmark, with whoever has it. Nothing more is wanted yet. */
async function currentWork(db: Database, bySpeaker: boolean): Promise<Work[]> {
  const anchored = new Set((await listAnchors(db)).map(({ responseKey }) => responseKey));
  const responses = (await responseOutlines(db)).filter(
    ({ key, use }) => use === 'candidate' && !anchored.has(key),
  );
  const assignments = groupBy(
    await assignmentsBy(
      db,
      'response_key',
      responses.map(({ key }) => key),
    ),
    ({ response_key }) => response_key,
  );
  const ratings = groupBy(await liveRatings(db), ({ response_key }) => response_key);
  const bundleOf = ({ key, speaker_id }: (typeof responses)[number]): string | number =>
    (bySpeaker && speaker_id) ||
    (assignments.get(key)?.find(({ purpose }) => purpose === 'live')?.bundle ?? key);
  return [...groupBy(responses, bundleOf).values()].map((own) => {
    const given = own
      .flatMap(({ key }) => assignments.get(key) ?? [])
      .filter(({ purpose }) => purpose !== 'transcription');
    const rated = own.flatMap(({ key }) => ratings.get(key) ?? []);
    const live = given.filter(({ purpose, state }) => purpose === 'live' && state !== 'withdrawn');
    return {
      keys: own.map(({ key }) => key),
      ratings: rated,
      wanted: 0,
      speaker: own[0].speaker_id ?? own[0].id,
      groups: { ...groupsOf(own[0]), speaker_id: own[0].speaker_id ?? '' },
      raters: [
        ...new Set([...rated.map(({ rater_id }) => rater_id), ...live.map(({ person_id }) => person_id)]),
      ],
      barred: given.map(({ person_id }) => person_id),
    };
  });
}

/** Puts the work in each rater's queue, with calibration before it and checks hidden in it. Returns how many ratings were asked for. */
async function give(
  db: Database,
  allotments: readonly Allotment<Work>[],
  purpose: Purpose = 'live',
): Promise<number> {
  const [anchors, { checkRate }, random] = [await listAnchors(db), await readSetting(db, RULES), newRandom()];
  const had = await assignmentsBy(
    db,
    'response_key',
    anchors.map(({ responseKey }) => responseKey),
  );
  const rows: NewAssignment[] = [];
  let position = await lastPosition(db);
  for (const [rater, own] of groupBy(allotments, (allotment) => allotment.rater)) {
    const fresh =
      purpose !== 'live'
        ? []
        : anchors.filter(
            ({ responseKey }) =>
              !had.some(({ person_id, response_key }) => person_id === rater && response_key === responseKey),
          );
    const ofPurpose = (
      wanted: Purpose,
    ): { keys: number[]; purpose: Purpose; turn: number; because: Choice }[] =>
      fresh
        .filter((anchor) => anchor.purpose === wanted)
        .map(({ responseKey }) => ({ keys: [responseKey], purpose: wanted, turn: 0, because: 'random' }));
    const work = own.map(({ task, turn }) => ({
      keys: task.keys,
      purpose,
      turn,
      because: task.because ?? 'random',
    }));
    for (const item of [
      ...ofPurpose('calibration'),
      ...withChecks(work, ofPurpose('check'), checkRate, random),
    ]) {
      const shared = {
        person_id: rater,
        purpose: item.purpose,
        chosen_because: item.because,
        turn: item.turn,
        bundle: randomUUID(),
        position: item.purpose === 'calibration' ? 0 : ++position,
      };
      for (const key of item.keys) rows.push({ id: randomUUID(), response_key: key, ...shared });
    }
  }
  await addAssignments(db, rows);
  return allotments.length;
}

/** Asks for the ratings that the plan wants and that are neither given nor assigned. */
export async function assignByPlan(
  db: Database,
  { raters, ratings, extraShare, bySpeaker }: z.output<typeof planSchema>,
): Promise<number> {
  // The share is drawn by a hash, so that running the plan again draws the same responses.
  const work = (await currentWork(db, bySpeaker))
    .map((task) => ({ task, lot: extraShare > 0 ? checksumOf(`${task.speaker} ${task.keys[0]}`) : '' }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1));
  const tasks = work.map(({ task }, order) => ({
    ...task,
    wanted: ratings + Number(order < Math.round(extraShare * work.length)),
  }));
  return give(db, allot(tasks, await ratersAmong(db, raters), newRandom()));
}

/** Second ratings for the share of once-rated responses on which the machine is least sure, or furthest from the rater. */
export async function assignTargeted(db: Database, share: number): Promise<number> {
  const once = (await currentWork(db, false)).filter(
    ({ raters, ratings }) => raters.length === 1 && ratings.length > 0,
  );
  const scores = groupBy(
    await rubricScores(
      db,
      once.map(({ keys }) => keys[0]),
    ),
    ({ response_key }) => response_key,
  );
  const doubts = once.flatMap((task) => {
    const own = (scores.get(task.keys[0]) ?? []).filter(({ trait }) => trait in task.ratings[0].scores);
    if (own.length === 0) return [];
    const beyond = Math.max(
      ...own.map(({ trait, low, high }) =>
        Math.max(low - task.ratings[0].scores[trait], task.ratings[0].scores[trait] - high),
      ),
    );
    const width = Math.max(...own.map(({ low, high, flags }) => (high - low) * (flags ? 2 : 1)));
    return [
      {
        ...task,
        wanted: 2,
        because: (beyond > 0 ? 'machine-disagrees' : 'machine-unsure') as Choice,
        beyond: Math.max(0, beyond),
        width,
      },
    ];
  });
  if (once.length > 0 && doubts.length === 0)
    throw new Refusal(
      "No machine scores are on the rubric's traits and scales. Train a model on this project's ratings, and score with it.",
    );
  doubts.sort((a, b) => b.beyond - a.beyond || b.width - a.width);
  return give(
    db,
    allot(doubts.slice(0, Math.round(share * once.length)), await ratersAmong(db, undefined), newRandom()),
  );
}

/** One more rating for each of these responses, where any rater is left who may give it. */
export async function assignThird(db: Database, keys: ReadonlySet<number>): Promise<number> {
  const raters = await ratersAmong(db, undefined);
  const tasks = (await currentWork(db, false)).filter(
    (task) => task.keys.some((key) => keys.has(key)) && raters.some((rater) => mayRate(rater, task)),
  );
  return give(
    db,
    allot(
      tasks.map((task) => ({ ...task, wanted: task.raters.length + 1, because: 'discrepancy' as const })),
      raters,
      newRandom(),
    ),
  );
}

/** A leader rates a random sample of each rater's work again. */
export async function assignBackReading(db: Database, leader: string, share: number): Promise<number> {
  const rated = (await currentWork(db, false)).filter(
    (task) => task.ratings.length > 0 && mayRate({ id: leader, keptFrom: [] }, task),
  );
  const sample = [...groupBy(rated, ({ raters }) => raters[0]).values()].flatMap((own) =>
    shuffled(own, newRandom()).slice(0, Math.ceil(share * own.length)),
  );
  return give(
    db,
    sample.map((task) => ({ task: { ...task, because: 'staff' }, rater: leader, turn: task.raters.length })),
    'back-reading',
  );
}

/** Hands a rater's open live work to the others. */
export async function reassign(
  db: Database,
  from: string,
  to: readonly string[] | undefined,
): Promise<number> {
  const open = (await assignmentsBy(db, 'person_id', [from])).filter(
    ({ state, purpose }) => state === 'open' && purpose !== 'transcription',
  );
  const live = new Map(
    open
      .filter(({ purpose }) => purpose === 'live')
      .map((assignment) => [assignment.response_key, assignment]),
  );
  await setState(
    db,
    open.map(({ id }) => id),
    'withdrawn',
  );
  const tasks = (await currentWork(db, false)).flatMap((task) =>
    live.has(task.keys[0])
      ? [{ ...task, wanted: task.raters.length + 1, because: live.get(task.keys[0])?.chosen_because }]
      : [],
  );
  const allotments = allot(
    tasks,
    (await ratersAmong(db, to)).filter(({ id }) => id !== from),
    newRandom(),
  );
  return give(
    db,
    allotments.map((allotment) => ({ ...allotment, turn: Number(live.get(allotment.task.keys[0])?.turn) })),
  );
}

/** Offers the calibration set again. The latest rating of each response then counts. */
export async function recalibrate(db: Database, rater: string): Promise<void> {
  const open = (await assignmentsBy(db, 'person_id', [rater])).filter(
    ({ purpose, state }) => purpose === 'calibration' && state === 'open',
  );
  const anchors = (await listAnchors(db)).filter(
    ({ purpose, responseKey }) =>
      purpose === 'calibration' && !open.some(({ response_key }) => response_key === responseKey),
  );
  const shared = {
    person_id: rater,
    purpose: 'calibration',
    chosen_because: 'staff',
    turn: 0,
    position: 0,
  } as const;
  await addAssignments(
    db,
    anchors.map(({ responseKey }) => ({
      id: randomUUID(),
      bundle: randomUUID(),
      response_key: responseKey,
      ...shared,
    })),
  );
}

/** Assigns the first `count` of these responses that no annotator has yet. */
export async function assignTranscription(
  db: Database,
  annotator: string,
  keys: readonly number[],
  count: number,
): Promise<number> {
  const taken = new Set(
    (await assignmentsBy(db, 'response_key', keys))
      .filter(({ purpose, state }) => purpose === 'transcription' && state === 'open')
      .map(({ response_key }) => response_key),
  );
  const [free, position] = [keys.filter((key) => !taken.has(key)).slice(0, count), await lastPosition(db)];
  const shared = {
    person_id: annotator,
    purpose: 'transcription',
    chosen_because: 'staff',
    turn: 0,
  } as const;
  await addAssignments(
    db,
    free.map((key, order) => ({
      id: randomUUID(),
      bundle: randomUUID(),
      response_key: key,
      position: position + 1 + order,
      ...shared,
    })),
  );
  return free.length;
}
