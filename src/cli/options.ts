/** Options that several commands share. */
import { Option } from 'commander';
import { parseReportFile } from './values';

export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function textSourceOption(): Option {
  const description = 'the best text, or always the recognised one';
  return choiceOption('--source <text>', description, ['best', 'recognized']);
}

export const ENCODING_OPTION = [
  '--encoding <name>',
  'of text files that are not Unicode, such as windows-1252 or gbk',
] as const;

export const JSON_OPTION = ['--json', 'print JSON'] as const;

export const REPORT_OPTION = [
  '--report <file...>',
  'also write the report as a web page, or as a workbook if the name ends in .xlsx',
  parseReportFile,
] as const;

export const YES_OPTION = ['--yes', 'go ahead even if it blanks results or discards work'] as const;

export const CANDIDATE_OPTION = [
  '--candidate <name>',
  'who the candidate is, where a transcript has several speakers; give it again for other files',
  withAnother,
] as const;

export const EXAMINER_OPTION = ['--examiner <name>', 'or who is not the candidate', withAnother] as const;

/** For an option that may be given many times. A name may hold a comma, so they are not given as one list. */
function withAnother(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
