/** Says what is wrong with an input in the words of the person who gave it. A schema's own sentences are kept. */
import type { z } from 'zod';
import { groupBy } from '../../core/collections';
import { InputRefusal, type FieldFault } from '../../core/refusal';
import { counted } from '../../core/report/format';
import { capitalized } from '../../core/text/tokens';

type Path = readonly PropertyKey[];
type Issue = z.core.$ZodRawIssue;
type IssueOf<Code> = Extract<Issue, { code: Code }>;

/** What people call a key of an input, where that is not the key's own words. */
const FIELD_NAMES: Readonly<Record<string, string>> = {
  beam: 'beam width',
  checkRate: 'rate of checks',
  cutScores: 'cut scores',
  extraShare: 'share with one more rating',
  formShare: 'length of the shorter form',
  max: 'highest score',
  min: 'lowest score',
  out: 'place to save in',
  path: 'file',
  paths: 'files',
  ratings: 'number of ratings',
  recognizer: 'recogniser',
  token: 'response',
};
/** These only group other keys, and mean nothing to a user. */
const GROUPING_KEYS = ['scale', 'form', 'pauses', 'span'];

const KINDS_OF_VALUE: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  string: 'text',
};

/** Returns the checked input, or refuses it with a sentence for each wrong field. */
export function checkedInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: describeIssue });
  if (parsed.success) return parsed.data;

  // A field's later faults often only follow from its first.
  const byField = groupBy(parsed.error.issues.map(faultOf), ({ field }) => field);
  throw new InputRefusal([...byField.values()].map(([first]) => first));
}

/** A schema's own sentence does not know which item of a list it is about, so that is put before it. */
function faultOf({ path, message }: z.core.$ZodIssue): FieldFault {
  const item = describePath(path.slice(0, path.findLastIndex((key) => typeof key === 'number') + 1));
  const lacksItem = item !== '' && !message.toLowerCase().includes(item);
  return { field: path.join('.'), text: lacksItem ? `${capitalized(item)}: ${message}` : message };
}

function describeIssue(issue: Issue): string {
  const field = describePath(issue.path ?? []) || 'the request';
  const subject = capitalized(field);
  switch (issue.code) {
    case 'invalid_type':
      return describeWrongType(issue, subject);
    case 'too_small':
      return describeTooSmall(issue, field);
    case 'too_big':
      return describeTooBig(issue, subject);
    case 'invalid_value':
      return `${subject} must be ${anyOf(issue.values.map(String))}.`;
    case 'unrecognized_keys':
      return `There is no setting named ${anyOf(issue.keys)}.`;
    default:
      return `${subject} is not in a form that Earmark can use.`;
  }
}

function describeWrongType({ input, expected }: IssueOf<'invalid_type'>, subject: string): string {
  if (input === undefined) return `${subject} is missing.`;
  return `${subject} must be ${KINDS_OF_VALUE[expected] ?? 'given in full'}.`;
}

function describeTooSmall({ origin, minimum, inclusive }: IssueOf<'too_small'>, field: string): string {
  const subject = capitalized(field);
  const least = Number(minimum);
  if (origin === 'string') {
    return least === 1 ? `Fill in ${field}.` : `${subject} needs at least ${counted(least, 'character')}.`;
  }
  if (origin === 'array') return `Give at least ${least === 1 ? 'one' : least} of ${field}.`;
  return inclusive ? `${subject} must be ${least} or more.` : `${subject} must be more than ${least}.`;
}

function describeTooBig({ origin, maximum, inclusive }: IssueOf<'too_big'>, subject: string): string {
  const most = Number(maximum);
  if (origin === 'string') return `${subject} can have at most ${counted(most, 'character')}.`;
  if (origin === 'array') return `${subject} can be at most ${most} in number.`;
  return inclusive ? `${subject} must be ${most} or less.` : `${subject} must be less than ${most}.`;
}

/** `['traits', 0, 'scale', 'min']` is "the lowest score of trait 1". */
function describePath(path: Path): string {
  const phrases = path.flatMap((key, index) => {
    if (typeof key !== 'string') return [];
    const next = path[index + 1];
    if (typeof next === 'number') return [`${wordsFor(key).replace(/s$/, '')} ${next + 1}`];
    return next !== undefined && GROUPING_KEYS.includes(key) ? [] : [`the ${wordsFor(key)}`];
  });
  return phrases.reverse().join(' of ');
}

function wordsFor(key: string): string {
  if (Object.hasOwn(FIELD_NAMES, key)) return FIELD_NAMES[key];
  return key.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
}

function anyOf(words: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words.map((word) => `"${word}"`));
}
