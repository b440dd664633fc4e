import { expect, test } from 'vitest';
import { withoutCommandLineHints } from '../../../src/renderer/api/command-line-hints';

test.each([
  ['Choose one sheet (--sheet).', 'Choose one sheet.'],
  ['Say which (--candidate "Ana (left)"), or add it (earmark models add).', 'Say which, or add it.'],
  ['It has 2 columns (A, B).', 'It has 2 columns (A, B).'],
])('the window shows "%s" as "%s"', (message, shown) => {
  expect(withoutCommandLineHints(message)).toBe(shown);
});
