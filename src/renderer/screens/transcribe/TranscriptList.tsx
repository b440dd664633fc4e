import type { ReactNode } from 'react';
import { editedResponse } from '../../state/navigation';
import { joinWithDots } from '../../ui/format';
import { Badge } from '../../ui/tones';
import type { TranscriptListEntry } from './types';

interface Props {
  readonly entries: readonly TranscriptListEntry[];
  readonly currentToken: string | null;
  /** A packet does not know its responses' ids. */
  readonly hidesIds: boolean;
}

export function TranscriptList({ entries, currentToken, hidesIds }: Props): ReactNode {
  if (entries.length === 0) return <p className="faint">There is nothing in this list.</p>;
  return (
    <ul className="transcript-list" aria-label="Responses">
      {entries.map((entry) => (
        <li key={entry.token}>
          <button aria-current={entry.token === currentToken} onClick={() => editedResponse.set(entry.token)}>
            <b>{joinWithDots([hidesIds ? null : entry.id, entry.prompt_id]) || 'Response'}</b>
            <Progress entry={entry} />
            <span className="faint">{entry.opening}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Progress({ entry }: { entry: TranscriptListEntry }): ReactNode {
  if (entry.has_draft) return <Badge tone="warning">Draft</Badge>;
  if (entry.is_signed_off) return <Badge tone="good">Signed off</Badge>;
  if (entry.author_id === null) return <span />;
  if (entry.is_finished) return <Badge tone="neutral">Finished</Badge>;
  return <Badge tone="accent">Begun by {entry.author_id}</Badge>;
}
