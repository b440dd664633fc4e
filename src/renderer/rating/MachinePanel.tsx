import { useState, type ReactNode } from 'react';
import { FEATURES } from '../../core/features/catalogue';
import { formatNumber } from '../../core/report/format';
import type { MachineView } from '../../main/responses/views';
import type { ExplainedScore } from '../../main/scoring/explained-scores';
import { EmptyState } from '../ui/EmptyState';
import { Select } from '../ui/fields';
import { formatMachineScore } from './machine-score';

const LONGEST_BAR_PIXELS = 70;
/** The longest bar stands for at least this many points of the scale, so that nothing is divided by zero. */
const LEAST_BAR_POINTS = 0.01;

/** Why the machine gave its score. */
export function MachinePanel({ machine: { scores, about } }: { machine: MachineView }): ReactNode {
  const [chosenTrait, setChosenTrait] = useState('total');
  const score = scores.find(({ trait }) => trait === chosenTrait) ?? scores[0];
  if (!score) return <EmptyState text="It has no machine score." />;

  const traits = scores.map(({ trait }) => trait);
  return (
    <div className="stack">
      <div className="row">
        <Select label="Trait" hidesLabel value={score.trait} onChange={setChosenTrait} options={traits} />
        <strong title="The score, and its 90% interval">{formatMachineScore(score)}</strong>
        <span className="faint">
          on a scale from {score.scale.min} to {score.scale.max}
        </span>
        {score.flags.map((flag) => (
          <span key={flag} className="warning">
            ⚑ {flag}
          </span>
        ))}
      </div>
      <FeatureContributions reasons={score.reasons} />
      {score.remainder !== null && (
        <p className="faint small">All else together: {withSign(score.remainder)}</p>
      )}
      <p className="faint small">{about}</p>
    </div>
  );
}

/** A bar for what each feature adds to the score or takes from it. */
function FeatureContributions({ reasons }: Pick<ExplainedScore, 'reasons'>): ReactNode {
  const sizes = reasons.map(({ points }) => Math.abs(points ?? 0));
  const largest = Math.max(LEAST_BAR_POINTS, ...sizes);
  return (
    <div className="reasons">
      {reasons.map(({ feature, label, points }, index) => (
        <div
          key={index}
          title={`${FEATURES[feature].definition} The figure is what it adds to an average response's score.`}
        >
          <span>{label}</span>
          <i
            className={points !== null && points < 0 ? 'bar down' : 'bar'}
            style={{ width: (LONGEST_BAR_PIXELS * sizes[index]) / largest }}
          />
          {points !== null && withSign(points)}
        </div>
      ))}
    </div>
  );
}

function withSign(points: number): string {
  return points > 0 ? `+${formatNumber(points)}` : formatNumber(points);
}
