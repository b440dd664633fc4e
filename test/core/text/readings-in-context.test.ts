import { expect, test } from 'vitest';
import { readingsInContext } from '../../../src/core/text/readings-in-context';
import { tokenize } from '../../../src/core/text/tokens';
import { loadLexicon } from '../../../src/main/speech/lexicons';
import { APP_FOLDER } from '../../support/earmark';

test.each([
  ['£6 thousand', ['six', 'thousand pounds']],
  ['may 4', ['may', 'fourth']],
  ['4 jan', ['fourth of', 'january']],
  ['jan has 4', ['jan', 'has', 'four']],
  ['2 1/2', ['two', 'and a half']],
])('the tokens of "%s" are usually read as %j', (text, usual) => {
  expect(readingsInContext(text.split(' ')).map(([first]) => first)).toEqual(usual);
});

test('the aligner expects the name of a currency after its multiplier', async () => {
  const lexicon = await loadLexicon(APP_FOLDER, 'en');
  const [amount, multiplier] = lexicon.pronounce(tokenize('£6 thousand'));
  expect(amount).toEqual(['S IH1 K S']);
  expect(multiplier[0]).toBe('TH AW1 Z AH0 N D | P AW1 N D Z');
});
