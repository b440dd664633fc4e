import type { ReactNode } from 'react';
import { useCall } from '../../api/queries';
import { WordPairings } from '../../player/WordPairings';
import { Button } from '../../ui/Button';
import { Badge } from '../../ui/tones';
import { describeRevision } from './revisions';
import type { ResponseToTranscribe } from './types';
import type { EditingState } from './useEditing';

interface Props {
  /** Oldest first. */
  readonly revisions: ResponseToTranscribe['revisions'];
  readonly editing: EditingState;
}

/** The saved versions of a transcript, and how the text in the editor differs from the recogniser's. */
export function RevisionList({ revisions, editing: { editor, latest } }: Props): ReactNode {
  const recognized = latest?.recognized;
  const current = editor?.view.state.doc.toString() ?? '';
  const difference = useCall(
    'transcripts.difference',
    { from: recognized ?? '', to: current },
    { enabled: typeof recognized === 'string', keepsPrevious: true },
  ).data;

  return (
    <div className="stack">
      {revisions.length === 0 && <p className="faint">Nothing has been saved yet.</p>}
      {revisions.toReversed().map((revision) => (
        <div key={revision.id} className="row">
          <span className="grow" title={revision.text}>
            {describeRevision(revision)}
          </span>
          {revision.isInForce ? (
            <Badge tone="good">In force</Badge>
          ) : (
            <Button onPress={() => editor?.replace(revision)}>Restore</Button>
          )}
        </div>
      ))}
      {difference && <h2>Yours, above the recogniser's</h2>}
      {difference && <WordPairings pairings={difference} />}
    </div>
  );
}
