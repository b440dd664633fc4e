import { useState, type ReactNode } from 'react';
import { UNDECIDED, type TablePlan } from '../../core/table-plan';
import { withoutCommandLineHints } from '../api/command-line-hints';
import { fieldBinder, type FieldBinding } from '../ui/binding';
import { Button } from '../ui/Button';
import { Select, TextField } from '../ui/fields';
import { Callout } from '../ui/tones';
import { parseTypedScale, UNCHANGED_PLAN, type PlanFields } from './plan-fields';

import { SheetPlanView } from './SheetPlanView';

const ENCODINGS = [
  { value: 'utf-8', text: 'Unicode' },
  { value: 'windows-1252', text: 'Western European' },
  { value: 'windows-1250', text: 'Central European' },
  { value: 'windows-1251', text: 'Cyrillic' },
  { value: 'windows-1254', text: 'Turkish' },
  { value: 'windows-1256', text: 'Arabic' },
  { value: 'gbk', text: 'Simplified Chinese (GBK)' },
  { value: 'big5', text: 'Traditional Chinese (Big5)' },
  { value: 'shift_jis', text: 'Japanese (Shift JIS)' },
  { value: 'euc-kr', text: 'Korean' },
];
const AS_SHOWN = { value: '', text: 'As the table shows' } as const;
const DATE_OPTIONS = [
  AS_SHOWN,
  { value: 'dmy', text: 'Day first' },
  { value: 'mdy', text: 'Month first' },
] as const;
const DECIMAL_OPTIONS = [
  AS_SHOWN,
  { value: 'point', text: 'Point, as in 2.5' },
  { value: 'comma', text: 'Comma, as in 2,5' },
] as const;

interface Props extends FieldBinding<PlanFields> {
  readonly plans: readonly TablePlan[];
  /** Why the tables are refused as they are now read. */
  readonly problem: string | null;
}

/** Shows what each sheet and column is taken for, and lets the user change it. */
export function PlanEditor({ plans, problem, value, onChange }: Props): ReactNode {
  // A problem opens the rarer choices, and they stay open while the user types its answer.
  const [isOpen, setOpen] = useState(false);
  const [shownProblem, setShownProblem] = useState<string | null>(null);
  if (problem !== shownProblem) {
    setShownProblem(problem);
    if (problem !== null && !hasUndecidedColumn(plans)) setOpen(true);
  }

  const bind = fieldBinder(value, onChange);
  const sheets = plans.flatMap(({ file, sheets: own }) =>
    own.map((sheet) => ({ file, sheet, count: own.length })),
  );
  const readNames = sheets.flatMap(({ sheet }) => (sheet.isRead && sheet.name !== null ? [sheet.name] : []));
  const holdsRatings = sheets.some(({ sheet }) => sheet.roles.includes('trait'));

  function setSheet(name: string | null, isRead: boolean): void {
    const others = readNames.filter((other) => other !== name);
    onChange({ ...value, sheets: isRead && name !== null ? [...others, name] : others });
  }

  function setRole(name: string, role: string): void {
    const others = value.columns.filter(([other]) => other !== name);
    onChange({ ...value, columns: [...others, [name, role]] });
  }

  const isScaleMistyped = value.scale.trim() !== '' && !parseTypedScale(value.scale);
  return (
    <div className="stack">
      {problem !== null && <Callout tone="danger">{withoutCommandLineHints(problem)}</Callout>}
      {sheets.map(({ file, sheet, count }, index) => (
        <SheetPlanView
          key={index}
          file={file}
          sheet={sheet}
          onRead={count > 1 ? (isRead) => setSheet(sheet.name, isRead) : undefined}
          onRole={setRole}
        />
      ))}
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>How values are read</summary>
        <div className="row wrap top-aligned">
          <Select label="Text encoding" {...bind('encoding')} options={ENCODINGS} />
          {sheets.length > 0 && (
            <Select label="Decimal mark" {...bind('decimal')} options={DECIMAL_OPTIONS} />
          )}
          {holdsRatings && (
            <>
              <Select label="Dates" {...bind('dates')} options={DATE_OPTIONS} />
              <TextField label="Levels, from the lowest" placeholder="Weak, Fair, Good" {...bind('levels')} />
              <TextField label="Values for not scored" placeholder="99" {...bind('notScored')} />
              <TextField
                label="Scale"
                placeholder="0 to 100"
                hint={isScaleMistyped ? 'Not used until it reads like 0 to 100.' : undefined}
                {...bind('scale')}
              />
            </>
          )}
        </div>
      </details>
      {JSON.stringify(value) !== JSON.stringify(UNCHANGED_PLAN) && (
        <div className="row">
          <Button onPress={() => onChange(UNCHANGED_PLAN)}>Undo my changes</Button>
        </div>
      )}
    </div>
  );
}

function hasUndecidedColumn(plans: readonly TablePlan[]): boolean {
  const sheets = plans.flatMap((plan) => plan.sheets);
  return sheets.some(({ columns }) => columns.some(({ role }) => role === UNDECIDED));
}
