import { useMemo, type ReactNode } from 'react';
import { act, useCall } from '../../api';
import { createStore, useStore } from '../../store';
import { Button } from '../../ui/controls';

interface Unsaved<Value> {
  readonly value: Value;
  readonly isChanged: boolean;
  change(value: Value): void;
  discard(): void;
}

/** Edits that outlast the screen and the window, until they are saved or discarded, or what they started from changes. */
export function useUnsaved<Value>(name: string, saved: Value): Unsaved<Value> {
  const key = `unsaved ${name} ${useCall('session.state', {}).data?.folder}`;
  const store = useMemo(() => createStore<{ base: string; value: Value } | null>(null, key), [key]);
  const [draft, base] = [useStore(store), JSON.stringify(saved)];
  const value = draft?.base === base ? draft.value : saved;
  return {
    value,
    isChanged: JSON.stringify(value) !== base,
    change: (value) => store.set({ base, value }),
    discard: () => store.set(null),
  };
}

export function SaveButtons({
  label,
  edits,
  save,
}: {
  label: string;
  edits: Pick<Unsaved<never>, 'isChanged' | 'discard'>;
  save(): Promise<string>;
}): ReactNode {
  return (
    <>
      <Button kind="primary" onPress={() => act(() => save().then((message) => (edits.discard(), message)))}>
        {label}
      </Button>
      {edits.isChanged && (
        <span className="warning">
          Not saved yet
          <Button kind="quiet" onPress={edits.discard}>
            Discard
          </Button>
        </span>
      )}
    </>
  );
}
