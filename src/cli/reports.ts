import { reportFormatOf } from '../core/report/file-formats';
import type { Report } from '../core/report/report';
import { reportText } from '../core/report/terminal';
import type { Call } from './api';
import { print, printJson } from './terminal';

/** What `--json` and `--report` asked for. */
interface OutputOptions {
  readonly json?: boolean;
  readonly report?: readonly string[];
}

interface Findings {
  /** What `--json` prints. */
  readonly data: unknown;
  readonly report: Report;
  /** A fuller report for workbooks, where there is one. */
  readonly workbook?: Report;
}

/** The responses behind a figure, which only the window can open, and a column's first cell, which may be a name. */
const WINDOW_ONLY_KEYS = ['behind', 'furthest', 'example'];

/** Writes the files that `--report` names, then prints the findings as text or JSON. */
export async function showFindings(call: Call, options: OutputOptions, findings: Findings): Promise<void> {
  const { data, report, workbook = report } = findings;
  for (const out of options.report ?? []) {
    const isWorkbook = reportFormatOf(out) === 'xlsx';
    await call('export.report', { out, report: isWorkbook ? workbook : report });
  }

  if (options.json) await printJson(data, WINDOW_ONLY_KEYS);
  else await print(reportText(report));
}
