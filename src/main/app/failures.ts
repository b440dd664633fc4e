import { libraryFailureIn } from '../../core/native-failures';
import { ExplainedFailure, messageOf, Refusal } from '../../core/refusal';
import { knownCauseOf } from '../files/causes';

/** The same failure, with a message that is not the operating system's, SQLite's or a parser's. */
export function inUsersWords(error: unknown): unknown {
  const isCancellation = error instanceof Error && error.name === 'AbortError';
  if (error instanceof Refusal || error instanceof ExplainedFailure || isCancellation) return error;

  const libraryFailure = libraryFailureIn(messageOf(error));
  if (libraryFailure) return libraryFailure;

  const cause = knownCauseOf(error);
  if (cause === null) {
    const text = `Earmark could not finish that. Try again, and if it fails again, report this: ${messageOf(error)}`;
    return new ExplainedFailure(text, { cause: error });
  }

  const { path } = error as NodeJS.ErrnoException;
  const attempt = path ? `Cannot use ${path}` : 'That could not be done';
  return new ExplainedFailure(`${attempt}: ${cause}.`, { cause: error });
}
