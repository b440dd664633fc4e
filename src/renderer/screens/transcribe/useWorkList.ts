import { useEffect, useState } from 'react';
import type { CallInput } from '../../api/call';
import { queryClient, useCall } from '../../api/queries';
import { editedResponse } from '../../state/navigation';
import { useScreenState } from '../../state/screen-state';
import { useStore } from '../../state/store';
import type { TranscriptListEntry } from './types';

type ListChoice = Required<Omit<CallInput<'transcripts.queue'>, 'search'>>;

/** The list that an annotator is working through, and their place in it. */
export interface WorkList {
  readonly choice: ListChoice;
  readonly entries: readonly TranscriptListEntry[] | undefined;
  /** The response in the editor. It need not be in the list, and its position is then −1. */
  readonly token: string | null;
  readonly position: number;
  readonly search: string;
  /** The entries that the search finds, even beyond the list's length. */
  readonly found: readonly TranscriptListEntry[] | undefined;
  choose(changes: Partial<ListChoice>): void;
  setSearch(search: string): void;
  step(by: 1 | -1): void;
  /** Leaves the response, which is done with. */
  goOn(): void;
}

export function useWorkList(): WorkList {
  const [choice, setChoice] = useScreenState<ListChoice>('Transcribe list', {
    list: 'to-do',
    order: 'confidence',
  });
  const [search, setSearch] = useState('');
  const entries = useCall('transcripts.queue', choice).data;
  const matches = useCall(
    'transcripts.queue',
    { ...choice, search },
    { enabled: search !== '', keepsPrevious: true },
  );
  const token = useStore(editedResponse);
  const position = entries?.findIndex((entry) => entry.token === token) ?? -1;

  const firstToken = entries?.at(0)?.token;
  useEffect(() => {
    if (token === null && firstToken) editedResponse.set(firstToken);
  }, [token, firstToken]);

  function step(by: 1 | -1): void {
    const neighbour = entries?.[position + by];
    if (neighbour) editedResponse.set(neighbour.token);
  }

  function goOn(): void {
    // One's own transcripts stay in their list.
    if (choice.list === 'own') return step(1);

    const rest = entries?.filter((entry) => entry.token !== token) ?? [];
    queryClient.setQueryData(['transcripts.queue', choice], rest);
    const next = rest[position] ?? rest[0];
    editedResponse.set(next?.token ?? null);
  }

  return {
    choice,
    entries,
    token,
    position,
    search,
    found: search === '' ? entries : matches.data,
    choose(changes) {
      setChoice({ ...choice, ...changes });
      editedResponse.set(null);
    },
    setSearch,
    step,
    goOn,
  };
}
