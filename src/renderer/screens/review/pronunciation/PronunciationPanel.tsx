import type { ReactNode } from 'react';
import { counted } from '../../../../core/report/format';
import { useCall } from '../../../api/queries';
import type { Transport } from '../../../player/transport';
import { QueryView } from '../../../ui/QueryView';
import type { ResponseInReview } from '../types';
import './pronunciation.css';
import { SpeakerSounds } from './SpeakerSounds';
import { WeakWords } from './WeakWords';

interface Props {
  readonly response: Pick<ResponseInReview, 'id' | 'speaker'>;
  readonly transport: Transport;
}

/** What to listen to in this response, and what its speaker should work on. */
export function PronunciationPanel({ response, transport }: Props): ReactNode {
  const query = useCall('scoring.pronunciation', { id: response.id });
  return (
    <QueryView query={query}>
      {({ words, sounds, responseCount }) => (
        <div className="stack pronunciation">
          <h3>Words to listen to</h3>
          {words.length > 0 ? (
            <WeakWords words={words} transport={transport} />
          ) : (
            <p className="faint">No word of this response stands out.</p>
          )}
          <h3>
            Sounds to work on{' '}
            <span className="faint small">
              from {counted(responseCount, 'response')}
              {response.speaker !== null && ` of ${response.speaker}`}
            </span>
          </h3>
          {sounds.length > 0 ? (
            <SpeakerSounds sounds={sounds} />
          ) : (
            <p className="faint">No sound is weak often enough to call it a habit.</p>
          )}
          <p className="faint small">These are the machine's estimates. Listen before you pass one on.</p>
        </div>
      )}
    </QueryView>
  );
}
