import { expect, test } from 'vitest';
import { auditSentence } from '../../../../src/renderer/screens/project/audit-sentences';

test.each([
  ['live', null, 'Rated S1'],
  ['check', 'earlier', 'Revised a rating of S1 (check)'],
  ['adjudication', null, 'Ruled on S1'],
  ['adjudication', 'earlier', 'Changed the ruling on S1'],
])('a %s rating that supersedes %s reads "%s"', (purpose, supersedes, sentence) => {
  const details = JSON.stringify({ response: 'S1', rating: 'an id', purpose, supersedes });
  expect(auditSentence({ kind: 'rating', action: 'With the id', details })).toBe(sentence);
});

test.each([
  [
    'Set the rules {"gap":2,"cutScores":[{"level":"B1","from":3}]}',
    'Set the rules gap 2, cutScores level B1, from 3',
  ],
  [
    'Changed "S1" on appeal from {"delivery":2.24619,"content":3} to {"delivery":3,"content":3}: Heard again',
    'Changed "S1" on appeal from delivery 2.25, content 3 to delivery 3, content 3: Heard again',
  ],
])("the first release's entry %s is shown without its JSON", (action, sentence) => {
  expect(auditSentence({ kind: '', action, details: '{}' })).toBe(sentence);
});
