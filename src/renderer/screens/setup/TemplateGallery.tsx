import type { ReactNode } from 'react';
import { describeRange } from '../../../core/rating/scale';
import { RUBRIC_TEMPLATES } from '../../../core/rating/templates';

/** The rubrics to start from, for a project that has none. */
export function TemplateGallery({ onChoose }: { onChoose(name: string): void }): ReactNode {
  return (
    <>
      <p className="faint">
        Choose a rubric to start from, and change what you like. Or add traits of your own.
      </p>
      <div className="templates">
        {Object.entries(RUBRIC_TEMPLATES).map(([name, { traits }]) => (
          <button key={name} type="button" className="card" onClick={() => onChoose(name)}>
            <strong>{name}</strong>
            {traits.map((trait) => (
              <span key={trait.name} className="faint">
                {trait.name}, {describeRange(trait.scale)}
              </span>
            ))}
          </button>
        ))}
      </div>
    </>
  );
}
