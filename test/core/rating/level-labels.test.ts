import { expect, test } from 'vitest';
import { isNotScoredCode, parseCefrLevel, parseNumberedLabel } from '../../../src/core/rating/level-labels';

test.each([
  ['A1', 1],
  ['c2', 6],
  ['B1+', 3.5],
  ['Pre-A1', 0],
  ['B3', undefined],
  ['B1/B2', undefined],
])('the level %s is %s', (text, score) => {
  expect(parseCefrLevel(text)).toBe(score);
});

test.each([
  ['2 - Fair', 2],
  ['4. Very good', 4],
  ['3 (good)', 3],
  ['Fair (2)', 2],
  ['2nd grade', 2],
  ['Band 6.5', 6.5],
  ['3 - 良好', 3],
  ['1-Mar', undefined],
  ['03. Mai', undefined],
  ['2 - Marginal', 2],
  ['3-4', undefined],
  ['3 or 4', undefined],
])('the label %s is %s', (text, score) => {
  expect(parseNumberedLabel(text)).toBe(score);
});

test.each(['TD', 'x', 'abs', 'N/S', 'Absent', 'off-topic'])('%s means "not scored"', (text) => {
  expect(isNotScoredCode(text)).toBe(true);
});

test.each(['two', 'O', 'IV', 'good', '3+'])('%s may be a score, so it is no code', (text) => {
  expect(isNotScoredCode(text)).toBe(false);
});
