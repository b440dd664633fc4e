import type { Scale } from '../../core/rating/scale';
import type { DateOrder, DecimalMark } from '../../core/table-plan';
import type { TableChoices } from '../../main/files/tables/choices';
import { parseTypedList } from '../ui/typed-lists';

/** The user's changes to a reading plan, as their fields hold them. An empty one leaves the choice to Earmark. */
export interface PlanFields {
  readonly encoding: string;
  readonly sheets: readonly string[];
  readonly columns: readonly [name: string, role: string][];
  readonly dates: DateOrder | '';
  readonly decimal: DecimalMark | '';
  /** These two have commas between their items. */
  readonly levels: string;
  readonly notScored: string;
  /** As in `0 to 100`. */
  readonly scale: string;
}

export const UNCHANGED_PLAN: PlanFields = {
  encoding: 'utf-8',
  sheets: [],
  columns: [],
  dates: '',
  decimal: '',
  levels: '',
  notScored: '',
  scale: '',
};

const RANGE = /^\s*(-?\d+(?:\.\d+)?)\s*(?:to|[:–-])\s*(\d+(?:\.\d+)?)\s*$/;

/** The fields as the handlers take them. */
export function tableChoicesOf(fields: PlanFields): TableChoices & { scale?: Scale } {
  return {
    encoding: fields.encoding,
    sheets: [...fields.sheets],
    columns: [...fields.columns],
    dates: fields.dates || undefined,
    decimal: fields.decimal || undefined,
    levels: parseTypedList(fields.levels, ','),
    notScored: parseTypedList(fields.notScored, ','),
    scale: parseTypedScale(fields.scale),
  };
}

/** Its step is 0, which stands for the step that the ratings use. */
export function parseTypedScale(text: string): Scale | undefined {
  const [min, max] = RANGE.exec(text)?.slice(1).map(Number) ?? [];
  return max > min ? { min, max, step: 0 } : undefined;
}
