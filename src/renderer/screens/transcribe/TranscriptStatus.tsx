import type { ReactNode } from 'react';
import { isSameTranscript } from '../../../core/text/edited-transcript';
import { useStore } from '../../state/store';
import { LinkButton } from '../../ui/Button';
import { Badge } from '../../ui/tones';
import { describeRevision, stageOf } from './revisions';
import type { ResponseToTranscribe } from './types';
import type { EditingState } from './useEditing';

interface Props {
  readonly response: ResponseToTranscribe;
  readonly editing: EditingState;
}

/** Says whether the text in the editor is a draft or what counts, and whose it is. */
export function TranscriptStatus({ response, editing: { edit, editor } }: Props): ReactNode {
  const isDraft = !isSameTranscript(useStore(edit), response.saved);
  // The text that came in a packet is only what there was to correct.
  const inForce = response.canAlign || response.inForce?.author ? response.inForce : null;

  return (
    <p className="transcript-status" role="status" aria-label="State of the transcript">
      {isDraft && (
        <>
          <Badge tone="warning">Draft</Badge> Kept for you, but it counts only once you save it.{' '}
          <LinkButton onPress={() => editor?.replace(response.saved, response.parent)}>
            Discard the draft
          </LinkButton>
        </>
      )}
      {!isDraft && !inForce && <Badge tone="neutral">Not corrected yet</Badge>}
      {!isDraft && inForce && <Badge tone="good">{stageOf(inForce)}</Badge>}
      {!isDraft && inForce && ` ${describeRevision(inForce)}`}
    </p>
  );
}
