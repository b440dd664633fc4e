import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inEarmarkMarks } from '../../../src/core/text/foreign-marks';

test.each([
  [
    '{NS} we go {LG} <unk> <VOCNOISE> (( ))',
    '[noise] we go [laugh] [unintelligible] [noise] [unintelligible]',
  ],
  ['sil we sp go <sil> [BLANK_AUDIO]', 'we go'],
  ['*sighs* we ((went)) (door slams) [inaudible 00:12]', '[sighs] we went [door slams] [unintelligible]'],
  ['we[noise]go (0.5) on', 'we [noise] go on'],
  ['我们（笑）走', '我们 [笑] 走'],
  [
    '&-uh <we go> [/] we &+w went [//] ran (.) xxx &=laughs .',
    'uh we- go- we w- went- ran [unintelligible] [laugh].',
  ],
  ['&-um no [x 3] (be)cause 0is ice+cream [: gelato] [*] +...', 'um no [/] no [/] no because ice cream.'],
])('"%s" becomes "%s"', (text, converted) => {
  expect(inEarmarkMarks(text)).toBe(converted);
});

test.each([
  'I live in Lyon (the old part) since (2019), and it is *very* nice.',
  'Um, I [/] I  wh- went | [noise] [other: go on] [foreign: hola] 3 < 4 > 2\nR&B',
  'I like art (and I often listen to music at home)',
])('"%s" stays as it is', (text) => {
  expect(inEarmarkMarks(text)).toBe(text);
});

test('any text is converted without an error', () => {
  const piece = fc.constantFrom(...'<>[](){}*& ', 'we', '[/]', '[//]', '[x 99999]', '&-', '(.)', 'sil');
  const holds = (pieces) => {
    expect(inEarmarkMarks(pieces.join('')).length).toBeLessThan(1e6);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), holds), { seed: 1, numRuns: 1000 });
});
