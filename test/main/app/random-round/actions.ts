/**
 * For each handler that writes, how a person might call it at a random moment of a round. An action returns the input
 * and who makes the call. It may be a call that is refused. `after` updates the model once the call has succeeded.
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exported, fileWith, tableWith } from '../../../support/earmark';

export const RATERS = ['A', 'B', 'C'];
export const SPEAKERS = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo', 'Foxtrot'].map(
  (name) => `Secret${name}`,
);
const PROMPTS = ['p', 'q'];

export function responseOf(speaker, prompt) {
  return {
    response_id: `${speaker}-${prompt}`,
    speaker_id: speaker,
    prompt_id: prompt,
    site: speaker < 'SecretD' ? 'north' : 'south',
    transcript: `an answer that only says ${speaker.replace('Secret', 'spoken')}`,
  };
}

const anyId = ({ pick }) => `${pick(SPEAKERS)}-${pick(PROMPTS)}`;

/** Mostly the middle of each scale, so that ratings agree often enough for results to be locked. */
function scoresOn(rubric, { pick }) {
  return Object.fromEntries(rubric.traits.map(({ name }) => [name, pick([2, 3, 3, 3, 5])]));
}

async function anyScores(world) {
  const { rubric } = await world.api.call('setup.get', {});
  return scoresOn(rubric, world);
}

async function anyToken(world) {
  const review = await world.api.call('responses.review', { id: anyId(world) }).catch(() => null);
  return review?.token ?? 'gone';
}

async function nextOf(world, rater) {
  return world.as(rater, () => world.api.call('rate.next', {}).catch(() => ({ task: null })));
}

async function anyTable(world) {
  const { pick } = world;
  const kind = pick(['response', 'speaker', 'weight', 'rating', 'rating', 'rating']);
  if (kind === 'response') return [responseOf(pick(SPEAKERS), pick(PROMPTS))];
  if (kind === 'weight') return [{ prompt_id: pick(PROMPTS), text: 'Why?', weight: pick([1, 2, 3]) }];
  if (kind === 'speaker') {
    return [{ ...responseOf(pick(SPEAKERS), pick(PROMPTS)), site: pick(['north', 'south']) }];
  }
  return [{ response_id: anyId(world), rater_id: pick(RATERS), ...(await anyScores(world)) }];
}

async function anyRubric(world) {
  const { pick } = world;
  const { rubric } = await world.api.call('setup.get', {});
  const [first, ...others] = rubric.traits;
  const change = pick([
    { weight: pick([1, 2, 3]) },
    { name: pick(['fluency', 'flow']) },
    { scale: { min: 1, max: pick([5, 5, 6]), step: 1 } },
  ]);
  return { ...rubric, traits: [{ ...first, ...change }, ...others] };
}

const file = (world, name) => join(world.scratch, name);

/** Has the rater's computer rate what its packet holds. */
async function ratePacket(world) {
  for (let count = 0; count < 4; count++) {
    const { task, rubric } = await world.laptop.call('rate.next', {}).catch(() => ({ task: null }));
    if (!task) return;
    const form = { scores: scoresOn(rubric, world), comment: 'Secret remark' };
    await world.laptop.call('rate.submit', { bundle: task.bundle, form });
  }
}

export const ACTIONS = {
  'import.run': async (world) => ({ input: { paths: [tableWith(await anyTable(world))] } }),
  'responses.rate': async (world) => ({
    input: {
      id: anyId(world),
      purpose: world.pick(['live', 'adjudication']),
      form: { scores: await anyScores(world) },
    },
  }),
  'responses.setChannel': (world) => ({ input: { id: anyId(world), channel: world.pick([0, null]) } }),
  'responses.split': async (world) => ({
    input: { token: await anyToken(world), parts: [{ prompt: 'part', span: { start: 0, end: 1 } }] },
  }),

  'rate.next': ({ pick }) => ({ as: pick(RATERS), input: {} }),
  'rate.draft': async (world) => {
    const as = world.pick(RATERS);
    const { task } = await nextOf(world, as);
    return { as, input: { token: task?.parts[0].token ?? 'none', form: { scores: {} } } };
  },
  'rate.submit': async (world) => {
    const as = world.pick(RATERS);
    const { task, rubric, recent = [] } = await nextOf(world, as);
    const bundle = world.pick([task, task, recent[0]])?.bundle ?? 'none';
    const comment = `Secret remark ${world.step}`;
    const form = { scores: rubric ? scoresOn(rubric, world) : {}, comment };
    return { as, input: { bundle, form }, after: () => world.comments.add(comment) };
  },

  'setup.saveRubric': async (world) => ({ input: await anyRubric(world) }),
  'setup.savePrompt': ({ pick }) => ({ input: { id: pick(PROMPTS), weight: pick([0, 1, 4]) } }),
  'setup.savePerson': ({ pick }) => ({
    input: { id: pick(RATERS), keptFrom: pick([[], [], [['site', 'north']]]) },
  }),
  'setup.removePerson': ({ pick }) => ({ input: { id: pick(['T', 'D']) } }),
  'setup.saveRules': ({ pick }) => ({
    input: pick([
      { gap: pick([0, 1, 4]) },
      { cutScores: [{ level: 'Pass', from: pick([2, 3, 4, 99]) }] },
      { machine: pick(['unused', 'share', 'check']) },
      { codedResponses: 'leave-out', beyondGap: 'third-rater' },
    ]),
  }),
  'setup.setAnchor': async (world) => ({
    input: {
      id: anyId(world),
      purpose: world.pick(['check', 'benchmark', 'calibration', 'none', 'none']),
      scores: await anyScores(world),
    },
  }),
  'setup.apply': ({ pick }) => ({ input: { raters: ['D'], rules: { gap: pick([2, -1]) } } }),
  'setup.carryOver': (world) => ({ input: { from: world.earlierProject } }),

  'round.assign': ({ pick }) => ({
    input: { ratings: pick([1, 2, 2, 9]), raters: RATERS, bySpeaker: pick([false, true]) },
  }),
  'round.assignTargeted': () => ({ input: { share: 0.5 } }),
  'round.assignThirds': () => ({ input: {} }),
  'round.assignBackReading': () => ({ input: { leader: 'lead', share: 0.2 } }),
  'round.reassign': ({ pick }) => ({ input: { from: pick(RATERS) } }),
  'round.withdraw': ({ pick }) => ({
    input: pick([{ person: pick(RATERS) }, { person: 'lead' }, { vacantOnly: true }]),
  }),
  'round.recalibrate': ({ pick }) => ({ input: { rater: pick(RATERS) } }),
  'round.waive': ({ pick }) => ({ input: { rater: pick(RATERS) } }),

  'results.lock': async (world) => {
    if (world.pick([true, true, false])) await settleEverything(world);
    return { input: {} };
  },
  'results.appeal': async (world) => {
    const id = anyId(world);
    const review = await world.api.call('responses.review', { id }).catch(() => null);
    const scores = review ? scoresOn(review.result.rubric, world) : {};
    return { input: { id, scores, reason: 'Heard again' }, appealed: review?.speaker };
  },

  'packets.write': (world) => ({ input: { person: 'A', out: file(world, 'packet'), passphrase: null } }),
  'packets.open': (world) => ({
    on: world.laptop,
    input: { path: file(world, 'packet'), passphrase: null, parent: world.scratch },
  }),
  'packets.return': async (world) => {
    await ratePacket(world);
    return { on: world.laptop, input: { out: file(world, 'return') } };
  },
  'packets.discard': (world) => ({ on: world.laptop, input: {} }),
  'packets.merge': (world) => ({ input: { paths: [file(world, 'return')] } }),

  'transcripts.draft': async (world) => ({ input: { token: await anyToken(world), text: 'half a' } }),
  'transcripts.save': async (world) => ({
    input: {
      token: await anyToken(world),
      parent: null,
      isFinished: world.step % 2 === 0,
      text: `a corrected answer ${'again '.repeat(world.step % 7)}`,
    },
  }),
  'transcripts.analyze': async (world) => ({ input: { token: await anyToken(world) } }),
  async 'transcripts.signOff'(world) {
    const token = await anyToken(world);
    const opened = await world.api.call('transcripts.open', { token }).catch(() => null);
    return { input: { token, revision: opened?.parent ?? 'none' } };
  },
  'dictionary.save': ({ pick }) => ({
    input: { word: 'answer', pronunciation: pick(['AE1 N S ER0', 'QQ']) },
  }),

  'analysis.run': ({ pick }) => ({ input: { beam: pick([2, 4]) } }),
  'analysis.merge': async (world) => {
    const out = file(world, 'shard');
    if (!existsSync(out)) await world.api.call('analysis.shard', { index: 1, count: 1, out });
    return { input: { paths: [out] } };
  },
  'scoring.train': (world) => ({ input: { out: file(world, 'trained') } }),
  'scoring.score': (world) => ({ input: world.pick([{ path: world.model }, { path: world.model }, {}]) }),
  'scoring.importList': () => ({ input: { path: fileWith('words.csv', 'word,count\nanswer,3\nonly,2\n') } }),
  'adaptation.run': (world) => ({ input: { method: 'supervised', out: file(world, 'adaptation') } }),
  'adaptation.queue': () => ({ input: { annotator: 'T', count: 1 } }),
  'passages.compare': () => ({ input: {} }),
  'passages.select': () => ({ input: {} }),

  'maintenance.backUp': () => ({ input: {} }),
  'maintenance.restore': async (world) => {
    const name = world.pick([...(await world.api.call('maintenance.backups', {})), 'none']);
    return { input: { folder: world.folder, name }, restores: true };
  },
  'maintenance.deleteSpeaker': (world) => {
    const speaker = world.pick(SPEAKERS.slice(-2));
    return { input: { speaker }, after: () => world.deleted.add(speaker) };
  },
  'maintenance.removeResponses': (world) => ({ input: { ids: [anyId(world)] } }),

  'project.demo': (world) => ({ input: { folder: world.folder } }),
  'session.signIn': () => ({ input: { id: 'lead' } }),
  'session.setPassphrase': () => ({ input: { passphrase: '' } }),
  'session.issueAccessCode': ({ pick }) => ({ input: { id: pick([...RATERS, 'lead']) } }),
};

/** Does what a coordinator would on the last day, so that a lock has a fair chance. */
async function settleEverything(world) {
  const { api } = world;
  await api.call('round.withdraw', {}).catch(() => undefined);
  const results = await exported(api, 'results');
  for (const { response_id: id } of results.filter(({ status }) => status !== 'final')) {
    await api.call('responses.rate', {
      id,
      purpose: 'adjudication',
      form: { scores: await anyScores(world) },
    });
  }
}
