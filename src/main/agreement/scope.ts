/** Puts into words what a user asked of a study, so that its report cannot pass for another. */
import type { AgreementStudy } from '../../core/agreement/study';
import { DEPENDENCE_REASONS } from './independence';
import type { ProjectStudyOptions, StudyOptions } from './options';

type StudyScope = Pick<AgreementStudy, 'filters' | 'choices' | 'smallestGroup'>;

export function describeOptions(options: ProjectStudyOptions): StudyScope {
  const { prompt, within, raters, from, to, machine, rival, smallestGroup } = options;
  const filters = [
    prompt !== undefined && `the prompt ${prompt}`,
    within && `responses whose ${within[0]} is ${within[1]}`,
    raters && `ratings by ${raters.join(', ')}`,
    from && `ratings dated ${from} or later`,
    to && `ratings dated ${to} or earlier`,
  ];
  const choices = [
    machine && `The machine's scores are those of ${machine}.`,
    rival && `The second model is ${rival}.`,
    options.includeAssisted && `It includes ratings ${DEPENDENCE_REASONS.assisted}.`,
    options.includeTargeted && `It includes ratings ${DEPENDENCE_REASONS.targeted}.`,
  ];
  return { filters: filters.filter(isText), choices: choices.filter(isText), smallestGroup };
}

/** In a table with a row for each rating, naming raters leaves others out. In any other, it says which columns to read. */
export function describeTableOptions(options: StudyOptions, isLong: boolean): StudyScope {
  const { raters, machine, rival, includeAssisted, includeTargeted, smallestGroup } = options;
  const applied = { machine, rival, includeAssisted, includeTargeted, smallestGroup };
  if (isLong || !raters) return describeOptions({ ...applied, raters });
  const scope = describeOptions(applied);
  return { ...scope, choices: [`The raters are ${raters.join(', ')}.`, ...(scope.choices ?? [])] };
}

function isText(phrase: string | false | undefined): phrase is string {
  return Boolean(phrase);
}
