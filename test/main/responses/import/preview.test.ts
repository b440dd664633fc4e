import { expect, test } from 'vitest';
import { newApi, tableWith } from '../../../support/earmark';
import { rolesIn } from '../../../support/tables';

test('a preview says what each table and each column is taken for, and needs no project', async () => {
  const paths = [
    tableWith([{ 'Response ID': 'a', speaker_id: 'kim', transcript: 'words', school: 'north' }]),
    tableWith([{ response_id: 'a', rater: 'A', fluency: 3, mood: 'calm' }]),
    tableWith([{ spkitemid: 'a', sc1: 3, sc2: 4 }]),
    tableWith([{ prompt_id: 'p', prompt: 'Say something.' }]),
  ];
  const { found, plans } = await newApi().call('import.preview', { paths });

  expect(found).toMatchObject([
    { kind: 'responses', count: 1, examples: [{ id: 'a', speaker: 'kim' }] },
    { kind: 'ratings', count: 1 },
    { kind: 'ratings', count: 2 },
    { kind: 'prompts', count: 1 },
  ]);
  const [responses, long, wide, prompts] = plans.map(rolesIn);
  expect(responses).toMatchObject({ 'Response ID': 'response_id', school: 'group' });
  expect(long).toMatchObject({ rater: 'rater_id', fluency: 'trait', mood: 'ignore' });
  expect(wide).toEqual({ spkitemid: 'response_id', sc1: 'rater', sc2: 'rater' });
  expect(prompts).toEqual({ prompt_id: 'prompt_id', prompt: 'text' });
});

test('a table that would be refused still has a plan, in which the open question is marked', async () => {
  const paths = [tableWith([{ response_id: 'a', rater_id: 'A', score: 3, booth: 2 }])];
  const { found, plans, problem } = await newApi().call('import.preview', { paths });

  expect(found).toBeNull();
  expect(problem).toMatch(/booth could be a trait/);
  expect(rolesIn(plans[0])).toMatchObject({ score: 'trait', booth: 'undecided' });
});
