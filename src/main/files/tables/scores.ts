/** Reads columns of scores: numbers, levels, and codes that say there is no score. */
import { farScores } from '../../../core/rating/far-scores';
import {
  CEFR_RANGE,
  isNotScoredCode,
  parseCefrLevel,
  parseNumberedLabel,
} from '../../../core/rating/level-labels';
import { traitScale, type Rubric } from '../../../core/rating/rubric';
import {
  describeRange,
  describeScale,
  isInRange,
  isOnScale,
  scalePoints,
  type Scale,
  type ScoreRange,
} from '../../../core/rating/scale';
import { counted } from '../../../core/report/format';
import { isMissing, mapCells, numberParser, parseNumber } from './numbers';
import { addNote, columnKey, rowRefusal, storedCell, type InputRow, type InputTable } from './table';

/** What is known of the scores before they are read. */
export interface ScoreContext {
  /** The scale that the user states. A step of 0 allows any score between its ends. */
  readonly scale?: Scale;
  /** The project's rubric, and the trait in it that the columns score. */
  readonly rubric?: Rubric | null;
  readonly trait?: string;
}

/** A `numbered` label holds its score, and a `rubric` one is the text of a level. `stated` ones are the user's `levels`. */
type Notation = 'number' | 'numbered' | 'rubric' | 'cefr' | 'stated';

export type ScoreCell =
  | { readonly kind: 'score'; readonly score: number; readonly notation: Notation }
  | { readonly kind: 'code'; readonly code: string }
  | { readonly kind: 'blank' }
  | { readonly kind: 'text' };

export interface ScoreColumn {
  /** One for each row. Null for a blank or a code. */
  readonly values: readonly (number | null)[];
  /** By the index of the row, each code that stands in place of a score. */
  readonly codes: ReadonlyMap<number, string>;
}

/** The columns that share one scale. */
export interface ScoreColumns {
  readonly columns: readonly ScoreColumn[];
  /** The ends of the scale, where the user or the levels give them. */
  readonly range: ScoreRange | null;
}

/** The first cell that holds a score, and how many do. */
interface Occurrence {
  readonly row: InputRow;
  readonly column: number;
  count: number;
}

interface Tally {
  readonly byScore: Map<number, Occurrence>;
  readonly byNotation: Map<Notation, Occurrence>;
}

const BLANK: ScoreCell = { kind: 'blank' };
const MOST_CODES_LISTED = 10;

/** What a cell says. `number` is its value, if it is a number. */
export function classifyScore(
  { choices }: InputTable,
  { rubric, trait }: ScoreContext,
  text: string,
  number = parseNumber(text),
): ScoreCell {
  const isText = (other: string): boolean => columnKey(other) === columnKey(text);
  const isStatedCode = (code: string): boolean =>
    number === undefined ? isText(code) : parseNumber(code) === number;
  if (choices.notScored?.some(isStatedCode)) return { kind: 'code', code: text };

  const statedLevel = choices.levels?.findIndex((level) => level.toLowerCase() === text.toLowerCase()) ?? -1;
  if (statedLevel >= 0) return { kind: 'score', score: statedLevel + 1, notation: 'stated' };
  if (number !== undefined) return { kind: 'score', score: number, notation: 'number' };
  if (isMissing(text)) return BLANK;

  const levels = rubric?.traits.find(({ name }) => name === trait)?.levels ?? [];
  const level = levels.find((known) => known.text.toLowerCase() === text.toLowerCase());
  if (level) return { kind: 'score', score: level.score, notation: 'rubric' };
  const cefr = parseCefrLevel(text);
  if (cefr !== undefined) return { kind: 'score', score: cefr, notation: 'cefr' };
  const numbered = parseNumberedLabel(text);
  if (numbered !== undefined) return { kind: 'score', score: numbered, notation: 'numbered' };

  const code = rubric?.codes.find(isText) ?? (isNotScoredCode(text) ? text : undefined);
  return code === undefined ? { kind: 'text' } : { kind: 'code', code };
}

/** People's scores on one scale: a trait's column, or the raters' columns. A score far off that scale is refused. */
export function readRatingColumns(
  table: InputTable,
  columns: readonly number[],
  context: ScoreContext,
): ScoreColumns {
  const tally: Tally = { byScore: new Map(), byNotation: new Map() };
  const read = columns.map((column) => readColumn(table, column, context, tally));
  if (tally.byScore.size === 0) requireKnownCodes(table, columns, read, context);
  const levelRange = rangeOfLevels(table, tally, context);
  if (context.scale) requireOnScale(table, tally, context.scale);
  else requireNoFarScore(table, tally, context);
  return { columns: read, range: context.scale ?? levelRange };
}

/** A machine's scores or a feature's values, which may lie anywhere. */
export function readMeasureColumn(table: InputTable, column: number): ScoreColumn {
  const tally: Tally = { byScore: new Map(), byNotation: new Map() };
  // What means "not scored" among the ratings may be a true value here.
  return readColumn({ ...table, choices: { ...table.choices, notScored: [] } }, column, {}, tally);
}

function readColumn(table: InputTable, column: number, context: ScoreContext, tally: Tally): ScoreColumn {
  const parse = numberParser(table, column, 'measure');
  const cells = mapCells(table, column, (row) => {
    const number = parse(row);
    return classifyScore(table, context, number === undefined ? row.cells[column] : String(number), number);
  });

  const codes = new Map<number, string>();
  const values = cells.map((cell, index) => {
    const row = table.rows[index];
    if (cell.kind === 'text') throw textRefusal(table, row, column);
    if (cell.kind === 'code') codes.set(index, cell.code);
    if (cell.kind !== 'score') return null;
    countIn(tally.byScore, cell.score, row, column);
    countIn(tally.byNotation, cell.notation, row, column);
    return cell.score;
  });

  noteCodes(table, column, codes);
  noteWorkbookCells(table, column);
  return { values, codes };
}

function countIn<Key>(counts: Map<Key, Occurrence>, key: Key, row: InputRow, column: number): void {
  const occurrence = counts.get(key);
  if (occurrence) occurrence.count += 1;
  else counts.set(key, { row, column, count: 1 });
}

function describeCell(table: InputTable, row: InputRow, column: number): string {
  return `${table.plan.columns[column].name} is "${row.cells[column]}"`;
}

function textRefusal(table: InputTable, row: InputRow, column: number): Error {
  const advice =
    'Correct it, list the levels from the lowest up (--levels), say that it means "not scored" (--not-scored), or leave the column out (--column NAME=ignore).';
  const cause = `${describeCell(table, row, column)}, which is not a number or a known level.`;
  return rowRefusal(table, row, `${cause} ${advice}`);
}

/** Letters with no score beside them are grades or categories, and do not mean "not scored". */
function requireKnownCodes(
  table: InputTable,
  columns: readonly number[],
  read: readonly ScoreColumn[],
  { rubric }: ScoreContext,
): void {
  const known = new Set([...(rubric?.codes ?? []), ...(table.choices.notScored ?? [])].map(columnKey));
  for (const [position, { codes }] of read.entries()) {
    const [index] = [...codes].find(([, code]) => !known.has(columnKey(code))) ?? [];
    if (index !== undefined) throw textRefusal(table, table.rows[index], columns[position]);
  }
}

function noteCodes(table: InputTable, column: number, codes: ReadonlyMap<number, string>): void {
  if (codes.size === 0) return;
  const listed = [...new Set(codes.values())].slice(0, MOST_CODES_LISTED).join(', ');
  const { name } = table.plan.columns[column];
  addNote(table, `Read as "not scored": ${counted(codes.size, 'cell')} of ${name} (${listed}).`);
}

/** A failed look-up may hide a score, and a cell's format may hide its decimals. */
function noteWorkbookCells(table: InputTable, column: number): void {
  const { name } = table.plan.columns[column];
  const notAvailable = table.rows.filter(({ cells }) => cells[column] === '#N/A');
  if (notAvailable.length > 0) {
    const count = counted(notAvailable.length, 'cell');
    addNote(
      table,
      `Read as blank: ${count} of ${name} with #N/A, the first at line ${notAvailable[0].line}.`,
    );
  }

  const rounded = table.rows.find(
    (row) =>
      row.stored?.[column] !== undefined && parseNumber(row.cells[column]) !== Number(row.stored[column]),
  );
  if (rounded) {
    const example = `line ${rounded.line} shows ${rounded.cells[column]} and holds ${storedCell(rounded, column)}`;
    addNote(table, `The numbers in ${name} are read in full: ${example}.`);
  }
}

/** Levels that do not hold their scores cannot stand beside numbers, which may count in another way. */
function rangeOfLevels(table: InputTable, { byNotation }: Tally, context: ScoreContext): ScoreRange | null {
  const numbered = byNotation.get('numbered');
  if (numbered) {
    addNote(table, `Labels such as "${numbered.row.cells[numbered.column]}" are read as their numbers.`);
  }

  const notation = byNotation.has('stated') ? 'stated' : 'cefr';
  const level = byNotation.get(notation);
  if (!level) return null;

  const describeLevel = describeCell(table, level.row, level.column);
  const [, other] = [...byNotation].find(([found]) => found !== notation) ?? [];
  if (other) {
    const otherCell = `at line ${other.row.line} ${describeCell(table, other.row, other.column)}`;
    throw rowRefusal(
      table,
      level.row,
      `${describeLevel}, but ${otherCell}. Write all the scores in one way.`,
    );
  }

  const levels = table.choices.levels ?? [];
  const range = notation === 'cefr' ? CEFR_RANGE : { min: 1, max: levels.length };
  const written = context.rubric?.isInferred === false && traitScale(context.rubric, context.trait ?? '');
  if (written && (written.min !== range.min || written.max !== range.max)) {
    const cause = `${describeLevel}, but the rubric's scale is ${describeRange(written)} and has no such level.`;
    throw rowRefusal(table, level.row, cause);
  }

  const names = notation === 'cefr' ? 'A1 to C2' : levels.join(', ');
  const halves = notation === 'cefr' ? ', and a plus as half a level more' : '';
  addNote(table, `The levels ${names} are read as ${describeRange(range)}${halves}.`);
  return range;
}

function requireOnScale(table: InputTable, { byScore }: Tally, scale: Scale): void {
  for (const [score, { row, column }] of byScore) {
    if (scale.step > 0 ? isOnScale(score, scale) : isInRange(score, scale)) continue;
    const stated = describeScale({ ...scale, step: scale.step || 1 });
    throw rowRefusal(
      table,
      row,
      `${table.plan.columns[column].name} is ${score}, but the scale is ${stated}.`,
    );
  }
}

/** A rubric that staff wrote has its own check. One that was inferred shows which scores have been given before. */
function requireNoFarScore(
  table: InputTable,
  { byScore }: Tally,
  { rubric, trait = '' }: ScoreContext,
): void {
  if (rubric && !rubric.isInferred) return;

  const counts = new Map([...byScore].map(([score, { count }]) => [score, count]));
  const earlier = traitScale(rubric ?? null, trait);
  for (const point of earlier ? scalePoints(earlier) : []) counts.set(point, (counts.get(point) ?? 0) + 1);

  const far = new Set(farScores(counts).filter((score) => !earlier || !isInRange(score, earlier)));
  const [score, occurrence] = [...byScore].find(([given]) => far.has(given)) ?? [];
  if (!occurrence) return;

  const others = [...counts.keys()].filter((other) => !far.has(other)).sort((a, b) => a - b);
  const range = describeRange({ min: others[0], max: others[others.length - 1] });
  const { name } = table.plan.columns[occurrence.column];
  const advice = `Correct it, say that it means "not scored" (--not-scored ${score}), or state the scale (--scale MIN:MAX).`;
  const cause = `${name} is ${score}, which lies far off the other scores, ${range}.`;
  throw rowRefusal(table, occurrence.row, `${cause} ${advice}`);
}
