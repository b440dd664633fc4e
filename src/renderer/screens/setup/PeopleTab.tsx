import { useState, type ReactNode } from 'react';
import { ROLES, type Role } from '../../../core/rating/roles';
import { InputRefusal } from '../../../core/refusal';
import { call } from '../../api/call';
import { runAction } from '../../api/notices';
import { useSession } from '../../api/queries';
import { ActionForm } from '../../ui/ActionForm';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { Select, TextField } from '../../ui/fields';
import { groupOptions, parseGroupOption } from '../../ui/group-options';
import { ScreenSection } from '../../ui/Screen';
import { AccessCodeButton } from './AccessCodeButton';
import type { SavedSetup } from './types';

type Person = SavedSetup['people'][number];

function saveRole(id: string, role: Role): void {
  runAction(() => call('setup.savePerson', { id, role }));
}

function saveExcludedGroups(id: string, groups: Person['keptFrom']): void {
  const keptFrom = groups.map(([column, value]): [string, string] => [column, value]);
  runAction(() => call('setup.savePerson', { id, keptFrom }));
}

function removePerson(id: string): void {
  runAction(async () => {
    await call('setup.removePerson', { id });
    return `Removed ${id}.`;
  });
}

/** Every change here is saved at once. */
export function PeopleTab({ people, groups }: Pick<SavedSetup, 'people' | 'groups'>): ReactNode {
  const isProtected = useSession()?.hasPassphrase;
  const columns: ColumnRenderers<Person> = {
    Name: ({ id }) => id,
    Role: (person) => (
      <Select
        label={`Role of ${person.id}`}
        hidesLabel
        value={person.role}
        onChange={(role) => saveRole(person.id, role)}
        options={ROLES}
      />
    ),
    'Must not rate': (person) => <ExcludedGroups person={person} groups={groups} />,
    ...(isProtected && { 'Access code': ({ id, role }) => role !== 'staff' && <AccessCodeButton id={id} /> }),
    Action: ({ id }) => (
      <Button kind="quiet" label={`Remove ${id}`} onPress={() => removePerson(id)}>
        Remove
      </Button>
    ),
  };
  return (
    <div className="page">
      <NewPersonForm />
      {people.length > 0 && (
        <ScreenSection title="In the project" hint="Changes here are saved at once.">
          <div className="people-table">
            <DataTable label="People" rows={people} columns={columns} />
          </div>
        </ScreenSection>
      )}
    </div>
  );
}

function NewPersonForm(): ReactNode {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('rater');

  async function add(): Promise<string> {
    if (name.trim() === '') throw new InputRefusal([{ field: 'id', text: "Type the person's name." }]);
    await call('setup.savePerson', { id: name, role, isNew: true });
    // The next name may have been begun meanwhile.
    setName((typed) => (typed === name ? '' : typed));
    return `Added ${name.trim()}.`;
  }

  return (
    <div className="settings">
      <ScreenSection
        title="Add a person"
        hint="Raters score, annotators correct transcripts, and staff see everything."
      >
        <ActionForm run={add}>
          <div className="row top-aligned">
            <TextField label="Name" name="id" value={name} onChange={setName} />
            <Select<Role> label="Role" value={role} onChange={setRole} options={ROLES} />
            <Button type="submit" kind="primary">
              Add person
            </Button>
          </div>
        </ActionForm>
      </ScreenSection>
    </div>
  );
}

/** The groups of candidates that a person must not rate, such as their own class. */
function ExcludedGroups({ person, groups }: { person: Person; groups: SavedSetup['groups'] }): ReactNode {
  const { id, keptFrom } = person;
  const add = (option: string): void => saveExcludedGroups(id, [...keptFrom, parseGroupOption(option)]);
  const remove = (index: number): void => saveExcludedGroups(id, keptFrom.toSpliced(index, 1));
  const options = [{ value: '', text: 'Add a group…' }, ...groupOptions(groups)];

  return (
    <div className="row wrap">
      {keptFrom.map((group, index) => (
        <Button key={index} onPress={() => remove(index)}>
          {group.join(': ')} ×
        </Button>
      ))}
      <Select label={`Keep ${id} from a group`} hidesLabel value="" onChange={add} options={options} />
    </div>
  );
}
