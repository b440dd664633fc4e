/** A message names an option of the command line only in brackets, as in "Choose one sheet (--sheet)." */
const HINT = / \(--[a-z](?:"[^"]*"|[^()"])*\)/g;

/** The window has fields where the command line has options, so its messages do without them. */
export function withoutCommandLineHints(message: string): string {
  return message.replace(HINT, '');
}
