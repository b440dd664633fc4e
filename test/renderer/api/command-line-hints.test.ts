import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { withoutCommandLineHints } from '../../../src/renderer/api/command-line-hints';
import { APP_FOLDER } from '../../support/earmark';

const OPTION_OR_COMMAND = /\w[,:]? \(?--[a-z]|earmark [a-z]/;

/** The text of each string and template in a source file. */
function textsIn(node) {
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) return [node.getText()];
  return node.getChildren().flatMap(textsIn);
}

function sourcesIn(folder) {
  const names = readdirSync(join(APP_FOLDER, folder), { recursive: true });
  const paths = names.filter((name) => name.endsWith('.ts')).map((name) => join(APP_FOLDER, folder, name));
  return paths.map((path) => [path, readFileSync(path, 'utf8')]);
}

test.each([
  ['Choose one sheet (--sheet).', 'Choose one sheet.'],
  ['Say which (--candidate "Ana (left)"), or add it (earmark models add).', 'Say which, or add it.'],
  ['It has 2 columns (A, B).', 'It has 2 columns (A, B).'],
])('the window shows "%s" as "%s"', (message, shown) => {
  expect(withoutCommandLineHints(message)).toBe(shown);
});

test('no message that can reach the window names the command line in another way', () => {
  const sources = [...sourcesIn('src/core'), ...sourcesIn('src/main')];
  const texts = sources
    .filter(([, code]) => OPTION_OR_COMMAND.test(code))
    .flatMap(([path, code]) => textsIn(ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true)));
  const naming = texts.filter((text) => OPTION_OR_COMMAND.test(text));

  expect(naming.length).toBeGreaterThan(5);
  expect(naming.filter((text) => OPTION_OR_COMMAND.test(withoutCommandLineHints(text)))).toEqual([]);
});
