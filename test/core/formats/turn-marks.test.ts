import { expect, test } from 'vitest';
import { parseSrt, parseVtt } from '../../../src/core/formats/captions';
import { parsePlainText } from '../../../src/core/formats/plain-text';
import { findCandidate, speakersOf } from '../../../src/core/formats/speakers';
import { turnsOf } from '../../../src/core/formats/transcript';

function srt(cues) {
  return cues.map((text, index) => `00:00:0${index},000 --> 00:00:0${index},800\n${text}\n`).join('\n');
}

function spoken(annotation) {
  return speakersOf(turnsOf(annotation)).map(({ text }) => text);
}

const APART = ['Where do you live? Why?', 'In a small town. It is quiet. For work.'];

test.each([
  [['>> Where do you live?', '>> In a small town.', 'It is quiet.', '>> Why?', '>> For work.']],
  [['Where do you live? >> In a small town.', 'It is quiet. >> Why? >> For work.']],
  [['Where do you live?', '>>', 'In a small town. It is quiet.', '>>> Why?\n>>For work.']],
  [['Where do you live?>>In a small town. It is quiet.>>Why?>>For work.']],
  [['- Where do you live?', '- In a small town.', 'It is quiet.', '- Why?', '- For work.']],
  [['-Where do you live?\n-In a small town.\nIt is quiet.', '– Why? – For work.']],
])('marks keep two voices apart in %j', (cues) => {
  const annotation = parseSrt('f', srt(cues));
  expect(spoken(annotation)).toEqual(APART);
  expect(findCandidate(turnsOf(annotation), 'r1', {})).toBe('Second voice');
  expect(spoken(parseVtt('f', `WEBVTT\n\n${srt(cues.map((cue) => cue.replaceAll('>', '&gt;')))}`))).toEqual(
    APART,
  );
});

test.each([
  'Where do you live? >> In a small town. It is quiet. >> Why? >> For work.',
  '- Where do you live?\n- In a small town.\nIt is quiet.\n- Why?\n- For work.',
])('marks keep two voices apart in the text %j', (text) => {
  expect(spoken(parsePlainText('f', text))).toEqual(APART);
});

test('the candidate is not guessed where neither voice asks', () => {
  const turns = turnsOf(parseSrt('f', srt(['>> Describe your town.', '>> It is small.'])));
  expect(findCandidate(turns, 'speaker 1', {})).toBeUndefined();
  expect(findCandidate(turns, 'speaker 1', { candidate: ['second'] })).toBe('Second voice');
});

test.each([
  [
    ['- Where do you live?\n- In a town.', 'Describe it.', 'It is quiet.'],
    /^f has dashes for several speakers/,
  ],
  [['- Where do you live?\n- In a town.', '- It is quiet.\n- Why?'], /^f has dashes for several speakers/],
  [['>> Candidate: It is quiet.', '>> Say more.'], /^f names some speakers.*"Say more."/],
])('%j is refused, since the marks do not show who speaks', (cues, cause) => {
  expect(() => parseSrt('f', srt(cues))).toThrow(cause);
});

test.each([
  [['>> My town is small.', 'It is quiet.']],
  [['- My town is small.', 'It is quiet.']],
  [['My town\n- the old part', '- is quiet.']],
  [['It gets cold.', '-5 is usual.']],
  [['It is called << the old town >> by us.']],
])('one person speaks in %j', (cues) => {
  expect(spoken(parseSrt('f', srt(cues)))).toHaveLength(1);
});

test('a list in a text is one speaker', () => {
  expect(spoken(parsePlainText('f', 'I like these.\n- Football\n- Music'))).toHaveLength(1);
});
