/** Tells the traits of a table with a row for each rating from its other numbers. A wrong trait would enter every total. */
import type { Rubric } from '../../../core/rating/rubric';
import { quantile, sum } from '../../../core/summary';
import { profileColumn, type ColumnProfile } from '../../files/tables/column-profile';
import { parseNumber } from '../../files/tables/numbers';
import { columnsWithRole, openColumns } from '../../files/tables/roles';
import { columnKey, storedCell, type InputTable } from '../../files/tables/table';
import { hintOfName, namesSoleScore, namesSumOrMean, namesText, type NameHint } from './column-names';

/** Indices of columns, each list in the table's order. */
export interface TraitColumns {
  readonly traits: readonly number[];
  /** These hold numbers or levels that may be scores or not. */
  readonly doubtful: readonly number[];
  /** Why each of the other open columns is no trait. */
  readonly reasons: ReadonlyMap<number, string>;
}

interface Candidate {
  readonly column: number;
  readonly name: string;
  readonly hint: NameHint;
  readonly profile: ColumnProfile;
  /** Its highest score. */
  readonly top: number;
  readonly isSoleScore: boolean;
  /** The user or the rubric says that it is a trait. */
  readonly isKnown: boolean;
}

/** A column of unknown name is in doubt if it runs this many times as high as the usual trait. A judgement. */
const MOST_SCALE_RATIO = 3;
/** A `total` that is a judgement of its own is on the traits' scale, and the sum of two runs twice as high. */
const MOST_TOTAL_RATIO = 1.5;
/** Beside traits that run so high, a column of 0 and 1 is more likely a tick. */
const LOWEST_SCALE_TOP = 3;
/** Half a tenth, since a mean is often rounded to one decimal. */
const MEAN_TOLERANCE = 0.051;
/** With fewer rows, a trait could equal the mean of the others by chance. */
const FEWEST_SUMMED_ROWS = 3;
const MOST_SUMMED_ROWS = 2000;

/** The rubric's name for the trait in a column, whose header may differ from it in case. */
export function rubricTraitNamed(rubric: Rubric | null | undefined, header: string): string | undefined {
  const names = rubric?.traits.map(({ name }) => name) ?? [];
  return names.includes(header) ? header : names.find((name) => columnKey(name) === columnKey(header));
}

export function sortTraitColumns(table: InputTable, rubric?: Rubric | null): TraitColumns {
  const stated = columnsWithRole(table, 'trait');
  const columns = [...stated, ...openColumns(table)].sort((a, b) => a - b);

  const reasons = new Map<number, string>();
  const scored: Candidate[] = [];
  for (const column of columns) {
    const name = table.columns[column];
    const trait = rubricTraitNamed(rubric, name);
    const profile = profileColumn(table, column, { rubric, trait });
    const isKnown = stated.includes(column) || trait !== undefined;
    const top = Math.max(0, ...profile.scores);
    const candidate = {
      column,
      name,
      hint: hintOfName(name),
      profile,
      top,
      isSoleScore: namesSoleScore(name),
      isKnown,
    };
    const reason = reasonToLeaveOut(candidate);
    if (reason === null) scored.push(candidate);
    else reasons.set(column, reason);
  }

  const summed = scored.filter((candidate) => sumsUpOthers(table, candidate, scored));
  for (const { column } of summed) reasons.set(column, 'the sum or mean of the traits');
  const candidates = scored.filter((candidate) => !summed.includes(candidate));
  const doubtful = candidates.filter((candidate) => isDoubtful(candidate, candidates));
  const traits = candidates.filter((candidate) => !doubtful.includes(candidate));
  return {
    traits: traits.map(({ column }) => column),
    doubtful: doubtful.map(({ column }) => column),
    reasons,
  };
}

function reasonToLeaveOut({ name, hint, profile, isKnown }: Candidate): string | null {
  if (profile.isEmpty) return 'empty';
  if (isKnown) return null;
  if (hint === 'record') return 'named like a record, not a trait';
  if (profile.holdsScores) return null;
  // Words under a trait's name may be its grades. They are refused later, if they cannot be read.
  const mayBeGrades =
    hint === 'trait' && !namesText(name) && (profile.hasFewValues || profile.scores.length > 0);
  return mayBeGrades ? null : 'text, not scores';
}

/** Whether a column named like `total` is, in every full row, the sum or the mean of two or more other candidates. */
function sumsUpOthers(table: InputTable, total: Candidate, all: readonly Candidate[]): boolean {
  if (total.isKnown || !namesSumOrMean(total.name)) return false;
  const others = all.filter(({ name }) => !namesSumOrMean(name));
  const likelyTraits = others.filter(({ hint }) => hint !== 'either');
  return [others, likelyTraits].some((parts) => parts.length > 1 && isSumOrMeanOf(table, total, parts));
}

function isSumOrMeanOf(table: InputTable, total: Candidate, parts: readonly Candidate[]): boolean {
  const fullRows = table.rows
    .slice(0, MOST_SUMMED_ROWS)
    .map((row) => [total, ...parts].map(({ column }) => parseNumber(storedCell(row, column)) ?? NaN))
    .filter((values) => !values.some(Number.isNaN));
  const isMultipleOfSum = (factor: number): boolean =>
    fullRows.every(([value, ...scores]) => Math.abs(value - factor * sum(scores)) <= MEAN_TOLERANCE);
  const isMean = fullRows.length >= FEWEST_SUMMED_ROWS && isMultipleOfSum(1 / parts.length);
  return isMean || (fullRows.length > 0 && isMultipleOfSum(1));
}

function isDoubtful(candidate: Candidate, all: readonly Candidate[]): boolean {
  const others = all.filter((other) => other !== candidate);
  if (candidate.isKnown || others.length === 0) return false;

  const usualTop = quantile(
    others.map(({ top }) => top),
    0.5,
  );
  const runsHigh = candidate.top > MOST_SCALE_RATIO * Math.max(usualTop, 2);
  if (candidate.hint === 'trait') {
    return namesSumOrMean(candidate.name) && candidate.top > MOST_TOTAL_RATIO * Math.max(usualTop, 2);
  }
  if (candidate.hint === 'either') return true;
  const isOnlyOneWithLevels = candidate.profile.hasLevels && !others.some(({ profile }) => profile.hasLevels);
  const isYesOrNo = candidate.top <= 1 && usualTop >= LOWEST_SCALE_TOP;
  return runsHigh || isYesOrNo || isOnlyOneWithLevels || others.some(({ isSoleScore }) => isSoleScore);
}
