import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { exported, fileWith, scratchFolder } from '../../support/earmark';
import {
  manifestFor,
  openPacket,
  scratchPath,
  sendBack,
  sendPacket,
  writePacket,
} from '../../support/packets';
import { callAs, noticesOf, progressOf, rateAll, rateAs, roundWith } from '../../support/round';

test('a packet is encrypted, names nobody, and hides its checks', async () => {
  const { api } = await roundWith(3, ['A'], true);
  await api.call('setup.saveRules', { checkRate: 0.5 });
  await api.call('setup.setAnchor', { id: 'secret-id-0', purpose: 'check', scores: { overall: 2 } });
  await api.call('round.assign', { ratings: 1 });

  const sealed = await writePacket(api, 'A', 'a long passphrase');
  expect(readFileSync(sealed).includes('OggS')).toBe(false);
  await expect(openPacket(sealed, 'another passphrase')).rejects.toThrow(/passphrase is wrong/);
  const rater = await openPacket(sealed, 'a long passphrase');
  expect(await rateAll(rater, () => 2)).toHaveLength(3);

  const manifest = await manifestFor(api, 'A');
  expect(JSON.stringify(manifest)).not.toMatch(/secret|"check"/);
  expect(manifest.items).toMatchObject(Array(3).fill({ assignment: { purpose: 'live' }, agreed: null }));
});

test('large work comes in batches of compressed audio, which open in any order and any number of times', async () => {
  const { api } = await roundWith(3, ['A'], true);
  await api.call('round.assign', { ratings: 1 });
  const folder = scratchFolder();
  const request = {
    person: 'A',
    out: join(folder, 'A.earmark-packet'),
    passphrase: null,
    batchMegabytes: 0.01,
  };
  expect(await noticesOf(api, 'packets.write', request)).toContain('is in 3 files');

  const [first, second, third] = ['A', 'A.part-2', 'A.part-3'].map((name) =>
    join(folder, `${name}.earmark-packet`),
  );
  expect(readFileSync(first).includes('OpusHead')).toBe(true);
  const parent = scratchFolder();
  const rater = await openPacket(third, null, parent);
  const open = (path) => noticesOf(rater, 'packets.open', { path, passphrase: null, parent });
  expect(await open(first)).toContain('1 more response');
  expect(await rateAll(rater, () => 3, 1)).toHaveLength(1);
  expect(await open(second)).toBe('');
  await open(first);
  expect(await rateAll(rater, () => 3)).toHaveLength(2);
  expect(await api.call('packets.merge', { paths: [await sendBack(rater)] })).toMatchObject({ ratings: 3 });
});

test("a later packet adds to the one that is open, and loses none of the rater's work", async () => {
  const { api } = await roundWith(4, ['A', 'B']);
  await api.call('round.assign', { ratings: 1 });
  const parent = scratchFolder();
  const firstPacket = await writePacket(api, 'A');
  const rater = await openPacket(firstPacket, null, parent);
  await rateAll(rater, () => 3, 1);

  await api.call('round.reassign', { from: 'B' });
  const secondPacket = await writePacket(api, 'A');
  await rater.call('packets.open', { path: secondPacket, passphrase: null, parent });
  expect(await rateAll(rater, () => 3)).toHaveLength(3);

  const returned = await sendBack(rater);
  expect(await api.call('packets.merge', { paths: [returned] })).toMatchObject({ ratings: 4 });
  await expect(writePacket(api, 'A')).rejects.toThrow(/no open work/);
});

test('returns merge to the same result in any order and any number of times, and the latest rating of each rater counts', async () => {
  const { api, folder } = await roundWith(4, ['A', 'B']);
  await api.call('round.assign', {});
  const packetForA = await writePacket(api, 'A');
  const a = await openPacket(packetForA);
  const aElsewhere = await openPacket(packetForA);
  const b = await sendPacket(api, 'B');

  const [{ bundle }] = await rateAll(a, () => 2, 2);
  const returns = [await sendBack(a)];
  await a.call('rate.submit', { bundle, form: { scores: { overall: 3 } } });
  await rateAll(a, () => 3);
  await rateAll(aElsewhere, () => 4, 1);
  await rateAll(b, () => 3);
  for (const rater of [a, aElsewhere, b]) returns.push(await sendBack(rater));
  await api.call('project.close', {});

  const outcomes = new Set();
  const mergeIntoCopy = async (order, repeats) => {
    const copy = scratchPath();
    cpSync(folder, copy, { recursive: true });
    await api.call('project.open', { folder: copy });
    for (const path of [...order, ...repeats]) await api.call('packets.merge', { paths: [path] });
    const ratings = await exported(api, 'ratings');
    expect(await exported(api, 'all-ratings')).toHaveLength(10);
    const results = await exported(api, 'results');
    outcomes.add(JSON.stringify({ ratings, results }));
  };
  const orders = fc.shuffledSubarray(returns, { minLength: 4 });
  await fc.assert(fc.asyncProperty(orders, fc.subarray(returns), mergeIntoCopy), { seed: 1, numRuns: 12 });

  const { disputed } = await api.call('results.overview', {});
  expect(outcomes.size).toBe(1);
  expect(await exported(api, 'ratings')).toHaveLength(8);
  expect(disputed).toEqual([]);
});

test('a return is refused by another project, and restores no deleted speaker', async () => {
  const { api } = await roundWith(2, ['A']);
  const { api: other } = await roundWith(2, ['A']);
  for (const project of [api, other]) await project.call('round.assign', { ratings: 1 });
  await writePacket(other, 'A');
  const rater = await sendPacket(api, 'A');
  await rateAll(rater, () => 3);
  const paths = [await sendBack(rater)];
  await expect(other.call('packets.merge', { paths })).rejects.toThrow(/another project/);

  await api.call('maintenance.deleteSpeaker', { speaker: 'secret-speaker-0', confirmed: true });
  expect(await api.call('packets.merge', { paths })).toEqual({ ratings: 1, revisions: 0, dropped: 1 });
});

test("an annotator's packet brings back a transcript", async () => {
  const { api } = await roundWith(1, [], true);
  await api.call('adaptation.queue', { annotator: 'T', count: 5 });
  const annotator = await sendPacket(api, 'T');
  const [{ token }] = await annotator.call('transcripts.queue', {});
  const begun = await annotator.call('transcripts.save', {
    token,
    parent: null,
    text: 'I often',
    isFinished: false,
  });
  await api.call('packets.merge', { paths: [await sendBack(annotator)] });
  expect(await progressOf(api, 'T')).toMatchObject({ done: 0, open: 1 });

  const edit = { token, parent: begun.id, text: 'I often visit' };
  await annotator.call('transcripts.draft', edit);
  await expect(annotator.call('packets.discard', {})).rejects.toThrow(/changes that you have not saved/);
  await annotator.call('transcripts.save', edit);
  const returned = await sendBack(annotator);
  await api.call('packets.merge', { paths: [returned] });

  expect(await exported(api, 'transcripts')).toMatchObject([{ corrected: 'I often visit' }]);
  expect(await progressOf(api, 'T')).toMatchObject({ done: 1, open: 0 });
});

test("a returned transcript that a colleague's keeps out of force is named, and finishing must be sent back too", async () => {
  const { api } = await roundWith(1, [], true);
  await api.call('adaptation.queue', { annotator: 'T', count: 1 });
  const annotator = await sendPacket(api, 'T');
  const [{ token }] = await annotator.call('transcripts.queue', {});
  const { id } = await annotator.call('transcripts.save', {
    token,
    parent: null,
    text: 'theirs',
    isFinished: false,
  });
  await sendBack(annotator);
  await annotator.call('transcripts.save', { token, parent: id, text: 'theirs', isFinished: true });
  await expect(annotator.call('packets.discard', {})).rejects.toThrow(/not been sent back/);

  const review = await api.call('responses.review', { id: 'secret-id-0' });
  await api.call('transcripts.save', { token: review.token, parent: null, text: 'ours' });
  const notices = await noticesOf(api, 'packets.merge', { paths: [await sendBack(annotator)] });
  expect(notices).toContain('Someone else has also corrected secret-id-0');
  expect(await exported(api, 'transcripts')).toMatchObject([{ corrected: 'ours' }]);
});

test('someone with both kinds of work gets their ratings first, and staff are told', async () => {
  const { api } = await roundWith(2, [], true);
  await api.call('round.assign', { ratings: 1, raters: ['lead'] });
  await api.call('adaptation.queue', { annotator: 'lead', count: 1 });
  const out = scratchPath('both.earmark-packet');
  expect(await noticesOf(api, 'packets.write', { person: 'lead', out, passphrase: null })).toContain(
    'lead also has 1 transcript to correct',
  );
  const { items } = await manifestFor(api, 'lead');
  expect(items.map(({ assignment }) => assignment.purpose)).toEqual(['live', 'live']);
});

test('a packet cannot name a path', async () => {
  const { api } = await roundWith(1, ['A'], true);
  await api.call('round.assign', { ratings: 1 });
  const manifest = await manifestFor(api, 'A');
  manifest.items[0].audio = '../../outside';
  const entries = {
    'manifest.json': Buffer.from(JSON.stringify(manifest)),
    '../../outside': Buffer.from('x'),
  };

  await expect(openPacket(fileWith('forged', zipSync(entries)))).rejects.toThrow(/damaged at items.0.audio/);
  await expect(openPacket(fileWith('other', 'just text'))).rejects.toThrow(/not an Earmark packet/);
});

test('an opened packet can be deleted only once its work is in a return, and a project never', async () => {
  const { api } = await roundWith(2, ['A'], true);
  await api.call('round.assign', { ratings: 1 });
  const rater = await sendPacket(api, 'A');
  const { folder } = await rater.call('session.state', {});
  await rateAll(rater, () => 3, 1);
  await sendBack(rater);
  await rateAll(rater, () => 3);
  await expect(rater.call('packets.discard', {})).rejects.toThrow(/not been sent back/);

  const returned = await sendBack(rater, join(folder, 'saved here'));
  await rater.call('packets.discard', {});
  expect(readdirSync(folder)).toEqual(['saved here']);
  await expect(api.call('packets.discard', {})).rejects.toThrow(/not an opened packet/);
  expect(await api.call('packets.merge', { paths: [returned] })).toMatchObject({ ratings: 2 });
});

test('work that was handed on is kept when it comes back, but does not count, and the coordinator is told', async () => {
  const { api } = await roundWith(1, ['A', 'B']);
  await api.call('round.assign', { ratings: 1, raters: ['A'] });
  const rater = await sendPacket(api, 'A');
  await api.call('round.reassign', { from: 'A' });
  await rateAll(rater, () => 1);

  const notices = await noticesOf(api, 'packets.merge', { paths: [await sendBack(rater)] });
  expect(notices).toMatch(/1 rating does not count: the work had been withdrawn, or handed to someone else/);
  await rateAs(api, 'B', 4);
  expect(await exported(api, 'results')).toMatchObject([{ overall: '4', method: 'One rating' }]);
  expect(await exported(api, 'all-ratings')).toMatchObject([{ state: 'set-aside' }, { state: 'current' }]);
});

test('a later packet takes back the work that its rater must no longer do', async () => {
  const { api } = await roundWith(2, ['A']);
  await api.call('round.assign', { ratings: 1 });
  const parent = scratchFolder();
  const first = await writePacket(api, 'A');
  const rater = await openPacket(first, null, parent);

  await api.call('setup.savePerson', { id: 'A', keptFrom: [['speaker_id', 'secret-speaker-0']] });
  for (const path of [await writePacket(api, 'A'), first]) {
    await rater.call('packets.open', { path, passphrase: null, parent });
    expect(await rater.call('rate.next', {})).toMatchObject({ remaining: 1 });
  }
});

test('a packet shows the machine where the rules do, and its ratings say so', async () => {
  const { api } = await roundWith(1, ['A']);
  await api.call('analysis.run', {});
  await api.call('setup.saveRules', { visibility: 'assisted' });
  await api.call('round.assign', { ratings: 1 });
  const rater = await sendPacket(api, 'A');

  const [task] = await rateAll(rater, () => 3);
  expect(task.parts[0].machine.features.numwds).toBeGreaterThan(0);
  await api.call('packets.merge', { paths: [await sendBack(rater)] });
  expect(await exported(api, 'ratings')).toMatchObject([{ saw_machine_score: '1' }]);
});

describe('calibration by packet', () => {
  /** The rater gives 1 to an anchor of 4, and to two live responses. */
  async function failedByPacket() {
    const { api } = await roundWith(3, ['A']);
    const anchor = {
      id: 'secret-id-0',
      purpose: 'calibration',
      scores: { overall: 4 },
      feedback: 'The answer is four',
    };
    await api.call('setup.setAnchor', anchor);
    await api.call('round.assign', { ratings: 1 });
    const manifest = await manifestFor(api, 'A');
    const parent = scratchFolder();
    const rater = await openPacket(await writePacket(api, 'A'), null, parent);
    await rateAll(rater, () => 1);
    const paths = [await sendBack(rater)];
    const notices = await noticesOf(api, 'packets.merge', { paths });
    return { api, rater, parent, paths, notices, manifest };
  }

  test('the packet holds no answers, and a failed rater waits for a waiver', async () => {
    const { api, paths, notices, manifest } = await failedByPacket();
    expect(JSON.stringify(manifest)).not.toMatch(/The answer|"overall":4/);
    expect(notices).toMatch(/A did not pass calibration, so 2 other ratings were not taken/);
    expect(await exported(api, 'ratings')).toEqual([]);

    await api.call('round.waive', { rater: 'A' });
    expect(await api.call('packets.merge', { paths })).toMatchObject({ ratings: 2 });
    expect(JSON.stringify(await progressOf(api, 'A'))).toContain('"calibration":"waived"');
  });

  test('a perfect second try lets the earlier work in', async () => {
    const { api, rater, parent } = await failedByPacket();
    await api.call('round.recalibrate', { rater: 'A' });
    await rater.call('packets.open', { path: await writePacket(api, 'A'), passphrase: null, parent });
    expect(await rateAll(rater, () => 4)).toHaveLength(1);
    expect(await api.call('packets.merge', { paths: [await sendBack(rater)] })).toMatchObject({ ratings: 3 });
  });
});

test('a recording that is lost is named when packing, and fails nobody in calibration', async () => {
  const { api, folder } = await roundWith(2, ['A', 'B'], true);
  await api.call('round.assign', { ratings: 1, raters: ['B'] });
  await api.call('setup.setAnchor', { id: 'secret-id-0', purpose: 'calibration', scores: { overall: 4 } });
  await api.call('round.assign', { ratings: 2, raters: ['A'] });
  rmSync(join(folder, 'recordings'), { recursive: true });

  const packet = { person: 'B', out: scratchPath(), passphrase: null };
  expect(await noticesOf(api, 'packets.write', packet)).toMatch(/without a recording .* "secret-id-1"/);
  await expect(writePacket(api, 'A')).rejects.toThrow(/calibration recording "secret-id-0"/);

  const { task } = await callAs(api, 'A', 'rate.next');
  await callAs(api, 'A', 'rate.submit', { bundle: task.bundle, form: { scores: {}, code: 'Off topic' } });
  expect(await callAs(api, 'A', 'rate.next')).toMatchObject({ task: { isCalibration: false } });
});

test('work that was withdrawn and given to the same rater again counts when it comes back', async () => {
  const { api } = await roundWith(2, ['A']);
  await api.call('round.assign', { ratings: 1 });
  const rater = await sendPacket(api, 'A');
  await api.call('round.withdraw', { person: 'A' });
  await api.call('round.assign', { ratings: 1 });

  await rateAll(rater, () => 3);
  expect(await api.call('packets.merge', { paths: [await sendBack(rater)] })).toMatchObject({ ratings: 2 });
  expect(await progressOf(api, 'A')).toMatchObject({ open: 0 });
});

test('a restore does not give work back to the rater from whom it went into a packet for another', async () => {
  const { api, folder } = await roundWith(1, ['A', 'B']);
  await api.call('round.assign', { ratings: 1, raters: ['A'] });
  await api.call('maintenance.backUp', {});
  await api.call('round.reassign', { from: 'A' });
  await writePacket(api, 'B');
  await api.call('maintenance.restore', { folder });
  expect(await progressOf(api, 'A')).toMatchObject({ open: 0 });
  expect(await progressOf(api, 'B')).toMatchObject({ open: 1 });
});
