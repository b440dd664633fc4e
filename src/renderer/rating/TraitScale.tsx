import { useId, type ReactNode } from 'react';
import type { Trait } from '../../core/rating/rubric';
import { scalePoints } from '../../core/rating/scale';
import type { ExplainedScore } from '../../main/scoring/explained-scores';
import { chordOf } from '../keys/chords';
import { describedLevels, LevelDescriptor } from './LevelDescriptor';
import { formatMachineScore } from './machine-score';
import { describePoints } from './score-entry';

/** Enough for 0 to 20, or 0 to 10 in halves. A longer scale has only its box. */
const MOST_BUTTONS = 21;

interface Props {
  readonly trait: Trait;
  /** What stands in the box. */
  readonly text: string;
  readonly score?: number;
  /** Why the text is no score. */
  readonly refusal: string | null;
  /** The marked trait describes all its levels, and any other only the chosen one. */
  readonly isMarked: boolean;
  readonly hidesLevels?: boolean;
  readonly machineScore?: ExplainedScore;
  onMark(): void;
  onChoose(score: number): void;
  onReplace(text: string): void;
}

export function TraitScale(props: Props): ReactNode {
  const { trait, text, score, refusal, isMarked, hidesLevels, machineScore } = props;
  const id = useId();
  const points = scalePoints(trait.scale);
  const levels = hidesLevels ? [] : describedLevels(trait.levels);
  const shownLevels = levels.filter((level) => isMarked || level.score === score);

  return (
    <div className={isMarked ? 'trait active' : 'trait'}>
      <div className="trait-head">
        <label className="name" htmlFor={id}>
          {trait.name}
        </label>
        <span className="range">{describePoints(trait.scale)}</span>
        {machineScore && (
          <span className="machine" title="The machine's score, and its 90% interval">
            machine {formatMachineScore(machineScore)}
          </span>
        )}
        <input
          id={id}
          className="score-box"
          inputMode="decimal"
          autoComplete="off"
          value={text}
          aria-invalid={refusal !== null}
          aria-describedby={refusal === null ? undefined : `${id}-refusal`}
          onChange={(event) => props.onReplace(event.target.value)}
          onClick={props.onMark}
          onKeyDown={(event) => chordOf(event) === 'Control+A' && props.onMark()}
          onFocus={() => !isMarked && props.onMark()}
        />
      </div>
      {points.length <= MOST_BUTTONS && (
        <PointButtons name={trait.name} points={points} score={score} onChoose={props.onChoose} />
      )}
      {refusal !== null && (
        <p id={`${id}-refusal`} className="error small" role="alert">
          {refusal}
        </p>
      )}
      {shownLevels.map((level) => (
        <LevelDescriptor key={level.score} level={level} isChosen={level.score === score} />
      ))}
    </div>
  );
}

interface PointButtonsProps extends Pick<Props, 'score' | 'onChoose'> {
  readonly name: string;
  readonly points: readonly number[];
}

/** These are for the mouse. The keyboard has the box, so Tab goes from one trait to the next. */
function PointButtons({ name, points, score, onChoose }: PointButtonsProps): ReactNode {
  return (
    <div className="points" role="radiogroup" aria-label={name}>
      {points.map((point) => (
        <label key={point}>
          <input
            type="radio"
            tabIndex={-1}
            checked={point === score}
            readOnly
            onClick={() => onChoose(point)}
          />
          {point}
        </label>
      ))}
    </div>
  );
}
