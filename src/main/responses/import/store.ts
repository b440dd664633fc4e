import { counted } from '../../../core/report/format';
import type { AuditEvent } from '../../app/audit';
import { makeCheckpoint } from '../../app/checkpoint';
import type { Context } from '../../app/handler';
import type { Database } from '../../database/database';
import type { Project } from '../../database/project';
import { changeRound, type WarnOfLoss } from '../../round/change';
import { describeEnteredRatings } from '../../round/ratings/enter';
import { importRatings } from '../../round/ratings/import';
import { changePrompts } from '../../round/setup/prompts';
import type { PromptChange } from '../sql/prompts';
import { withStagedRecordings, type StageRecording } from '../staging';
import { stageStimulus } from '../stimuli';
import { checkRecordings } from './check-recordings';
import { checkTranscripts } from './conversations';
import { copyRecordings } from './copy-recordings';
import { mergeResponses } from './merge';
import { withoutBlanks, type ImportOptions, type IncomingPrompt, type ParsedInput } from './records';
import { storeResponses, type ResponseImportSummary } from './store-responses';

export interface ImportSummary extends ResponseImportSummary {
  /** How many prompts the inputs held. */
  readonly prompts: number;
  /** How many ratings were new. */
  readonly ratings: number;
}

/** Stores all the inputs or, if any is refused, none. Files are copied first, so that the transaction is short. */
export async function storeInputs(
  project: Project,
  inputs: readonly ParsedInput[],
  options: ImportOptions,
  context: Context,
): Promise<ImportSummary> {
  checkTranscripts(inputs).forEach(context.notify);
  const summary = await withStagedRecordings(project, (stage) =>
    stageAndStore(project.db, stage, inputs, options, context),
  );
  const { added, changed, ratings, prompts } = summary;
  if (added + changed + ratings + prompts > 0) await makeCheckpoint(project, context.notify);
  return summary;
}

async function stageAndStore(
  database: Database,
  stage: StageRecording,
  inputs: readonly ParsedInput[],
  options: ImportOptions,
  context: Context,
): Promise<ImportSummary> {
  const responses = mergeResponses(inputs);
  const prompts = inputs.flatMap((input) => input.prompts);
  const ratings = inputs.flatMap((input) => input.ratings);
  const ranges = inputs.flatMap((input) => input.ranges);

  const copies = await checkRecordings(context, await copyRecordings(stage, responses, context));
  const promptChanges: PromptChange[] = [];
  for (const prompt of prompts) promptChanges.push(await preparePrompt(stage, prompt));

  async function store(db: Database, warn: WarnOfLoss): Promise<ImportSummary> {
    await changePrompts(db, promptChanges, context.notify);
    const summary = await storeResponses(db, responses, copies, options);
    const entered = await importRatings(db, ratings, ranges, context.notify);
    if (entered.overridden > 0) {
      warn(`The table would replace ${counted(entered.overridden, 'rating')} that raters gave in Earmark.`);
    }
    describeEnteredRatings(entered).forEach(context.notify);
    return { ...summary, prompts: prompts.length, ratings: entered.stored };
  }
  return changeRound(context, store, (summary) => describeImport(summary, promptChanges), {
    mayBlank: true,
    db: database,
  });
}

/** Copies its stimulus, if it has one, and returns the columns that it sets. */
async function preparePrompt(stage: StageRecording, prompt: IncomingPrompt): Promise<PromptChange> {
  const { id, text, taskType, notes, stimulusText, stimulusFile, weight, place } = prompt;
  const stimulus = stimulusFile ? await stageStimulus(stage, stimulusFile, place) : {};
  return withoutBlanks({
    id,
    text,
    task_type: taskType,
    notes,
    stimulus_text: stimulusText,
    weight,
    ...stimulus,
  });
}

function describeImport(summary: ImportSummary, prompts: readonly PromptChange[]): AuditEvent | null {
  const { added, changed, ratings } = summary;
  if (added + changed + ratings + prompts.length === 0) return null;

  const weights = prompts.flatMap(({ id, weight }) => (weight === undefined ? [] : [{ prompt: id, weight }]));
  const weighting = weights.map(({ prompt, weight }) => `${prompt} weighs ${weight}`).join(', ');
  const ofPrompts =
    prompts.length > 0 ? `; saved ${counted(prompts.length, 'prompt')}${weighting && ` (${weighting})`}` : '';
  return {
    sentence: `Imported ${added} new and ${changed} changed responses, and ${counted(ratings, 'rating')}${ofPrompts}`,
    details: { added, changed, ratings, prompts: prompts.length, weights },
  };
}
