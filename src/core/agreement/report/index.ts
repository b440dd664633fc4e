/** The report of an agreement study. The files beside this one write its findings and its sections. */
import { counted } from '../../report/format';
import { newReport, note, type Report, type ReportSection } from '../../report/report';
import type { AgreementResults } from '../evaluate';
import type { AgreementStudy } from '../study';
import { betweenRatersSection, raterDetailSections } from './between-raters';
import { eachRaterSection } from './each-rater';
import { fairnessSection } from './fairness';
import { agreementFindings } from './findings';
import { machineSection, scoreFormSection } from './machine';
import { structureSection } from './structure';

/** The main figures come first. The detail follows, folded away. */
export function agreementReport(study: AgreementStudy, results: AgreementResults): Report {
  const { raters, machine, structure } = results;
  const machines = machine && machine.n > 0 ? [machine] : [];
  const isFiltered = Boolean(study.filters?.length);
  return newReport({
    title: isFiltered ? `${study.title} (filtered)` : study.title,
    scope: scopeOf(study),
    findings: [...agreementFindings(results), ...(study.cautions ?? [])],
    sections: [
      betweenRatersSection(results),
      ...machines.map(machineSection),
      eachRaterSection(raters),
      ...raterDetailSections(results),
      ...machines.flatMap((evaluation) => [scoreFormSection(evaluation), fairnessSection(evaluation)]),
      ...(structure ? [structureSection(structure, study.responses.length)] : []),
      methodSection(study),
    ],
    isOfOutsideData: study.isOfOutsideData,
  });
}

function scopeOf({ responses, raters, filters = [], choices = [] }: AgreementStudy): string[] {
  const rated = responses.filter(({ ratings }) => ratings.length > 0);
  return [
    filters.length > 0 ? `Filtered: only ${filters.join('; ')}.` : 'No filter.',
    `${counted(rated.length, 'rated response')} and ${counted(raters.length, 'rater')}.`,
    ...choices,
  ];
}

function methodSection({ scale, leftOut }: AgreementStudy): ReportSection {
  const method =
    `The scale runs from ${scale.min} to ${scale.max} in steps of ${scale.step}. ` +
    'The range under a figure is its 95% interval, from leaving out speakers in turn. ' +
    'A figure has none where the data cannot show how far it might be off.';
  return { title: 'What these figures rest on', blocks: [method, ...leftOut].map(note) };
}
