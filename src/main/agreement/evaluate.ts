import type { AgreementResults } from '../../core/agreement/evaluate';
import type { Scale } from '../../core/rating/scale';
import { tableOf, type Report } from '../../core/report/report';
import type { TablePlan } from '../../core/table-plan';
import type { Operation } from '../app/operation';
import { compute } from '../compute/compute';
import type { ProjectStudyOptions, TableStudyOptions } from './options';
import { readProjectStudy } from './project/study';
import { readTableStudy } from './table/study';

interface AgreementRequest extends ProjectStudyOptions, TableStudyOptions {
  /** The path of a table of scores. Without it, the open project is studied. */
  readonly table?: string;
}

interface AgreementResult {
  readonly agreement: AgreementResults;
  readonly report: Report;
  /** The report, with a row for every candidate as well. That is too long for a page, but not for a spreadsheet. */
  readonly workbook: Report;
  readonly scale: Scale;
  readonly leftOut: readonly string[];
  /** Phrases for what the study was narrowed to. */
  readonly filters: readonly string[];
  /** How the table was read. A project has none. */
  readonly plans: readonly TablePlan[];
}

export async function studyAgreement(
  operation: Operation,
  request: AgreementRequest,
): Promise<AgreementResult> {
  const plans: TablePlan[] = [];
  const study =
    request.table === undefined
      ? await readProjectStudy(operation.project, request)
      : await readTableStudy(request.table, { ...request, plans });
  const { agreement, report } = await compute(operation, 'agreement', study);
  const workbook = withFairScores(report, agreement);
  return {
    agreement,
    report,
    workbook,
    scale: study.scale,
    leftOut: study.leftOut,
    filters: study.filters ?? [],
    plans,
  };
}

function withFairScores(report: Report, agreement: AgreementResults): Report {
  if (agreement.raters.persons.length === 0) return report;
  const title = 'Fair scores';
  const table = tableOf(title, agreement.raters.persons, [
    ['Speaker or response', ({ id }) => id],
    ['Ability', ({ ability }) => ability],
    ['Fair score', ({ fairScore }) => fairScore],
  ]);
  return { ...report, sections: [...report.sections, { title, blocks: [table] }] };
}
