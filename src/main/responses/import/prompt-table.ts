import { takeTableFor } from '../../files/tables/roles';
import { rowRefusal, type InputTable } from '../../files/tables/table';
import { columnReader } from './columns';
import { parsedInput, type IncomingPrompt, type ParsedInput } from './records';

const PROMPT_COLUMNS = {
  prompt_id: [],
  text: ['prompt_text', 'prompt'],
  task_type: [],
  notes: [],
  stimulus: ['stimulus_text'],
  stimulus_file: [],
  weight: [],
};

/** A row for each prompt. */
export function readPromptTable(table: InputTable): ParsedInput {
  takeTableFor(table, 'prompts', Object.keys(PROMPT_COLUMNS));
  const read = columnReader(table, PROMPT_COLUMNS);

  const prompts = table.rows.map((row): IncomingPrompt => {
    const weight = read.number(row, 'weight');
    if (weight !== undefined && weight < 0) {
      throw rowRefusal(table, row, 'weight cannot be below 0.');
    }
    return {
      place: read.placeOf(row),
      id: read.id(row, 'prompt_id'),
      text: read.text(row, 'text'),
      taskType: read.taskType(row, 'task_type'),
      notes: read.text(row, 'notes'),
      stimulusText: read.text(row, 'stimulus'),
      stimulusFile: read.path(row, 'stimulus_file'),
      weight,
    };
  });

  return parsedInput(table.source, 'prompts', { prompts });
}
