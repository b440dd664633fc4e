/** Which groups of speakers a report may show. Figures for a few people are chance, and expose those people. */
import { groupBy } from '../collections';
import { counted } from '../report/format';
import { sum } from '../summary';

export interface GroupMember {
  /** Any value that is the same for one speaker's responses, and for no others. */
  readonly speaker: string;
  /** Empty for a response that is in no group. */
  readonly group: string;
}

export interface ReportableGroups {
  readonly names: ReadonlySet<string>;
  /** A sentence on what is not shown, which names no group. Null if all are shown. */
  readonly leftOut: string | null;
}

/** In speakers. It is the usual least for a cell of published statistics. */
const SMALLEST_GROUP = 5;

/** A heading that is made of these words alone, such as "Full name" or "student_id", is a person's. "School name" is not. */
const PERSONAL_HEADING =
  /^(first|last|full|given|family|middle|sur|fore|user|candidate|student|speaker|learner|participant|pupil|name|e|mail|phone|id|number|no|姓名|名字|学号|學號|考生)+s?$/;

export function reportableGroups(
  column: string,
  members: readonly GroupMember[],
  smallestGroup = SMALLEST_GROUP,
): ReportableGroups {
  const byGroup = groupBy(members, ({ group }) => group);
  byGroup.delete('');
  const groups = [...byGroup].map(([name, own]) => ({
    name,
    speakers: new Set(own.map(({ speaker }) => speaker)).size,
  }));
  const small = groups.filter(({ speakers }) => speakers < smallestGroup);
  const large = groups.filter(({ speakers }) => speakers >= smallestGroup);

  // Where most speakers have a value to themselves, one that several share is a common name, not a group.
  const aloneCount = groups.filter(({ speakers }) => speakers === 1).length;
  const areMostAlone = aloneCount > sum(groups.map(({ speakers }) => speakers)) / 2;
  if (areMostAlone || PERSONAL_HEADING.test(column.toLowerCase().replace(/\P{L}/gu, ''))) {
    return { names: new Set(), leftOut: `Not reported: "${column}", which names people rather than groups.` };
  }
  const leftOut = `Not reported: ${counted(small.length, 'group')} of "${column}" with fewer than ${smallestGroup} speakers.`;
  return { names: new Set(large.map(({ name }) => name)), leftOut: small.length > 0 ? leftOut : null };
}
