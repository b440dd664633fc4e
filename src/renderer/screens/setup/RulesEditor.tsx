import type { ReactNode } from 'react';
import { call, type CallOutput } from '../../api';
import { binder, Button, Check, NumberField, Select, TextField } from '../../ui/controls';
import { Section } from '../../ui/layout';
import { SaveButtons, useUnsaved } from './unsaved';

export function RulesEditor({ saved }: { saved: CallOutput<'setup.get'>['rules'] }): ReactNode {
  const edits = useUnsaved('rules', saved);
  const { value: rules, change: setRules } = edits;
  const [bind, { cutScores }] = [binder(rules, setRules), rules];
  const setCuts = bind('cutScores').onChange;
  return (
    <>
      <Section title="Rating">
        <div className="row wrap bottom">
          <Select
            label="Transcript and machine scores"
            {...bind('visibility')}
            options={[
              ['blind', 'Hidden from raters'],
              ['after-submitting', 'Shown after submitting'],
              ['assisted', 'Shown while rating'],
            ]}
          />
          <Check label="Raters must listen to all of a response first" {...bind('mustListen')} />
        </div>
      </Section>
      <Section title="Calibration and checks">
        <div className="row wrap bottom">
          <NumberField label="Pass mark" isShare {...bind('passMark')} />
          <NumberField label="Points off allowed" minValue={0} {...bind('tolerance')} />
          <NumberField label="Rate of checks" isShare {...bind('checkRate')} />
        </div>
      </Section>
      <Section title="Final score" hint="Ratings within the gap are averaged.">
        <div className="row wrap bottom">
          <NumberField label="Gap in points" minValue={0} {...bind('gap')} />
          <Select
            label="Beyond the gap"
            {...bind('beyondGap')}
            options={[
              ['adjudicator', 'An adjudicator decides'],
              ['third-rater', 'A third rater, then the closest'],
            ]}
          />
          <Select
            label="The machine"
            {...bind('machine')}
            options={[
              ['unused', 'Has no say'],
              ['check', 'Is a check'],
              ['share', 'Has a share'],
            ]}
          />
          {rules.machine === 'share' && <NumberField label="Its share" isShare {...bind('machineShare')} />}
          <Select
            label="A response that cannot be scored"
            {...bind('codedResponses')}
            options={[
              ['withhold-total', "Withholds the speaker's total"],
              ['leave-out', 'Is left out of the total'],
            ]}
          />
        </div>
      </Section>
      <Section title="Levels" hint="A speaker gets the highest level whose cut score their total reaches.">
        {cutScores.map((cut, index) => (
          <div key={index} className="row bottom">
            <TextField
              label="Level"
              {...binder(cut, (changed) => setCuts(cutScores.with(index, changed)))('level')}
            />
            <NumberField
              label="From"
              {...binder(cut, (changed) => setCuts(cutScores.with(index, changed)))('from')}
            />
            <Button kind="quiet" onPress={() => setCuts(cutScores.toSpliced(index, 1))}>
              Remove
            </Button>
          </div>
        ))}
        <div className="row">
          <Button onPress={() => setCuts([...cutScores, { level: '', from: 0 }])}>Add level</Button>
        </div>
      </Section>
      <div className="row">
        <SaveButtons
          label="Save rules"
          edits={edits}
          save={async () => (await call('setup.saveRules', rules), 'The rules are saved.')}
        />
      </div>
    </>
  );
}
