import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** The colour of a state. It is never the only cue. */
export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'danger';

const ICONS: Readonly<Record<Tone, LucideIcon>> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface Props {
  readonly tone: Tone;
  readonly children: ReactNode;
}

/** A state in a word or two. */
export function Badge({ tone, children }: Props): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

/** A sentence that stands out. One about a failure is also announced. */
export function Callout({ tone, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`callout tone-${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}
