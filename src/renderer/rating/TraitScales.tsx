import type { ReactNode } from 'react';
import { isModelComparable } from '../../core/rating/comparability';
import type { Rubric, ScoresOrCode, Trait } from '../../core/rating/rubric';
import type { ExplainedScore } from '../../main/scoring/explained-scores';
import { refusalOf, type EntryEvent, type ScoreEntry } from './score-entry';
import { TraitScale } from './TraitScale';

interface Props {
  readonly rubric: Rubric;
  readonly form: ScoresOrCode;
  readonly entry: ScoreEntry;
  /** The rater has tried to submit, so a trait without a score says that it needs one. */
  readonly asksForScores: boolean;
  readonly machineScores?: readonly ExplainedScore[];
  readonly hidesLevels?: boolean;
  onEvent(event: EntryEvent): void;
}

/** Every trait's scale. While the form has a code it shows no scores, since none would be stored. */
export function TraitScales(props: Props): ReactNode {
  const { rubric, form, entry, asksForScores, machineScores, hidesLevels, onEvent } = props;
  const isScored = form.code === null;

  function machineScoreOf({ name }: Trait): ExplainedScore | undefined {
    return machineScores?.find(
      ({ trait, scale }) => trait === name && isModelComparable(rubric, trait, scale),
    );
  }

  function refusalAt(index: number): string | null {
    const isMissing = asksForScores && entry.texts[index] === '';
    if (isMissing) return `Give a score for ${rubric.traits[index].name}.`;

    const refusal = refusalOf(rubric.traits, entry, index);
    return refusal && index === entry.typedInto ? `${refusal} Esc clears it.` : refusal;
  }

  return rubric.traits.map((trait, index) => (
    <TraitScale
      key={trait.name}
      trait={trait}
      text={isScored ? entry.texts[index] : ''}
      score={isScored ? form.scores[trait.name] : undefined}
      refusal={isScored ? refusalAt(index) : null}
      isMarked={index === entry.marked}
      hidesLevels={hidesLevels}
      machineScore={machineScoreOf(trait)}
      onMark={() => onEvent({ kind: 'mark', trait: index })}
      onChoose={(score) => onEvent({ kind: 'choose', trait: index, score })}
      onReplace={(text) => onEvent({ kind: 'replace', trait: index, text })}
    />
  ));
}
