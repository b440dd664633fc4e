import type { CallInput } from '../../api/call';
import { tableChoicesOf, UNCHANGED_PLAN } from '../../tables/plan-fields';
import { parseGroupOption } from '../../ui/group-options';
import { parseTypedList } from '../../ui/typed-lists';

/** The filters as their fields hold them. An empty text sets no filter. */
export const NO_AGREEMENT_FILTERS = {
  /** The path of a table of scores, to study in place of the project. */
  table: '',
  /** How that table is read. */
  plan: UNCHANGED_PLAN,
  trait: '',
  prompt: '',
  /** Names with commas between them. */
  raters: '',
  /** Columns of the table, with commas between them. */
  groups: '',
  /** One of `groupOptions`. */
  within: '',
  from: '',
  to: '',
  machine: '',
  rival: '',
  includeAssisted: false,
  includeTargeted: false,
};
export type AgreementFields = typeof NO_AGREEMENT_FILTERS;

/** The filters as the handler takes them. */
export function agreementRequest({ plan, ...fields }: AgreementFields): CallInput<'agreement.evaluate'> {
  const filled = Object.entries(fields).filter(([, value]) => value !== '');
  return {
    ...Object.fromEntries(filled),
    ...(fields.table !== '' && tableChoicesOf(plan)),
    raters: optionalList(fields.raters),
    groups: optionalList(fields.groups),
    within: fields.within ? parseGroupOption(fields.within) : undefined,
  };
}

function optionalList(text: string): string[] | undefined {
  return text.trim() ? parseTypedList(text, ',') : undefined;
}
