import type { ReactNode } from 'react';
import { call } from '../../api/call';
import { fieldBinder, type FieldBinder, type FieldBinding } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Checkbox, NumberField, Select, TextField } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';
import { SetupForm } from './SetupForm';
import type { SavedSetup } from './types';
import { useUnsavedEdits } from './useUnsavedEdits';

const VISIBILITY_OPTIONS = [
  { value: 'blind', text: 'Hidden from raters' },
  { value: 'after-submitting', text: 'Shown after submitting' },
  { value: 'assisted', text: 'Shown while rating' },
] as const;
const BEYOND_GAP_OPTIONS = [
  { value: 'adjudicator', text: 'An adjudicator decides' },
  { value: 'third-rater', text: 'A third rater, then the closest' },
] as const;
const MACHINE_OPTIONS = [
  { value: 'unused', text: 'Has no say' },
  { value: 'check', text: 'Is a check' },
  { value: 'share', text: 'Has a share' },
] as const;
const CODED_RESPONSE_OPTIONS = [
  { value: 'withhold-total', text: "Withholds the speaker's total" },
  { value: 'leave-out', text: 'Is left out of the total' },
] as const;

export function RulesTab({ saved }: { saved: SavedSetup['rules'] }): ReactNode {
  const edits = useUnsavedEdits('rules', saved);
  const rules = edits.value;
  const bind = fieldBinder(rules, edits.change);

  async function save(): Promise<string> {
    await call('setup.saveRules', rules);
    return 'The rules are saved.';
  }

  return (
    <SetupForm
      label="Save rules"
      hint="You are asked first if any result would be lost."
      edits={edits}
      save={save}
    >
      <div className="settings stack">
        <ScreenSection title="Rating" hint="What raters see, and must do.">
          <div className="stack">
            <div className="field-grid wide">
              <Select
                label="Transcript and machine scores"
                {...bind('visibility')}
                options={VISIBILITY_OPTIONS}
              />
            </div>
            <Checkbox label="Raters must listen to all of a response first" {...bind('mustListen')} />
          </div>
        </ScreenSection>
        <ScreenSection title="Calibration and checks" hint="How raters are held to the agreed scores.">
          <div className="field-grid">
            <NumberField
              label="Pass mark"
              hint="The share of calibration scores that must be right."
              isShare
              {...bind('passMark')}
            />
            <NumberField
              label="Points off allowed"
              hint="A score this near to the agreed one is right."
              minValue={0}
              {...bind('tolerance')}
            />
            <NumberField
              label="Rate of checks"
              hint="Hidden checks for each 100 responses."
              isShare
              {...bind('checkRate')}
            />
          </div>
        </ScreenSection>
        <FinalScoreFields bind={bind} />
        <CutScoreFields {...bind('cutScores')} />
      </div>
    </SetupForm>
  );
}

function FinalScoreFields({ bind }: { bind: FieldBinder<SavedSetup['rules']> }): ReactNode {
  return (
    <ScreenSection title="Final score" hint="How ratings become a result.">
      <div className="field-grid wide">
        <NumberField
          label="Gap in points"
          hint="Ratings within it are averaged."
          minValue={0}
          {...bind('gap')}
        />
        <Select label="Beyond the gap" {...bind('beyondGap')} options={BEYOND_GAP_OPTIONS} />
        <Select label="The machine" {...bind('machine')} options={MACHINE_OPTIONS} />
        {bind('machine').value === 'share' && (
          <NumberField label="Its share" isShare {...bind('machineShare')} />
        )}
        <Select
          label="A response that cannot be scored"
          {...bind('codedResponses')}
          options={CODED_RESPONSE_OPTIONS}
        />
      </div>
    </ScreenSection>
  );
}

function CutScoreFields({
  value: cuts,
  onChange,
}: FieldBinding<SavedSetup['rules']['cutScores']>): ReactNode {
  return (
    <ScreenSection
      title="Levels"
      hint="A speaker gets the highest level whose cut score their total reaches."
    >
      <div className="stack">
        {cuts.map((cut, index) => {
          const bind = fieldBinder(
            cut,
            (changed) => onChange(cuts.with(index, changed)),
            `cutScores.${index}`,
          );
          return (
            <div key={index} className="row top-aligned">
              <TextField label="Level" {...bind('level')} />
              <NumberField label="From" {...bind('from')} />
              <Button kind="quiet" onPress={() => onChange(cuts.toSpliced(index, 1))}>
                Remove
              </Button>
            </div>
          );
        })}
        <div className="row">
          <Button onPress={() => onChange([...cuts, { level: '', from: 0 }])}>Add level</Button>
        </div>
      </div>
    </ScreenSection>
  );
}
