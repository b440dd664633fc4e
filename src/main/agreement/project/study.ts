import type { AgreementStudy, StudyResponse } from '../../../core/agreement/study';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { Project } from '../../database/project';
import { comparableRatings, type ComparableRatings } from '../../round/ratings/comparable';
import { currentRubric } from '../../round/sql/rubrics';
import { someNames, studyScale, type ProjectStudyOptions } from '../options';
import { describeOptions } from '../scope';
import { readModelScores, type ModelScores } from './model-scores';
import { selectRatings, type RatingSelection, type SelectedResponse } from './ratings';
import { factorVariables } from './variables';

/** A user may group by these too, though they are no group columns. */
const ID_COLUMNS = ['speaker_id', 'prompt_id'];

/** For each group column, the values that it has. */
type GroupValues = ReadonlyMap<string, ReadonlySet<string>>;

/** One trait's ratings and machine scores in a project. */
export async function readProjectStudy(
  { db, name }: Project,
  options: ProjectStudyOptions,
): Promise<AgreementStudy> {
  const allRatings = await comparableRatings(db);
  const trait = chooseTrait(allRatings, options.trait);
  const rubric = await currentRubric(db);
  const isScaleDeclared = !rubric?.isInferred;
  const machine = await readModelScores(db, trait, options.machine, { isScaleDeclared });
  const rival =
    options.rival === undefined ? null : await readModelScores(db, trait, options.rival, { isScaleDeclared });

  checkRaterNames(allRatings, options.raters);
  const selection = await selectRatings(db, allRatings, trait, options);
  const groupValues = groupValuesOf(selection.responses);
  checkSelection(selection, groupValues, options);
  const leftOut = [...selection.leftOut, ...describeSeenSpeakers(selection.responses, machine)];

  const traits = Object.keys(allRatings.scales);
  const variables = await factorVariables(db, traits, selection.responses, options.variables);
  const responses = selection.responses.map(({ outline, groups, ratings }): StudyResponse => ({
    id: outline.id,
    speaker: outline.speaker_id,
    prompt: outline.prompt_id,
    groups: options.groups
      ? { speaker_id: outline.speaker_id ?? '', prompt_id: outline.prompt_id ?? '', ...groups }
      : groups,
    ratings,
    machine: machine.byResponse.get(outline.key) ?? null,
    rival: rival?.byResponse.get(outline.key) ?? null,
    variables: variables.get(outline.key),
  }));

  const declaredScale = isScaleDeclared ? allRatings.scales[trait] : undefined;
  const cautions = new Set([...machine.cautions, ...(rival?.cautions ?? [])]);
  return {
    title: `Agreement in ${name}: ${trait}`,
    responses,
    raters: options.raters ?? [...selection.raters],
    hasFixedRaters: options.raters !== undefined,
    scale: studyScale(responses, options.scale ?? declaredScale),
    groupColumns: options.groups ?? defaultGroupColumns(groupValues),
    leftOut,
    cautions: [...cautions],
    ...describeOptions({ ...options, machine: machine.name, rival: rival?.name }),
  };
}

/** A rubric's only trait need not be named. */
function chooseTrait({ scales, byResponse }: ComparableRatings, named: string | undefined): string {
  if (byResponse.size === 0) throw new Refusal('The project has no ratings yet. Import some, or rate.');

  const traits = Object.keys(scales);
  if (named === undefined && traits.length === 1) return traits[0];
  if (named !== undefined && traits.includes(named)) return named;
  throw new Refusal(`Name one of the project's traits (--trait): ${traits.join(', ')}.`);
}

function groupValuesOf(responses: readonly SelectedResponse[]): GroupValues {
  const byColumn = new Map<string, Set<string>>();
  for (const { groups } of responses) {
    for (const column in groups) {
      const values = byColumn.get(column) ?? new Set();
      values.add(groups[column]);
      byColumn.set(column, values);
    }
  }
  return byColumn;
}

function defaultGroupColumns(groupValues: GroupValues): string[] {
  return [...groupValues].filter(([, values]) => values.size > 1).map(([column]) => column);
}

/** Refuses a name that no rating of the project has, whatever the filters. */
function checkRaterNames({ byResponse }: ComparableRatings, named: readonly string[] | undefined): void {
  if (!named) return;
  const raters = new Set(
    [...byResponse.values()].flatMap((ratings) => ratings.map(({ rater_id }) => rater_id)),
  );
  const unknown = named.find((rater) => !raters.has(rater));
  if (unknown !== undefined) {
    throw new Refusal(`The project has no ratings by "${unknown}". Its raters are ${someNames(raters)}.`);
  }
}

/** Refuses a selection that is empty, or that lacks a rater or a group column that was asked for. */
function checkSelection(
  { responses, raters, leftOut }: RatingSelection,
  groupValues: GroupValues,
  options: ProjectStudyOptions,
): void {
  const absentRater = options.raters?.find((rater) => !raters.has(rater));
  if (responses.length === 0 || absentRater !== undefined) {
    const whose = responses.length === 0 ? '' : ` by ${absentRater}`;
    throw new Refusal([`No ratings${whose} are left to compare.`, ...leftOut].join(' '));
  }

  const columns = [...groupValues.keys(), ...ID_COLUMNS];
  const unknownColumn = options.groups?.find((column) => !columns.includes(column));
  if (unknownColumn !== undefined) {
    throw new Refusal(
      `These responses have no group column "${unknownColumn}". They have ${someNames(columns)}.`,
    );
  }
}

function describeSeenSpeakers(responses: readonly SelectedResponse[], machine: ModelScores): string[] {
  const seen = responses.filter(({ outline }) => machine.byResponse.get(outline.key) === null);
  if (seen.length === 0) return [];
  return [
    `Left out: the machine scores of ${counted(seen.length, 'response')} whose speakers the model was trained on, and which have no cross-validated score.`,
  ];
}
