import { z } from 'zod';
import { DATE_ORDERS, DECIMAL_MARKS, type TablePlan } from '../../../core/table-plan';
import { Refusal } from '../../../core/refusal';

/** The part of a reading plan that the user states. Whatever it leaves open is worked out from the table. */
export const tableChoicesSchema = z.object({
  /** A WHATWG label, for text that is not Unicode. */
  encoding: z.string().optional(),
  /** The sheets of a workbook to read. */
  sheets: z.array(z.string()).optional(),
  /** A role for each of these columns. */
  columns: z.array(z.tuple([z.string().min(1), z.string().min(1)])).optional(),
  dates: z.enum(DATE_ORDERS).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  /** Words that stand for the scores 1, 2 and so on. */
  levels: z.array(z.string().min(1)).optional(),
  /** Values that mean "not scored", such as 99. */
  notScored: z.array(z.string().min(1)).optional(),
});

/** A step of 0 stands for the step that the ratings use. */
export const statedScaleSchema = z.object({ min: z.number(), max: z.number(), step: z.number().min(0) });

export type TableChoices = Readonly<z.output<typeof tableChoicesSchema>>;

/** The choices for one command's tables, and the place where their plans are collected. */
export interface TableReading extends TableChoices {
  readonly plans?: TablePlan[];
}

/** What a reading found, or else why it was refused. The plans are there in both cases, so that the user can change them. */
export interface ReadingAttempt<Found> {
  readonly plans: readonly TablePlan[];
  readonly found: Found | null;
  readonly problem: string | null;
}

export async function attemptReading<Found>(
  read: (plans: TablePlan[]) => Promise<Found>,
): Promise<ReadingAttempt<Found>> {
  const plans: TablePlan[] = [];
  try {
    const found = await read(plans);
    return { plans, found, problem: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { plans, found: null, problem: error.message };
  }
}
