/** Everything that a study says about its machine scores. */
import { groupBy } from '../../collections';
import type { Scale } from '../../rating/scale';
import { responsesBehind, type ResponseIds } from '../../report/report';
import { mean } from '../../summary';
import { crossTable, type CrossTable } from '../cross-table';
import { reportableGroups } from '../groups';
import { firstScore, secondScore, speakerKey, type AgreementStudy, type RatedResponse } from '../study';
import {
  machineStatistics,
  modelDifference,
  type MachineRow,
  type MachineStatistics,
  type ModelDifference,
} from './accuracy';
import { fairness, type Fairness, type GroupFairness } from './fairness';
import { scoreForms } from './score-forms';

export interface MachineEvaluation extends MachineStatistics {
  readonly n: number;
  /** Responses that lack a first rating or a machine score. */
  readonly excluded: number;
  readonly table: CrossTable | null;
  /** The same statistics for the score trimmed, rounded and rescaled. */
  readonly forms: readonly (MachineStatistics & { readonly form: string })[];
  /** The same for each speaker's mean scores, if any speaker has several responses. */
  readonly bySpeaker: (MachineStatistics & { readonly n: number }) | null;
  readonly groups: readonly GroupEvaluation[];
  readonly explained: readonly GroupColumnEvaluation[];
  /** Sentences on the groups and the columns that are not reported. */
  readonly groupsLeftOut: readonly string[];
  readonly comparison: ModelComparison | null;
}

/** The responses with one value in one group column. */
export interface GroupEvaluation extends GroupFairness {
  readonly column: string;
  readonly behind: ResponseIds;
}

export interface GroupColumnEvaluation extends Omit<Fairness, 'groups'> {
  readonly column: string;
  /** Responses with nothing in the column, or in a group that is not reported. */
  readonly ungrouped: number;
}

/** The machine and its rival, on the responses that both scored. */
export interface ModelComparison {
  readonly n: number;
  readonly models: readonly [machine: MachineStatistics, rival: MachineStatistics];
  readonly gain: ModelDifference;
}

interface ResponseRow extends MachineRow {
  readonly id: string;
  readonly response: RatedResponse;
}

interface GroupColumnResult {
  readonly groups: readonly GroupEvaluation[];
  /** Null if no group is reported. */
  readonly explained: GroupColumnEvaluation | null;
  readonly leftOut: string | null;
}

const NO_GROUP = '';

export function evaluateMachine(
  study: AgreementStudy,
  responses: readonly RatedResponse[],
): MachineEvaluation {
  const { scale } = study;
  const rows = responses.flatMap((response) => rowOf(study, response) ?? []);
  const pairs = rows.map(({ id, human, machine }) => ({ id, a: human, b: machine }));
  const columns = study.groupColumns.map((column) => evaluateGroupColumn(rows, column, study.smallestGroup));
  return {
    n: rows.length,
    excluded: study.responses.length - rows.length,
    ...machineStatistics(rows, scale),
    table: crossTable(study, pairs),
    forms: evaluateForms(rows, scale),
    bySpeaker: evaluateBySpeaker(rows, scale),
    groups: columns.flatMap(({ groups }) => groups),
    explained: columns.flatMap(({ explained }) => explained ?? []),
    groupsLeftOut: columns.flatMap(({ leftOut }) => leftOut ?? []),
    comparison: compareWithRival(rows, scale),
  };
}

function rowOf(study: AgreementStudy, response: RatedResponse): ResponseRow | null {
  const { id, block, scores, machine } = response;
  const human = firstScore(study, response);
  if (human === null || machine === null) return null;
  return { id, response, block, scores, human, machine, second: secondScore(study, response) };
}

function withMachineScore({ block, human, second, scores }: MachineRow, machine: number): MachineRow {
  return { block, human, second, scores, machine };
}

function evaluateForms(rows: readonly MachineRow[], scale: Scale): MachineEvaluation['forms'] {
  return Object.entries(scoreForms(rows, scale)).map(([form, transform]) => {
    const transformed = rows.map((row) => withMachineScore(row, transform(row.machine)));
    return { form, ...machineStatistics(transformed, scale) };
  });
}

function evaluateBySpeaker(rows: readonly ResponseRow[], scale: Scale): MachineEvaluation['bySpeaker'] {
  // A response that names no speaker stands alone.
  const bySpeaker = groupBy(rows, ({ response }) => response.speaker ?? response);
  if (bySpeaker.size === rows.length) return null;
  const means = [...bySpeaker.values()].map(meanRow);
  return { n: means.length, ...machineStatistics(means, scale) };
}

/** One speaker's mean scores. There is a second human score only if every response has one. */
function meanRow(rows: readonly MachineRow[]): MachineRow {
  const human = mean(rows.map((row) => row.human));
  const machine = mean(rows.map((row) => row.machine));
  const secondScores = rows.map((row) => row.second);
  const second = secondScores.every((score) => score !== null) ? mean(secondScores) : null;
  return {
    block: rows[0].block,
    human,
    second,
    scores: second === null ? [human] : [human, second],
    machine,
  };
}

function evaluateGroupColumn(
  rows: readonly ResponseRow[],
  column: string,
  smallestGroup: number | undefined,
): GroupColumnResult {
  const values = rows.map(({ response }) => ({
    speaker: speakerKey(response),
    group: response.groups[column] ?? NO_GROUP,
  }));
  const { names, leftOut } = reportableGroups(column, values, smallestGroup);
  if (names.size === 0) return { groups: [], explained: null, leftOut };

  const grouped = rows.map((row, index) => {
    const { group } = values[index];
    return { group: names.has(group) ? group : NO_GROUP, ...row };
  });
  const members = groupBy(grouped, ({ group }) => group);
  const { groups, errorExplained, squaredErrorExplained } = fairness(grouped);
  const named = groups.filter(({ group }) => group !== NO_GROUP);
  const ungrouped = members.get(NO_GROUP)?.length ?? 0;
  return {
    groups: named.map((group) => ({
      ...group,
      column,
      behind: responsesBehind(members.get(group.group) ?? []),
    })),
    explained: { column, errorExplained, squaredErrorExplained, ungrouped },
    leftOut,
  };
}

function compareWithRival(rows: readonly ResponseRow[], scale: Scale): ModelComparison | null {
  const shared = rows.flatMap((row) => {
    const { rival } = row.response;
    return rival === null ? [] : [{ rival, ...row }];
  });
  if (shared.length === 0) return null;
  const rivalRows = shared.map((row) => withMachineScore(row, row.rival));
  return {
    n: shared.length,
    models: [machineStatistics(shared, scale), machineStatistics(rivalRows, scale)],
    gain: modelDifference(shared),
  };
}
