import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  demoAudio,
  exported,
  fileWith,
  newApi,
  parseCsv,
  projectWith,
  scratchFolder,
} from './support/earmark';
import { FIXTURE_PASSPHRASE, openReleased, releasedFiles } from './support/fixtures';
import { noticesOf } from './support/round';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** A later version may add columns, but no stored value may change. */
async function expectSameExports(api, path) {
  for (const [kind, lines] of Object.entries(readJson(path))) {
    const rows = await exported(api, kind);
    // `all-ratings` now lists replaced ratings too.
    const current = rows.filter(({ state }) => state !== 'replaced');
    expect(current, kind).toMatchObject(parseCsv(lines.join('\n')));
  }
}

describe('files of 0.1.0', () => {
  test.each(['locked', 'open'])('the %s project is sound, and exports what it did then', async (name) => {
    const { api, pathOf } = await openReleased('0.1.0', name);
    await expectSameExports(api, pathOf(`${name}-exports.json`));
    expect(await api.call('maintenance.check', {})).toEqual([]);
  });

  test('the locked project keeps its lock and its passphrase', async () => {
    const { api } = await openReleased('0.1.0', 'locked');
    expect(await api.call('results.overview', {})).toMatchObject({ isLocked: true });
    await expect(api.call('session.signIn', { id: 'lead' })).rejects.toThrow(/passphrase/);
    await api.call('session.signIn', { id: 'lead', passphrase: FIXTURE_PASSPHRASE });
  });

  test('its totals stay as that version reported them, whatever the set-up becomes', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'locked');
    await api.call('setup.saveRules', { cutScores: [{ level: 'Pass', from: 5 }], machine: 'unused' });
    await api.call('setup.savePrompt', { id: 'study', weight: 9 });
    await api.call('setup.apply', { template: 'Holistic, 1 to 5', confirmed: true });

    const { results, speakers } = readJson(pathOf('locked-exports.json'));
    expect(await exported(api, 'results')).toEqual(parseCsv(results.join('\n')));
    expect(await exported(api, 'speakers')).toEqual(parseCsv(speakers.join('\n')));
  });

  test('an appeal there is judged under the weights and cut scores of its lock', async () => {
    const { api } = await openReleased('0.1.0', 'locked');
    await api.call('session.signIn', { id: 'lead', passphrase: FIXTURE_PASSPHRASE });
    await api.call('setup.savePrompt', { id: 'study', weight: 9 });
    await api.call('results.appeal', {
      id: 'S01-study',
      scores: { delivery: 5, language: 2 },
      reason: 'Heard again',
    });

    // (1.75 + 2 × (2 × 5 + 2) / 3) / 3
    const [first] = await exported(api, 'speakers');
    expect(first).toMatchObject({ total: '3.25', level: 'Pass' });
  });

  test('its backup can be restored', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'locked');
    const name = (await api.call('maintenance.backups', {})).at(-1);
    await api.call('maintenance.restore', { folder: pathOf('locked'), name });

    const { speakers } = readJson(pathOf('locked-exports.json'));
    expect(await exported(api, 'speakers')).toMatchObject(parseCsv(speakers.join('\n')));
  });

  test('a rater and an annotator go on where they stopped', async () => {
    const { api } = await openReleased('0.1.0', 'open');
    await api.call('session.signIn', { id: 'rater-a' });
    const { task, remaining } = await api.call('rate.next', {});
    expect(remaining).toBe(4);
    expect(task.draft).toMatchObject({ scores: { delivery: 2 }, comment: 'Not finished' });

    await api.call('session.signIn', { id: 'annotator-a' });
    const [{ token }] = await api.call('transcripts.queue', {});
    expect(await api.call('transcripts.open', { token })).toMatchObject({
      draft: { text: 'I like to visit' },
    });
  });

  test('the return merges once', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'open');
    const paths = [pathOf('rater-b.earmark-return')];
    expect(await api.call('packets.merge', { paths })).toMatchObject({ ratings: 4 });
    expect(await api.call('packets.merge', { paths })).toMatchObject({ ratings: 0 });
  });

  test('the packet opens at its calibration', async () => {
    const api = newApi();
    const path = releasedFiles('0.1.0')('rater-b.earmark-packet');
    await api.call('packets.open', { path, passphrase: FIXTURE_PASSPHRASE, parent: scratchFolder() });
    expect(await api.call('rate.next', {})).toMatchObject({ remaining: 7, task: { isCalibration: true } });
  });

  test('a packet that was opened then can be finished and sent back', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'opened-packet');
    const { task } = await api.call('rate.next', {});
    await api.call('rate.submit', { bundle: task.bundle, form: { scores: { delivery: 2, language: 2 } } });
    await api.call('packets.return', { out: pathOf('later.earmark-return') });

    await api.call('project.open', { folder: pathOf('open') });
    const merged = await api.call('packets.merge', { paths: [pathOf('later.earmark-return')] });
    expect(merged).toMatchObject({ ratings: 5 });
  });

  test('the shard merges', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'open');
    const merged = await api.call('analysis.merge', { paths: [pathOf('open.shard')] });
    expect(merged).toMatchObject({ merged: 7, outdated: 0 });
  });

  test('the model gives the scores that it gave then', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'locked');
    expect(await api.call('scoring.score', { path: pathOf('speaking.earmark-model') })).toMatchObject({
      scored: 24,
    });

    const then = parseCsv(readJson(pathOf('locked-exports.json')).scores.join('\n'));
    const now = await exported(api, 'scores');
    for (const [index, { delivery }] of then.entries()) {
      expect(Number(now[index].delivery)).toBeCloseTo(Number(delivery), 9);
    }
  });

  test('after a new analysis, a model of its speech still opens, but asks to be trained again', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'open');
    const model = readJson(pathOf('speaking.earmark-model'));
    model.parts[0].inputs[0].name = 'wordGoodness';
    const path = fileWith('speech.earmark-model', JSON.stringify(model));
    await api.call('analysis.run', { score: true, confirmed: true });

    await expect(api.call('scoring.score', { path })).rejects.toThrow(/Train it again/);
    expect(await api.call('scoring.score', { path: pathOf('speaking.earmark-model') })).toMatchObject({
      scored: 7,
    });
    await expect(api.call('analysis.merge', { paths: [pathOf('open.shard')] })).rejects.toThrow(
      /another version/,
    );
  });

  test("saving a transcript leaves the other responses' scores in use", async () => {
    const { api } = await openReleased('0.1.0', 'locked');
    await api.call('session.signIn', { id: 'lead', passphrase: FIXTURE_PASSPHRASE });
    const [edited, ...others] = await exported(api, 'scores');
    const { token } = await api.call('responses.review', { id: edited.response_id });
    const { parent } = await api.call('transcripts.open', { token });
    await api.call('transcripts.save', { token, parent, text: 'other words' });
    expect((await exported(api, 'scores')).slice(1)).toEqual(others);
  });

  test('the built-in models score its analyses only once they are made again', async () => {
    const { api } = await openReleased('0.1.0', 'locked');
    await expect(api.call('scoring.score', {})).rejects.toThrow(/Analyse the project again/);
  });

  test('its scores are replaced only by an analysis that was confirmed', async () => {
    const { api, pathOf } = await openReleased('0.1.0', 'locked');
    await api.call('session.signIn', { id: 'lead', passphrase: FIXTURE_PASSPHRASE });
    const adaptation = { method: 'supervised', out: pathOf('new.earmark-adaptation') };

    await expect(api.call('analysis.run', {})).rejects.toThrow(/machine scores will change/);
    await expect(api.call('passages.compare', {})).rejects.toThrow(/Analyse the project first/);
    await expect(api.call('adaptation.run', adaptation)).rejects.toThrow(/Analyse the project first/);
    await expectSameExports(api, pathOf('locked-exports.json'));

    expect(await noticesOf(api, 'analysis.run', { confirmed: true })).toMatch(/scores .* were replaced/);
    const { results } = readJson(pathOf('locked-exports.json'));
    expect(await exported(api, 'results')).toEqual(parseCsv(results.join('\n')));
  });

  test('its sounds are not judged by the present limits', async () => {
    const { api } = await openReleased('0.1.0', 'locked');
    const [{ response_id: id }] = await exported(api, 'responses');
    await expect(api.call('scoring.pronunciation', { id })).rejects.toThrow(/Analyse it again/);
    await expect(exported(api, 'sounds')).rejects.toThrow(/Analyse it again/);
  });

  test('the adaptation recognises speech', async () => {
    const { api } = await projectWith([{ response_id: 'r', audio: demoAudio('S01-place') }]);
    await api.call('analysis.run', { adaptation: releasedFiles('0.1.0')('place.earmark-adaptation') });

    const [{ recognized }] = await exported(api, 'transcripts');
    expect(recognized).toMatch(/I often visit the library/);
    expect(await api.call('analysis.settings', {})).toMatchObject({
      adaptationName: 'place.earmark-adaptation',
    });
  });
});

test('the project, packet and model files of the first format still open', async () => {
  const { api, pathOf } = await openReleased('format-1', 'project');
  const tables = readJson(pathOf('exports.json'));
  for (const kind of ['words', 'ratings', 'scores', 'results']) {
    expect(await exported(api, kind), kind).toMatchObject(tables[kind]);
  }
  expect(await api.call('packets.merge', { paths: [pathOf('work.earmark-return')] })).toMatchObject({
    ratings: 1,
  });
  expect(await api.call('scoring.score', { path: pathOf('text.earmark-model') })).toMatchObject({
    scored: 21,
  });

  const packet = { path: pathOf('work.earmark-packet'), passphrase: 'first format', parent: scratchFolder() };
  await api.call('packets.open', packet);
  expect(await api.call('rate.next', {})).toMatchObject({ remaining: 1 });
});
