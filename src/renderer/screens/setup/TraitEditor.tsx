import type { ReactNode } from 'react';
import type { TraitDraft } from '../../../core/rating/rubric';
import { scalePoints } from '../../../core/rating/scale';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { NumberField, TextField } from '../../ui/fields';

/** A scale with more points than this gets no fields for its levels. */
const MOST_DESCRIBED_LEVELS = 21;
/** The levels of a longer scale start folded away. */
const MOST_UNFOLDED_LEVELS = 7;

interface Props {
  readonly trait: TraitDraft;
  /** Where it lies in the rubric, as in `traits.0`. */
  readonly name: string;
  onChange(trait: TraitDraft): void;
  onRemove(): void;
}

export function TraitEditor({ trait, name, onChange, onRemove }: Props): ReactNode {
  const bind = fieldBinder(trait, onChange, name);
  const scale = bind('scale');
  const bindScale = fieldBinder(scale.value, scale.onChange, scale.name);
  const scores = describableScores(trait);
  const describedCount = scores.filter((score) => levelAt(trait, score).text !== '').length;

  function describeLevel(score: number, text: string): void {
    const others = trait.levels.filter((level) => level.score !== score);
    const described = { ...levelAt(trait, score), text };
    onChange({ ...trait, levels: [...others, described] });
  }

  return (
    <div className="card stack trait-editor">
      <div className="row top-aligned">
        <TextField label="Trait" {...bind('name')} />
        <NumberField label="Lowest" {...bindScale('min')} />
        <NumberField label="Highest" {...bindScale('max')} />
        <NumberField label="Step" minValue={0.001} {...bindScale('step')} />
        <NumberField label="Weight" minValue={0} {...bind('weight')} />
        <Button kind="quiet" onPress={onRemove}>
          Remove
        </Button>
      </div>
      {scores.length > 0 && (
        <details open={scores.length <= MOST_UNFOLDED_LEVELS}>
          <summary>
            What each level means ({describedCount} of {scores.length} described)
          </summary>
          {scores.map((score) => (
            <div key={score} className="row level-row">
              <b>{score}</b>
              <TextField
                label={`Level ${score} of ${trait.name}`}
                hidesLabel
                value={levelAt(trait, score).text}
                onChange={(text) => describeLevel(score, text)}
              />
            </div>
          ))}
        </details>
      )}
    </div>
  );
}

/** Highest first. The steps are counted first, as a scale that is half typed can be empty or enormous. */
function describableScores({ scale }: TraitDraft): number[] {
  const steps = (scale.max - scale.min) / scale.step;
  const isDescribable = steps > 0 && steps < MOST_DESCRIBED_LEVELS;
  return isDescribable ? scalePoints(scale).toReversed() : [];
}

function levelAt({ levels }: TraitDraft, score: number): TraitDraft['levels'][number] {
  return levels.find((level) => level.score === score) ?? { score, text: '', benchmarks: [] };
}
