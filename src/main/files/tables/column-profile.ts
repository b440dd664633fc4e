/** What a column seems to hold, from its first cells. */
import { classifyScore, type ScoreContext } from './scores';
import { storedCell, type InputTable } from './table';

export interface ColumnProfile {
  /** The distinct scores. */
  readonly scores: readonly number[];
  /** Most of its filled cells are scores or codes, and some are scores. A stray word among them is then refused, and hides no trait. */
  readonly holdsScores: boolean;
  /** Some of its scores are written as levels. */
  readonly hasLevels: boolean;
  /** Some cell is neither a score nor a code. */
  readonly hasText: boolean;
  /** It takes a few short values, as grades in words or letters do. */
  readonly hasFewValues: boolean;
  readonly isEmpty: boolean;
}

/** So many filled cells are enough to tell scores from text. */
const SAMPLED_CELLS = 2000;
/** Both are judgements, which leave room for a scale such as ACTFL's, from `Novice Low` to `Distinguished`. */
const MOST_GRADES = 15;
const LONGEST_GRADE = 25;

export function profileColumn(table: InputTable, column: number, context: ScoreContext = {}): ColumnProfile {
  const scores = new Set<number>();
  let filled = 0;
  let texts = 0;
  let hasLevels = false;
  const sample = sampleCells(table, column);
  for (const [text, count] of sample) {
    const cell = classifyScore(table, context, text);
    if (cell.kind !== 'blank') filled += count;
    if (cell.kind === 'text') texts += count;
    if (cell.kind !== 'score') continue;
    scores.add(cell.score);
    hasLevels ||= cell.notation !== 'number';
  }
  const holdsScores = scores.size > 0 && texts <= filled / 2;
  const hasFewValues =
    sample.size <= MOST_GRADES && [...sample.keys()].every(({ length }) => length <= LONGEST_GRADE);
  return {
    hasFewValues,
    scores: [...scores],
    holdsScores,
    hasLevels,
    hasText: texts > 0,
    isEmpty: filled === 0,
  };
}

/** How often each text occurs. */
function sampleCells({ rows }: InputTable, column: number): Map<string, number> {
  const counts = new Map<string, number>();
  let sampled = 0;
  for (const row of rows) {
    const cell = storedCell(row, column);
    if (cell === '') continue;
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
    sampled += 1;
    if (sampled === SAMPLED_CELLS) break;
  }
  return counts;
}
