import { reportFormatOf } from '../../core/report/file-formats';
import { reportPage } from '../../core/report/page';
import type { Report } from '../../core/report/report';
import { reportSheets } from '../../core/report/workbook';
import { Refusal } from '../../core/refusal';
import type { Shell } from '../jobs/shell';
import { toXlsx } from '../files/tables/write';
import { writeAtomically } from '../files/write';

/** Writes the reports in the form that the name of `out` asks for, or refuses the name. */
export async function writeReportFile(
  { printToPdf }: Shell,
  out: string,
  title: string,
  reports: readonly Report[],
): Promise<void> {
  const format = reportFormatOf(out);
  if (format === 'html') return writeAtomically(out, reportPage(title, reports));
  if (format === 'xlsx' && reports.length === 1) {
    return writeAtomically(out, await toXlsx(reportSheets(reports[0])));
  }
  if (format !== 'pdf') throw new Refusal(`Cannot write ${out}. End the name in .html.`);
  if (!printToPdf) {
    throw new Refusal(
      `Cannot write ${out}: only Earmark's window makes PDFs. End the name in .html, and print that page from a browser.`,
    );
  }
  const page = reportPage(title, reports.map(unfolded));
  return writeAtomically(out, await printToPdf(page));
}

/** Nobody can open a fold on paper. */
function unfolded(report: Report): Report {
  return { ...report, sections: report.sections.map((section) => ({ ...section, isFolded: false })) };
}
