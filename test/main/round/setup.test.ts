import { expect, test } from 'vitest';
import { demoAudio, exported, newProject, projectWith } from '../../support/earmark';
import { progressOf, roundOn, roundWith, RUBRIC, rubricWith } from '../../support/round';

test('the set-up says what a round still lacks', async () => {
  const { api } = await projectWith([{ response_id: 'one', transcript: 'an answer' }]);
  const progress = () => api.call('setup.progress', {});
  expect(await progress()).toEqual({ hasRubric: false, hasRaters: false, hasBegun: false });

  await api.call('setup.saveRubric', RUBRIC);
  await api.call('setup.savePerson', { id: 'A', role: 'rater' });
  expect(await progress()).toEqual({ hasRubric: true, hasRaters: true, hasBegun: false });

  await api.call('round.assign', { ratings: 1 });
  expect(await progress()).toMatchObject({ hasBegun: true });
});

test('a rubric gets a new version only when it changes, and must make sense', async () => {
  const { api } = await newProject();
  const save = (rubric) => api.call('setup.saveRubric', rubric);
  expect(await save(RUBRIC)).toBe(1);
  expect(await save(RUBRIC)).toBe(1);
  expect(await save(rubricWith('overall', 0, 5))).toBe(2);

  await expect(save(rubricWith('overall', 0, 5, 2))).rejects.toThrow(/whole number of steps/);
  await expect(save(rubricWith('overall', 0, 5, 0.001))).rejects.toThrow(/at most 1000 steps/);
  await expect(save({ ...RUBRIC, traits: [...RUBRIC.traits, ...RUBRIC.traits] })).rejects.toThrow(
    /same name/,
  );
});

test('saving some rules keeps the others, and a misspelt or impossible one changes nothing', async () => {
  const { api } = await newProject();
  await api.call('setup.saveRules', { gap: 2 });
  await api.call('setup.saveRules', { mustListen: true });
  await expect(api.call('setup.saveRules', { gap: 3, passmark: 0.5 })).rejects.toThrow(/passmark/);
  await expect(api.call('setup.saveRules', { gap: 3, passMark: 70 })).rejects.toThrow(
    'The pass mark must be 1 or less.',
  );

  const { rules } = await api.call('setup.get', {});
  expect(rules).toMatchObject({ gap: 2, mustListen: true, passMark: 0.7 });
});

test('a person can be removed unless they have work or are signed in', async () => {
  const { api } = await roundWith(1, ['A', 'B']);
  await api.call('round.assign', { ratings: 1, raters: ['A'] });
  await expect(api.call('setup.removePerson', { id: 'A' })).rejects.toThrow(/and so stays/);
  await expect(api.call('setup.removePerson', { id: 'lead' })).rejects.toThrow(/and so stays/);
  await api.call('setup.removePerson', { id: 'B' });

  const { people } = await api.call('setup.get', {});
  const [latestAction] = await exported(api, 'audit');
  expect(people.map(({ id }) => id)).toEqual(['A', 'lead']);
  expect(latestAction).toMatchObject({ person: 'lead', action: 'Removed B' });
});

test('a prompt changes only in the fields that are given, and a passage becomes the text that was to be read', async () => {
  const { api } = await roundOn([{ response_id: 'one', prompt_id: 'p', transcript: 'a cat' }], []);
  await api.call('setup.savePrompt', { id: 'p', task_type: 'read-aloud', text: 'The cat sat.' });
  await api.call('setup.savePrompt', { id: 'p', stimulusPath: demoAudio('S01-place') });

  expect(await api.call('setup.prompts', {})).toMatchObject([
    { id: 'p', text: 'The cat sat.', stimulus_type: 'audio' },
  ]);
  expect(await exported(api, 'responses')).toMatchObject([{ reference_text: 'The cat sat.' }]);
});

test('a response is an anchor or a benchmark, never both, and can be made ordinary again', async () => {
  const { api } = await roundWith(2, ['A']);
  const mark = async (purpose) => {
    await api.call('setup.setAnchor', {
      id: 'secret-id-0',
      purpose,
      scores: { overall: 4 },
      confirmed: true,
    });
    const { anchors, rubric } = await api.call('setup.get', {});
    return { anchors, levels: rubric.traits[0].levels };
  };

  expect(await mark('calibration')).toMatchObject({ anchors: [{ id: 'secret-id-0' }], levels: [] });
  await api.call('round.assign', { ratings: 1 });
  expect(await progressOf(api, 'A')).toMatchObject({ open: 2 });

  expect(await mark('benchmark')).toMatchObject({
    anchors: [{ purpose: 'benchmark' }],
    levels: [{ score: 4, benchmarks: [expect.any(String)] }],
  });
  expect(await progressOf(api, 'A')).toMatchObject({ open: 1 });

  expect(await mark('none')).toMatchObject({ anchors: [], levels: [{ benchmarks: [] }] });
});

test('a set-up starts the next sitting, without its candidates', async () => {
  const earlier = await roundWith(2, ['A'], true);
  await earlier.api.call('setup.setAnchor', {
    id: 'secret-id-0',
    purpose: 'calibration',
    scores: { overall: 4 },
  });
  await earlier.api.call('setup.setAnchor', {
    id: 'secret-id-1',
    purpose: 'benchmark',
    scores: { overall: 2 },
  });
  const { api, folder } = await newProject();
  await expect(api.call('setup.carryOver', { from: folder })).rejects.toThrow(/another project/);
  await api.call('setup.carryOver', { from: earlier.folder });

  const setup = await api.call('setup.get', {});
  expect(setup.anchors).toMatchObject([{ purpose: 'benchmark' }, { purpose: 'calibration' }]);
  expect(JSON.stringify(setup)).not.toContain('secret');
  expect(await exported(api, 'results')).toEqual([]);

  const [token] = setup.rubric.traits[0].levels[0].benchmarks;
  const benchmarkAudio = await api.call('media.audio', { token });
  expect(benchmarkAudio.length).toBeGreaterThan(100_000);
});

test('a new person cannot have a name that differs from another only in case', async () => {
  const { api } = await newProject();
  await api.call('setup.savePerson', { id: 'Émile', isNew: true });
  await expect(api.call('setup.savePerson', { id: 'émile', isNew: true })).rejects.toThrow(
    'Émile is in the project already.',
  );
});
