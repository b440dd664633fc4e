import type { ReactNode } from 'react';
import { FEATURES } from '../../../core/features/catalogue';
import { formatCell } from '../../../core/report/format';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import type { EditPreview } from './types';
import type { EditingState } from './useEditing';

/** A few of the features that a correction moves. */
const FOLLOWED_FEATURES = ['numwds', 'numdff', 'types', 'wpsec', 'numsil', 'gop'];

/** By their labels. */
type Figures = Record<string, number | undefined>;

/** How the edits have changed the machine's scores and some features. */
export function EditEffects({ editing, canAlign }: { editing: EditingState; canAlign: boolean }): ReactNode {
  const { first, latest, failure } = editing;
  if (!canAlign) return <p className="faint">Words are timed when your work is merged into the project.</p>;
  if (!first || !latest) {
    return (
      <p className={failure ? 'warning' : 'faint'}>
        {failure ?? 'Listening to the whole recording, to measure it. You can type and play meanwhile.'}
      </p>
    );
  }

  const before = figuresOf(first);
  const now = figuresOf(latest);
  const labels = Object.keys({ ...before, ...now });
  const columns: ColumnRenderers<string> = {
    Figure: (label) => label,
    'At first': (label) => formatFigure(before[label]),
    Now: (label) => <FigureNow before={before[label]} now={now[label]} />,
  };
  const warning = failure ?? latest.reason;
  return (
    <>
      {warning && <p className="warning">{warning}</p>}
      <DataTable label="Effects of the edits" rows={labels} columns={columns} />
    </>
  );
}

/** A change too small to show in the digits gets no arrow. */
function FigureNow({ before, now }: { before?: number; now?: number }): ReactNode {
  const text = formatFigure(now);
  if (text === formatFigure(before)) return text;
  return (
    <strong className="changed">
      {text} {Number(now) > Number(before) ? '↑' : '↓'}
    </strong>
  );
}

function figuresOf({ scores, features }: EditPreview): Figures {
  const figures: Figures = {};
  for (const { trait, value } of scores) figures[`Machine: ${trait}`] = value;
  for (const name of FOLLOWED_FEATURES) figures[FEATURES[name].label] = features[name];
  return figures;
}

function formatFigure(value: number | undefined): string {
  return formatCell(value ?? null).text;
}
