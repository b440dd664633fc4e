import { readInputs } from './read';
import type { Conversation, ImportOptions, IncomingResponse, ParsedInput } from './records';

/** How an input is understood, for the user to check before anything is stored. */
export interface InputPreview extends Pick<ParsedInput, 'source' | 'kind' | 'columns'> {
  /** How many responses, ratings or prompts it holds. */
  readonly count: number;
  /** Its first responses, which show whether a pattern reads their names rightly. */
  readonly examples: Pick<IncomingResponse, 'id' | 'speaker' | 'prompt'>[];
  /** The transcripts in which several people speak, with their responses' ids. */
  readonly conversations: (Conversation & { readonly id: string })[];
}

const SHOWN_EXAMPLES = 3;

export async function previewImport(
  paths: readonly string[],
  options: ImportOptions,
): Promise<InputPreview[]> {
  const inputs = await readInputs(paths, options);
  return inputs.map(previewOf);
}

function previewOf({ source, kind, columns, responses, ratings, prompts }: ParsedInput): InputPreview {
  const count = responses.length + ratings.length + prompts.length;
  const examples = responses
    .slice(0, SHOWN_EXAMPLES)
    .map(({ id, speaker, prompt }) => ({ id, speaker, prompt }));
  const conversations = responses.flatMap(({ id, conversation }) =>
    conversation ? [{ id, ...conversation }] : [],
  );
  return { source, kind, columns, count, examples, conversations };
}
