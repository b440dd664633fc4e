import type { ReactNode } from 'react';

type Range = readonly [from: number, to: number];

interface Props {
  /** Says in words what it shows. */
  readonly label: string;
  readonly axis: Range;
  readonly band: Range;
  readonly value: number;
}

/** A value as a dot on a line, over a band such as its interval. */
export function RangeStrip({ label, axis: [least, most], band: [from, to], value }: Props): ReactNode {
  const percentAt = (point: number): number => (most > least ? (100 * (point - least)) / (most - least) : 50);
  return (
    <span className="range-strip" role="img" aria-label={label} title={label}>
      <i style={{ left: `${percentAt(from)}%`, right: `${100 - percentAt(to)}%` }} />
      <b style={{ left: `${percentAt(value)}%` }} />
    </span>
  );
}
