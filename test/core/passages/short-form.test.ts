import { expect, test } from 'vitest';
import { shortForms } from '../../../src/core/passages/short-form';
import { joinTexts } from '../../../src/core/passages/utterances';
import { seededRandom } from '../../../src/core/random';
import { simulatedReaders } from '../../support/simulation';

/** The form of a passage of these utterances, of which only the first follows the readers' scores. */
function formOf(utterances) {
  const readers = simulatedReaders(seededRandom(1), 1).map((reader) => ({
    ...reader,
    sentences: reader.sentences
      .slice(0, utterances.length)
      .map((sentence) => ({ ...sentence, passage: 'p' })),
  }));
  const texts = Object.fromEntries(utterances.map((text, index) => [`p:${index}`, text]));
  return shortForms(readers, 0.3, texts)[0];
}

test.each([
  [
    ['When it rains,', 'we stay in;', 'it is dry there.', 'Do you?', 'No,', 'I go out'],
    'When it rains, we stay in; it is dry there.',
  ],
  [['下雨的时候，', '我们在家。', '你呢？'], '下雨的时候，我们在家。'],
  [['One sentence,', 'with no stop'], 'One sentence, with no stop'],
])('the shorter form of %j is made of whole sentences', (utterances, text) => {
  expect(joinTexts(formOf(utterances).sentences)).toBe(text);
});

test('one utterance has no reliability, and says why', () => {
  expect(formOf(['Yes.', 'No.']).reliability).toEqual({
    value: null,
    reason: expect.stringMatching(/two utterances/),
  });
});
