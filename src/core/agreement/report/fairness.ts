/** The report's section on whether machine scores treat groups of speakers alike. */
import {
  note,
  tableOf,
  type IntervalChart,
  type ReportColumn,
  type ReportSection,
  type ReportTable,
} from '../../report/report';
import type { GroupColumnEvaluation, GroupEvaluation, MachineEvaluation } from '../machine/evaluation';
import { figureColumns } from './figures';

const MOST_DRAWN_GROUPS = 40;

const HEADINGS = {
  errorExplained: {
    name: 'Of the error',
    hint: 'The adjusted R² of the group in machine minus rater: a bias.',
    format: 'share',
  },
  squaredErrorExplained: {
    name: 'Of the squared error',
    hint: 'The adjusted R² of the group in the squared error: unequal accuracy.',
    format: 'share',
  },
  ungrouped: {
    name: 'In no group',
    hint: 'Responses with nothing in this column, or in a group that is not reported. Here they count as one more group.',
  },
} as const satisfies Record<string, ReportColumn>;

export function fairnessSection({ groups, explained, groupsLeftOut }: MachineEvaluation): ReportSection {
  const blocks = groups.length > 0 ? [smdChart(groups), groupTable(groups), explainedTable(explained)] : [];
  return { title: 'Fairness', blocks: [...blocks, ...groupsLeftOut.map(note)], isFolded: true };
}

function smdChart(groups: readonly GroupEvaluation[]): IntervalChart {
  const drawn = groups.slice(0, MOST_DRAWN_GROUPS);
  return {
    kind: 'intervals',
    title: 'Machine minus rater, in standard deviations',
    reference: 0,
    items: drawn.map((group) => ({ label: labelOf(group), figure: group.smd, behind: group.behind })),
  };
}

function groupTable(groups: readonly GroupEvaluation[]): ReportTable {
  return tableOf('Groups', groups, [['Group', labelOf], ...figureColumns('n', 'smd', 'dsm')], {
    behind: ({ behind }) => behind,
  });
}

function explainedTable(columns: readonly GroupColumnEvaluation[]): ReportTable {
  return tableOf('What the group explains', columns, [
    ['Column', ({ column }) => column],
    [HEADINGS.errorExplained, ({ errorExplained }) => errorExplained],
    [HEADINGS.squaredErrorExplained, ({ squaredErrorExplained }) => squaredErrorExplained],
    [HEADINGS.ungrouped, ({ ungrouped }) => ungrouped],
  ]);
}

function labelOf({ column, group }: GroupEvaluation): string {
  return `${column}: ${group}`;
}
