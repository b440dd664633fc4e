import type { ReactNode } from 'react';
import { IGNORED, sheetLabel, UNDECIDED, type ColumnPlan, type SheetPlan } from '../../core/table-plan';
import { withoutCommandLineHints } from '../api/command-line-hints';
import { DataTable, type ColumnRenderers } from '../ui/DataTable';
import { Checkbox, Select, type SelectOption } from '../ui/fields';
import { Badge } from '../ui/tones';

/** The other roles go by the documented names of their columns. */
const ROLE_TEXTS: Readonly<Record<string, string>> = {
  [IGNORED]: 'Left out',
  [UNDECIDED]: 'Choose…',
  trait: 'A trait',
  rater: "A rater's scores",
  group: 'A group',
  machine: "The machine's scores",
  rival: "A second machine's scores",
  variable: 'A variable',
};

interface Props {
  readonly file: string;
  readonly sheet: SheetPlan;
  /** For one of a workbook's several sheets. */
  onRead?(isRead: boolean): void;
  onRole(column: string, role: string): void;
}

export function SheetPlanView({ file, sheet, onRead, onRole }: Props): ReactNode {
  const label = sheetLabel(file.split(/[\\/]/).at(-1) ?? file, sheet.name);
  const columns: ColumnRenderers<ColumnPlan> = {
    Column: ({ name }) => name,
    'First value': ({ example }) => <span className="faint">{example}</span>,
    'Read as': ({ name, role }) => (
      <Select
        label={`Read ${name} as`}
        hidesLabel
        value={role}
        options={roleOptions(sheet, role)}
        onChange={(chosen) => onRole(name, chosen)}
      />
    ),
    Why: ({ role, reason }) =>
      role === UNDECIDED ? (
        <Badge tone="warning">Needs your choice</Badge>
      ) : (
        <span className="small faint">{reason}</span>
      ),
  };

  return (
    <section className="stack" aria-label={label}>
      <div className="row wrap">
        {onRead ? (
          <Checkbox label={label} value={sheet.isRead} onChange={onRead} />
        ) : (
          <strong>{label}</strong>
        )}
        <Badge tone={sheet.isRead ? 'accent' : 'neutral'}>{sheet.isRead ? sheet.content : 'left out'}</Badge>
      </div>
      {sheet.columns.length > 0 && (
        <DataTable label={`Columns of ${label}`} rows={sheet.columns} columns={columns} />
      )}
      {sheet.notes.map((note) => (
        <p key={note} className="small">
          {withoutCommandLineHints(note)}
        </p>
      ))}
    </section>
  );
}

/** The roles that have words of their own come first. */
function roleOptions({ roles }: SheetPlan, present: string): SelectOption[] {
  const offered = new Set([present, IGNORED, ...roles]);
  const inWords = Object.keys(ROLE_TEXTS).filter((role) => offered.has(role));
  return [...new Set([...inWords, ...offered])].map((role) => ({
    value: role,
    text: ROLE_TEXTS[role] ?? role,
  }));
}
