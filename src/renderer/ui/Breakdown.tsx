import type { ReactNode } from 'react';
import { formatCell } from '../../core/report/format';
import { LinkButton } from './Button';
import type { Tone } from './tones';

interface Part {
  /** It follows the count. */
  readonly text: string;
  readonly count: number;
  readonly tone: Tone;
  /** Leads to what was counted. */
  open(): void;
}

/** A whole as a bar of its parts, with a link for each. Empty parts are left out. */
export function Breakdown({ parts }: { parts: readonly Part[] }): ReactNode {
  const occurring = parts.filter(({ count }) => count > 0);
  return (
    <>
      <div className="breakdown-bar" aria-hidden>
        {occurring.map(({ text, count, tone }) => (
          <i key={text} className={`tone-${tone}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <div className="breakdown-parts">
        {occurring.map(({ text, count, tone, open }) => (
          <LinkButton key={text} onPress={open}>
            <i className={`tone-${tone}`} />
            {formatCell(count).text} {text}
          </LinkButton>
        ))}
      </div>
    </>
  );
}
