/** The report's section on how well machine scores follow the raters. */
import { counted } from '../../report/format';
import { tableOf, type ReportSection, type ReportTable } from '../../report/report';
import type { MachineEvaluation, ModelComparison } from '../machine/evaluation';
import { SMALLEST_JUDGED_GROUP, thresholdChecks, type ThresholdCheck } from '../machine/thresholds';
import { crossTableChart } from './cross-table';
import { figureColumns } from './figures';

const MOST_LISTED_CHECKS = 12;

const MACHINE_COLUMNS = figureColumns(
  'r',
  'quadraticKappa',
  'exact',
  'adjacent',
  'smd',
  'mse',
  'r2',
  'prmse',
  'rDegradation',
  'disattenuatedR',
);

export function machineSection(machine: MachineEvaluation): ReportSection {
  const blocks = [
    thresholdTable(machine),
    ...crossTableChart('First rater and rounded machine score', 'Rater', 'Machine', machine.table),
  ];
  if (machine.comparison) blocks.push(...comparisonTables(machine.comparison));
  return { title: 'The machine against people', blocks };
}

export function scoreFormSection(machine: MachineEvaluation): ReportSection {
  return { title: "The machine's scores in detail", blocks: [scoreFormTable(machine)], isFolded: true };
}

function thresholdTable(machine: MachineEvaluation): ReportTable {
  const checks = thresholdChecks(machine);
  const shown = checks.slice(0, MOST_LISTED_CHECKS);
  const more = shown.length < checks.length ? ' The other groups are under Fairness.' : '';
  return tableOf(
    'Against the usual thresholds',
    shown,
    [
      ['Figure', ({ name }) => name],
      ['Value', ({ figure }) => figure],
      ['Threshold', ({ limit }) => limit],
      ['Result', resultOf],
    ],
    {
      behind: ({ behind }) => behind ?? [],
      note: `Groups of fewer than ${SMALLEST_JUDGED_GROUP} responses are not judged.${more}`,
    },
  );
}

function resultOf({ passes }: ThresholdCheck): string {
  if (passes === null) return 'cannot tell';
  return passes ? '✓ pass' : '✗ fail';
}

function scoreFormTable(machine: MachineEvaluation): ReportTable {
  const { n, excluded, forms, bySpeaker } = machine;
  const rows = [{ ...machine, form: 'as given' }, ...forms];
  if (bySpeaker) rows.push({ ...bySpeaker, form: `means of ${counted(bySpeaker.n, 'speaker')}` });
  const note =
    `${counted(n, 'response')}; ${excluded} left out for lack of a first rating or a machine score. ` +
    'Exact and adjacent agreement use rounded scores.';
  return tableOf(
    'Each form of the score',
    rows,
    [['Machine score', ({ form }) => form], ...MACHINE_COLUMNS],
    { note },
  );
}

function comparisonTables({ n, models: [machine, rival], gain }: ModelComparison): ReportTable[] {
  const rows = [
    { ...machine, name: 'First model' },
    { ...rival, name: 'Second model' },
  ];
  return [
    tableOf(`Two models on the same ${counted(n, 'response')}`, rows, [
      ['', ({ name }) => name],
      ...MACHINE_COLUMNS,
    ]),
    tableOf('The first model minus the second', [gain], figureColumns('r', 'quadraticKappa')),
  ];
}
