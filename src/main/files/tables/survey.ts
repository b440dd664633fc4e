/** An export from Qualtrics has columns and header rows of its own. Its `ResponseId` numbers the forms, not the recordings. */
import { columnKey, type InputRow } from './table';

const OWN_COLUMNS = new Set([
  'StartDate',
  'EndDate',
  'Status',
  'IPAddress',
  'Progress',
  'Duration (in seconds)',
  'Finished',
  'RecordedDate',
  'ResponseId',
  'ResponseID',
  'ResponseSet',
  'RecipientLastName',
  'RecipientFirstName',
  'RecipientEmail',
  'ExternalReference',
  'ExternalDataReference',
  'LocationLatitude',
  'LocationLongitude',
  'LocationAccuracy',
  'DistributionChannel',
  'UserLanguage',
]);
const FORM_ID = /^ResponseI[dD]$/;
const FORM_DATE = /^(Start|Recorded)Date$/;
const IMPORT_ID = /^\{\s*["']ImportId["']/;

/** The indices of the survey tool's own columns. None, in any other table. */
export function surveyColumns(names: readonly string[]): number[] {
  const isSurvey = names.some((name) => FORM_ID.test(name)) && names.some((name) => FORM_DATE.test(name));
  return isSurvey ? [...names.keys()].filter((column) => OWN_COLUMNS.has(names[column])) : [];
}

/** Of the rows below the header, those that still belong to it: the questions' texts, and then their import ids. */
export function surveyHeaderRows(names: readonly string[], rows: readonly InputRow[]): InputRow[] {
  const firstTwo = rows.slice(0, 2);
  const importIds = firstTwo.findIndex(({ cells }) => cells.some((cell) => IMPORT_ID.test(cell)));
  if (importIds >= 0) return firstTwo.slice(0, importIds + 1);

  const restatesName = (column: number): boolean =>
    columnKey(rows[0]?.cells[column] ?? '') === columnKey(names[column]);
  return surveyColumns(names).some(restatesName) ? firstTwo.slice(0, 1) : [];
}
