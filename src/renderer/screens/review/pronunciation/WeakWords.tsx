import type { ReactNode } from 'react';
import type { SpokenWord } from '../../../../core/alignment/timeline';
import { isWeakPhone } from '../../../../core/pronunciation/rated-timeline';
import type { Transport } from '../../../player/transport';
import { DataTable, type ColumnRenderers } from '../../../ui/DataTable';
import { findingsOf, soundSymbol } from './findings';
import { PlayWord } from './PlayWord';

interface Props {
  readonly words: readonly SpokenWord[];
  readonly transport: Transport;
}

export function WeakWords({ words, transport }: Props): ReactNode {
  const columns: ColumnRenderers<SpokenWord> = {
    Word: ({ form, time }) => <PlayWord word={form} onPress={() => transport.playClip(time)} />,
    Expected: ({ phones }) => (
      <span className="sounds">
        {phones.map((phone, index) =>
          isWeakPhone(phone) ? (
            <mark key={index}>{soundSymbol(phone.phone)}</mark>
          ) : (
            <span key={index}>{soundSymbol(phone.phone)}</span>
          ),
        )}
      </span>
    ),
    'What was heard': (word) => findingsOf(word).join(' '),
    'Out of 10': ({ score }) => (10 * (score ?? 0)).toFixed(1),
  };
  return <DataTable label="Words to listen to" rows={words} columns={columns} />;
}
