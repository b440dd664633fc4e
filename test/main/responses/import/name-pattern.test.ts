import { expect, test } from 'vitest';
import { fieldsInNames } from '../../../../src/main/responses/import/name-pattern';

function fieldsOf(pattern, ...stems) {
  const files = stems.map((stem) => ({ path: `${stem}.wav`, stem }));
  return fieldsInNames(pattern, /\.wav$/, files);
}

test.each([
  ['{speaker}_{prompt}', 'day 1/kim_q1', { speaker: 'kim', prompt: 'q1' }],
  ['{school}/{speaker_id}.wav', 'north/kim', { school: 'north', speaker: 'kim' }],
  ['*-({prompt})', 'take 2-(q1)', { prompt: 'q1' }],
  ['{speaker}_*', 'kim_take_2', { speaker: 'kim' }],
  ['{speaker}_{speaker}_{prompt}', 'kim_lee_q1', { speaker: 'kim_lee', prompt: 'q1' }],
])('%s reads %s', (pattern, stem, fields) => {
  expect(fieldsOf(pattern, stem)).toEqual([fields]);
});

test.each([
  [['kim_lee_q1', 'bo_q1'], 'kim_lee', 'q1'],
  [['kim_lee_q1', 'mary_ann_q1'], 'kim_lee', 'q1'],
  [['s1_read_aloud', 's2_read_aloud'], 's1', 'read_aloud'],
  [['S_01_place', 'S_01_study', 'S_02_place', 'S_02_study'], 'S_01', 'place'],
  [['s1_read_aloud', 's1_free_talk', 's2_read_aloud', 's2_free_talk'], 's1', 'read_aloud'],
  [['kim_q_1', 'kim_q_2', 'bo_q_1', 'bo_q_2'], 'kim', 'q_1'],
])('among %j, the other names show where the first one parts', (stems, speaker, prompt) => {
  expect(fieldsOf('{speaker}_{prompt}', ...stems)[0]).toEqual({ speaker, prompt });
});

test.each([[['kim_lee_q1']], [['S_01_talk', 'S_02_talk']]])(
  '%j can be read in two ways, and is refused',
  (stems) => {
    expect(() => fieldsOf('{speaker}_{prompt}', ...stems)).toThrow(
      /could read its name as speaker .*, or as speaker/,
    );
  },
);

test('a name that does not fit is refused', () => {
  expect(() => fieldsOf('{speaker}.{prompt}', 'kim_q1')).toThrow(/kim_q1.wav: its name does not fit/);
});

test.each(['*', '{a}_{b}_{a}', '{a}{b}{c}{d}{e}{f}*'])('the pattern %s is refused', (pattern) => {
  expect(() => fieldsOf(pattern, 'name')).toThrow(/one to six different fields/);
});
