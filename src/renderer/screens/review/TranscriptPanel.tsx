import { useState, type ReactNode } from 'react';
import type { Timeline } from '../../../core/alignment/timeline';
import { TranscriptView } from '../../player/TranscriptView';
import type { Transport } from '../../player/transport';
import { Select } from '../../ui/fields';
import type { ResponseInReview } from './types';

const HEADINGS: Readonly<Record<Timeline['source'], string>> = {
  corrected: 'Corrected transcript',
  reference: 'The text asked for',
  recognized: 'Recognised text',
};
const SHADING_OPTIONS = [
  { value: 'pronunciation', text: 'Shade by pronunciation' },
  { value: 'band', text: 'Shade by frequency band' },
];

/** The text of a response, with the choice of its shading. */
export function TranscriptPanel({
  response,
  transport,
}: {
  response: ResponseInReview;
  transport: Transport;
}): ReactNode {
  const [shading, setShading] = useState('pronunciation');
  const { timeline } = response.machine;
  const bands = shading === 'band' ? response.frequencyBands : undefined;

  return (
    <>
      <div className="row">
        <h2 className="grow">{timeline ? HEADINGS[timeline.source] : 'Text'}</h2>
        <Select
          label="Colour words by"
          hidesLabel
          value={shading}
          onChange={setShading}
          options={SHADING_OPTIONS}
        />
      </div>
      {timeline ? (
        <TranscriptView timeline={timeline} transport={transport} bands={bands} />
      ) : (
        <p className="transcript">{response.text}</p>
      )}
    </>
  );
}
