/** A message names a command, or one of its options, only in brackets, as in "Choose one sheet (--sheet)." */
const HINT = / \((?:--|earmark )[a-z](?:"[^"]*"|[^()"])*\)/g;

/** The window has fields where the command line has options, so its messages do without them. */
export function withoutCommandLineHints(message: string): string {
  return message.replace(HINT, '');
}
