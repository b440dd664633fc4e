import type { ReactNode } from 'react';
import { describeRange } from '../../../core/rating/scale';
import type { ExplainedScore } from '../../../main/scoring/explained-scores';
import { RangeStrip } from '../../ui/RangeStrip';
import { Callout } from '../../ui/tones';
import type { ResponseInReview } from './types';

/** What each model gives the response, on the model's own scale. */
export function MachineScores({
  opinions: { models, remark },
}: Pick<ResponseInReview, 'opinions'>): ReactNode {
  const flags = new Set(models.flatMap(({ scores }) => scores.flatMap((score) => score.flags)));
  return (
    <section className="machine-scores" aria-label="The machine's scores">
      {models.map(({ name, scores }) => (
        <div key={name}>
          <p className="label">Machine: {name}</p>
          <div className="score-tiles">
            {scores.map((score) => (
              <ScoreTile key={score.trait} score={score} />
            ))}
          </div>
        </div>
      ))}
      {remark && <p className="faint small">{remark}</p>}
      {flags.size > 0 && <Callout tone="warning">{[...flags].join('\n')}</Callout>}
    </section>
  );
}

function ScoreTile({ score: { trait, value, low, high, scale } }: { score: ExplainedScore }): ReactNode {
  return (
    <div>
      <p>
        {trait} <strong>{value.toFixed(1)}</strong>{' '}
        <span className="faint small">on {describeRange(scale)}</span>
      </p>
      <RangeStrip
        label={`Its 90% interval is ${low.toFixed(1)} to ${high.toFixed(1)}.`}
        axis={[scale.min, scale.max]}
        band={[low, high]}
        value={value}
      />
    </div>
  );
}
