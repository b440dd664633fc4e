import { useEffect, useState, type ReactNode } from 'react';
import type { PromptView } from '../../main/responses/views';
import { useCall } from '../api/queries';
import { silenceOthers } from '../player/audio';

interface Props {
  readonly prompt: PromptView;
  /** Leaves out the text to be read aloud, where the transcript already shows it. */
  readonly hidesReference?: boolean;
}

/** What the candidate was asked and shown. */
export function PromptPanel({ prompt, hidesReference }: Props): ReactNode {
  const { id, text, notes, stimulusText, stimulusType } = prompt;
  const reference = hidesReference ? null : prompt.reference;
  const firstContent = text ?? notes ?? stimulusText ?? stimulusType ?? reference;
  if (!firstContent) return null;

  return (
    <div className="prompt">
      {text && <p>{text}</p>}
      {reference && (
        <p>
          <span className="faint">Read aloud:</span> {reference}
        </p>
      )}
      {stimulusText && (
        <details>
          <summary>Stimulus</summary>
          {stimulusText}
        </details>
      )}
      {id !== null && stimulusType && <Stimulus promptId={id} type={stimulusType} />}
      {notes && <p className="faint">For raters: {notes}</p>}
    </div>
  );
}

/** `type` is `audio`, or the media type of a picture. */
function Stimulus({ promptId, type }: { promptId: string; type: string }): ReactNode {
  const isAudio = type === 'audio';
  const bytes = useCall('media.stimulus', { prompt: promptId }).data;
  const url = useObjectUrl(bytes, isAudio ? 'audio/wav' : type);

  if (isAudio) {
    return (
      <audio
        controls
        src={url}
        aria-label="Stimulus"
        onPlay={(event) => silenceOthers(event.currentTarget)}
      />
    );
  }
  return <img src={url} alt="The picture that the candidate was shown" />;
}

/** An address for some bytes, which lasts as long as the component shows them. */
function useObjectUrl(bytes: Uint8Array | null | undefined, mediaType: string): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!bytes) return undefined;
    const blob = new Blob([new Uint8Array(bytes)], { type: mediaType });
    const created = URL.createObjectURL(blob);
    setUrl(created);
    return () => URL.revokeObjectURL(created);
  }, [bytes, mediaType]);
  return url;
}
