import type { ReactNode } from 'react';
import { USUAL_CODES, type Rubric, type Trait } from '../../../core/rating/rubric';
import { scalePoints } from '../../../core/rating/scale';
import { TEMPLATES } from '../../../core/rating/templates';
import { call, type CallOutput } from '../../api';
import { binder, Button, Menu, NumberField, TextField } from '../../ui/controls';
import { SaveButtons, useUnsaved } from './unsaved';

const NEW_TRAIT: Trait = { name: '', weight: 1, scale: { min: 1, max: 5, step: 1 }, levels: [] };
const NEW_RUBRIC = { name: 'Rubric', traits: [], codes: USUAL_CODES, isInferred: false };
const MOST_DESCRIBED_LEVELS = 21;

export function RubricEditor({ saved }: { saved: CallOutput<'setup.get'>['rubric'] }): ReactNode {
  const edits = useUnsaved<Rubric & { name: string }>('rubric', saved ?? NEW_RUBRIC);
  const { value: rubric, change: setRubric } = edits;
  const { traits } = rubric;
  const save = async (): Promise<string> =>
    `Saved as version ${await call('setup.saveRubric', { ...rubric, codes: rubric.codes.filter((code) => code.trim()) })}.`;
  return (
    <div className="stack">
      <div className="row bottom">
        <TextField
          label={saved ? `Name (version ${saved.version})` : 'Name'}
          {...binder(rubric, setRubric)('name')}
        />
        <Menu
          label="Start from a template"
          items={Object.fromEntries(
            Object.entries(TEMPLATES).map(([name, template]) => [
              name,
              () => setRubric({ name, ...template }),
            ]),
          )}
        />
        <Button onPress={() => setRubric({ ...rubric, traits: [...traits, NEW_TRAIT] })}>Add trait</Button>
        {traits.length > 0 && <SaveButtons label="Save rubric" edits={edits} save={save} />}
      </div>
      <p className="faint">
        Saving makes a new version. Ratings keep the version that they were made with; those on another scale
        are left out of the statistics.
      </p>
      {traits.map((trait, index) => (
        <TraitEditor
          key={index}
          trait={trait}
          onChange={(changed) =>
            setRubric({
              ...rubric,
              traits: changed ? traits.with(index, changed) : traits.toSpliced(index, 1),
            })
          }
        />
      ))}
      <TextField
        label="Codes for responses that cannot be scored, one to a line"
        rows={4}
        value={rubric.codes.join('\n')}
        onChange={(text) => setRubric({ ...rubric, codes: text.split('\n') })}
      />
    </div>
  );
}

function TraitEditor({ trait, onChange }: { trait: Trait; onChange(trait: Trait | null): void }): ReactNode {
  const [bind, bindScale] = [
    binder(trait, onChange),
    binder(trait.scale, (scale) => onChange({ ...trait, scale })),
  ];
  const steps = (trait.scale.max - trait.scale.min) / trait.scale.step;
  const levelAt = (score: number): Trait['levels'][number] =>
    trait.levels.find((level) => level.score === score) ?? { score, text: '', benchmarks: [] };
  const describe = (score: number, text: string): void =>
    onChange({
      ...trait,
      levels: [...trait.levels.filter((level) => level.score !== score), { ...levelAt(score), text }],
    });
  return (
    <div className="card stack">
      <div className="row bottom">
        <TextField label="Trait" {...bind('name')} />
        <NumberField label="Lowest" {...bindScale('min')} />
        <NumberField label="Highest" {...bindScale('max')} />
        <NumberField label="Step" minValue={0.001} {...bindScale('step')} />
        <NumberField label="Weight" minValue={0} {...bind('weight')} />
        <Button kind="quiet" onPress={() => onChange(null)}>
          Remove
        </Button>
      </div>
      <details>
        <summary>What each level means</summary>
        {(steps > 0 && steps < MOST_DESCRIBED_LEVELS ? scalePoints(trait.scale).reverse() : []).map(
          (score) => (
            <div key={score} className="row level-row">
              <b>{score}</b>
              <TextField
                label={`Level ${score} of ${trait.name}`}
                isBare
                value={levelAt(score).text}
                onChange={(text) => describe(score, text)}
              />
            </div>
          ),
        )}
      </details>
    </div>
  );
}
