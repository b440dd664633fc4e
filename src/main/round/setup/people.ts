import type { SpeakerGroup } from '../../../core/rating/eligibility';
import type { Role } from '../../../core/rating/roles';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { AuditEvent } from '../../app/audit';
import type { Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { responseOutlines } from '../../responses/sql/responses';
import { restrictionGroupsOf } from '../assignments/restrictions';
import { deletePerson, listPeople, savePerson, type Person } from '../sql/people';
import { liveRatings } from '../sql/ratings';

export interface PersonChange {
  readonly id: string;
  /** Without it, a person keeps their role, and a new one is a rater. */
  readonly role?: Role;
  /** Without it, they stay kept from the same groups. */
  readonly keptFrom?: readonly SpeakerGroup[];
  /** Refuses a name that is taken, in upper or lower case. */
  readonly isNew?: boolean;
}

export async function requirePerson(db: Database, id: string): Promise<Person> {
  const people = await listPeople(db);
  const person = people.find((other) => other.id === id);
  if (!person) throw new Refusal(`There is nobody named "${id}" in the project.`);
  return person;
}

/** Raters and staff may rate. */
export async function requireRater(db: Database, id: string): Promise<void> {
  const { role } = await requirePerson(db, id);
  if (role === 'annotator') throw new Refusal(`${id} is an annotator, and cannot rate.`);
}

/** Adds a person, or changes only what is given. Run it through `changeRound`, which takes back work that they may no longer do. */
export async function changePerson(db: Database, change: PersonChange, notify: Notify): Promise<Person> {
  const people = await listPeople(db);
  const known = people.find(({ id }) => id === change.id);
  const namesake = people.find(
    ({ id }) => id.localeCompare(change.id, 'en', { sensitivity: 'accent' }) === 0,
  );
  if (namesake && change.isNew) throw new Refusal(`${namesake.id} is in the project already.`);

  const person = {
    id: change.id,
    role: change.role ?? known?.role ?? 'rater',
    keptFrom: change.keptFrom ?? known?.keptFrom ?? [],
  };
  const isKnownGroup = ([column, value]: SpeakerGroup): boolean =>
    known?.keptFrom.some((group) => group[0] === column && group[1] === value) ?? false;
  const addedGroups = person.keptFrom.filter((group) => !isKnownGroup(group));
  await checkGroups(db, person.id, addedGroups, notify);
  await savePerson(db, person);
  return person;
}

/** A mistyped group would keep the rater from nobody. Before any import there is nothing to check it against. */
async function checkGroups(
  db: Database,
  rater: string,
  groups: readonly SpeakerGroup[],
  notify: Notify,
): Promise<void> {
  const responses = groups.length > 0 ? await responseOutlines(db) : [];
  if (responses.length === 0) return;
  const memberships = responses.map(restrictionGroupsOf);
  const columns = new Set(memberships.flatMap((membership) => Object.keys(membership)));
  const ratings = await liveRatings(db);
  const rated = new Set(
    ratings.filter(({ rater_id }) => rater_id === rater).map(({ response_key }) => response_key),
  );

  for (const [column, value] of groups) {
    if (!columns.has(column)) {
      throw new Refusal(`The responses have no column "${column}". They have ${[...columns].join(', ')}.`);
    }
    const members = responses.filter((_, index) => memberships[index][column] === value);
    const alreadyRated = members.filter(({ key }) => rated.has(key)).length;
    if (members.length === 0) notify(`No response has the ${column} "${value}" yet.`);
    if (alreadyRated > 0) {
      notify(
        `${rater} has already rated ${counted(alreadyRated, 'response')} of that group. Those ratings count until you adjudicate.`,
      );
    }
  }
}

/** A single speaker is not named, since the entry would outlast their deletion. */
export function describePerson({ id, role, keptFrom }: Person): AuditEvent {
  const groups = keptFrom.map(([column, value]) =>
    column === 'speaker_id' ? 'one speaker' : `${column} ${value}`,
  );
  const restriction = groups.length > 0 ? `, who must not rate ${groups.join(', ')}` : '';
  return {
    sentence: `Saved ${id} as ${role}${restriction}`,
    details: { person: id, role, keptFrom: groups },
  };
}

/** Nobody can remove themselves, or anyone whom a record names. */
export async function removePerson(db: Database, id: string, removedBy: string | null): Promise<void> {
  await requirePerson(db, id);
  const isRemoved = id !== removedBy && (await deletePerson(db, id));
  if (!isRemoved) throw new Refusal(`${id} has work in the project, or is working now, and so stays.`);
}
