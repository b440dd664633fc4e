import type { TableKind } from '../../../core/table-kinds';
import type { Operation } from '../../app/operation';
import { collectSheet, toCsv, toXlsx, type RowBatches } from '../../files/tables/write';
import { writeAtomically } from '../../files/write';
import { EXPORT_TABLES } from './tables/catalogue';

/** Takes text piece by piece. The next piece is not made until it resolves. */
export type TextSink = (text: string) => Promise<void>;

export interface TableDestination {
  /** A workbook if it ends in .xlsx, and otherwise a CSV file. */
  readonly out?: string;
  /** Gets the table as CSV, if there is no `out`. */
  readonly write?: TextSink;
}

/** Excel reads a CSV file as UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = '\uFEFF';

export async function writeTable(
  operation: Operation,
  kind: TableKind,
  { out, write }: TableDestination,
): Promise<void> {
  const batches = EXPORT_TABLES[kind](operation);

  if (out === undefined) {
    for await (const text of csvPieces('', batches, operation.signal)) await write?.(text);
  } else if (isWorkbookPath(out)) {
    const sheet = await collectSheet(kind, batches);
    const workbook = await toXlsx([sheet]);
    await writeAtomically(out, workbook);
  } else {
    await writeAtomically(out, csvPieces(BYTE_ORDER_MARK, batches, operation.signal));
  }
}

async function* csvPieces(prefix: string, batches: RowBatches, signal: AbortSignal): AsyncGenerator<string> {
  yield prefix;
  for await (const rows of batches) {
    signal.throwIfAborted();
    yield toCsv(rows);
  }
}

function isWorkbookPath(path: string): boolean {
  return /\.xlsx$/i.test(path);
}
