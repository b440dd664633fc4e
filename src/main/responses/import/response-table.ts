import { groupBy } from '../../../core/collections';
import { columnsWithRole, leaveOutColumn, openColumns, takeColumn } from '../../files/tables/roles';
import { noteLookalikes } from '../../files/tables/spellings';
import { findColumn, rowRefusal, type InputRow, type InputTable } from '../../files/tables/table';
import { SPEAKER_ALIASES } from './column-names';
import { columnReader, customColumnName, FAILED_LOOKUP, type ColumnReader } from './columns';
import type { IncomingResponse } from './records';

export const RESPONSE_COLUMNS = {
  response_id: [],
  audio: ['audio_file', 'audio_path'],
  speaker_id: SPEAKER_ALIASES,
  prompt_id: [],
  task_type: [],
  reference_text: [],
  transcript: [],
  standard: [],
  channel: [],
  span_start: [],
  span_end: [],
};

/** What `export responses` and `export transcripts` add to a table. Each set is known by having all its columns. */
const ANALYSIS_COLUMNS = ['duration', 'status', 'reason'];
const TRANSCRIPT_COLUMNS = ['recognized', 'corrected'];
const FROM_ANALYSIS = "Earmark's own analysis";

export type ResponseReader = ColumnReader<keyof typeof RESPONSE_COLUMNS>;

interface NamedColumn {
  readonly name: string;
  readonly column: number;
}

/** Gives their roles to the columns that describe a response. */
export function takeResponseColumns(table: InputTable): ResponseReader {
  for (const column of exportedColumns(table, ANALYSIS_COLUMNS)) leaveOutColumn(table, column, FROM_ANALYSIS);
  const [recognized, corrected] = exportedColumns(table, TRANSCRIPT_COLUMNS);
  if (recognized !== undefined) {
    leaveOutColumn(table, recognized, FROM_ANALYSIS);
    takeColumn(table, corrected, 'transcript');
  }
  return columnReader(table, RESPONSE_COLUMNS);
}

export function isTranscriptExport(table: InputTable): boolean {
  return exportedColumns(table, TRANSCRIPT_COLUMNS).length > 0;
}

function exportedColumns(table: InputTable, names: readonly string[]): number[] {
  const open = openColumns(table);
  const columns = names.map((name) => findColumn(table, name) ?? -1);
  return columns.every((column) => open.includes(column)) ? columns : [];
}

/** A record for each row. Every column that has no other role is a group. */
export function readResponses(table: InputTable, read: ResponseReader): IncomingResponse[] {
  for (const column of openColumns(table)) takeColumn(table, column, 'group');
  const groupColumns = columnsWithRole(table, 'group').map((column) => ({
    name: customColumnName(table, column),
    column,
  }));

  for (const role of ['speaker_id', 'prompt_id', 'group']) {
    for (const column of columnsWithRole(table, role)) noteLookalikes(table, column);
  }

  return table.rows.map((row): IncomingResponse => {
    const { channel, span } = readChannelAndSpan(table, read, row);
    const isStandard = read.flag(row, 'standard');
    if (isStandard && !read.text(row, 'reference_text')) {
      throw rowRefusal(table, row, 'a standard reading needs its reference_text.');
    }
    return {
      place: read.placeOf(row),
      id: read.id(row, 'response_id'),
      audio: read.path(row, 'audio'),
      speaker: read.text(row, 'speaker_id'),
      prompt: read.text(row, 'prompt_id'),
      taskType: read.taskType(row, 'task_type'),
      reference: read.text(row, 'reference_text'),
      transcript: read.text(row, 'transcript'),
      isStandard,
      channel,
      span,
      groups: readGroups(row, groupColumns),
    };
  });
}

/** For a table with a row for each rating. A response's recording or transcript need be in only one of its rows. */
export function readRatedResponses(table: InputTable, read: ResponseReader): IncomingResponse[] {
  const rowsById = groupBy(table.rows, (row) => read.id(row, 'response_id'));
  const differs = (rows: readonly InputRow[], column: number): boolean =>
    rows.some(({ cells }) => cells[column] && cells[column] !== firstFilled(rows, column));
  for (const column of openColumns(table)) {
    const isOfRating = [...rowsById.values()].some((rows) => differs(rows, column));
    if (isOfRating) leaveOutColumn(table, column, "it differs between a response's rows");
  }

  const rows = [...rowsById.values()].flatMap((own) =>
    own.map((row) => ({ ...row, cells: row.cells.map((cell, column) => cell || firstFilled(own, column)) })),
  );
  return readResponses({ ...table, rows }, read);
}

function firstFilled(rows: readonly InputRow[], column: number): string {
  return rows.find(({ cells }) => cells[column])?.cells[column] ?? '';
}

function readChannelAndSpan(
  table: InputTable,
  read: ResponseReader,
  row: InputRow,
): Pick<IncomingResponse, 'channel' | 'span'> {
  const channel = read.number(row, 'channel');
  const start = read.number(row, 'span_start');
  const end = read.number(row, 'span_end');

  if (channel !== undefined && (!Number.isInteger(channel) || channel < 1)) {
    throw rowRefusal(table, row, 'channel must be 1, 2, and so on.');
  }
  if (start === undefined && end === undefined) return { channel };
  if (start === undefined || end === undefined || start < 0 || end <= start) {
    throw rowRefusal(table, row, 'span_start and span_end must be seconds, with the end after the start.');
  }
  return { channel, span: { start, end } };
}

function readGroups({ cells }: InputRow, groupColumns: readonly NamedColumn[]): Record<string, string> {
  const groups: Record<string, string> = {};
  for (const { name, column } of groupColumns) {
    if (cells[column] && cells[column] !== FAILED_LOOKUP) groups[name] = cells[column];
  }
  return groups;
}
