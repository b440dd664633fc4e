import type { Context } from '../../app/handler';
import { attemptReading, type ReadingAttempt } from '../../files/tables/choices';
import { currentRubric } from '../../round/sql/rubrics';
import { readInputs } from './read';
import type { Conversation, ImportOptions, IncomingResponse, ParsedInput } from './records';

/** How an input is understood, for the user to check before anything is stored. */
export interface InputPreview extends Pick<ParsedInput, 'source' | 'kind'> {
  /** How many responses, ratings or prompts it holds. */
  readonly count: number;
  /** Its first responses, which show whether a pattern reads their names rightly. */
  readonly examples: Pick<IncomingResponse, 'id' | 'speaker' | 'prompt'>[];
  /** The transcripts in which several people speak, with their responses' ids. */
  readonly conversations: (Conversation & { readonly id: string })[];
}

const SHOWN_EXAMPLES = 3;

/** Tables are read by the rubric of the open project, if there is one. */
export async function previewImport(
  { session, actor }: Context,
  paths: readonly string[],
  options: ImportOptions,
): Promise<ReadingAttempt<InputPreview[]>> {
  const project = actor.role === 'staff' ? session.project : null;
  const rubric = project && (await currentRubric(project.db));
  return attemptReading(async (plans) => {
    const inputs = await readInputs(paths, { ...options, rubric, plans });
    return inputs.map(previewOf);
  });
}

function previewOf({ source, kind, responses, ratings, prompts }: ParsedInput): InputPreview {
  const count = responses.length + ratings.length + prompts.length;
  const examples = responses
    .slice(0, SHOWN_EXAMPLES)
    .map(({ id, speaker, prompt }) => ({ id, speaker, prompt }));
  const conversations = responses.flatMap(({ id, conversation }) =>
    conversation ? [{ id, ...conversation }] : [],
  );
  return { source, kind, count, examples, conversations };
}
