import { useState, type ReactNode } from 'react';
import { queries, useCall } from '../../api';
import { Finished } from '../../frame/Finished';
import { Named } from '../../frame/Named';
import { useKeys } from '../../keys';
import { transcribed } from '../../navigation';
import { useStore } from '../../store';
import { Button, Select } from '../../ui/controls';
import { Loaded, Screen } from '../../ui/layout';
import { Desk } from './Desk';

const ORDERS = [
  ['confidence', 'Least confident first'],
  ['prompt', 'By prompt'],
  ['random', 'At random'],
] as const;

export function Transcribe(): ReactNode {
  return (
    <Named title="Transcribe">
      <Queue />
    </Named>
  );
}

function Queue(): ReactNode {
  const [order, setOrder] = useState<(typeof ORDERS)[number][0]>('confidence');
  const queue = useCall('transcripts.queue', { order }).data;
  const chosen = useStore(transcribed);
  if (chosen === null && queue?.[0]) queueMicrotask(() => transcribed.set(queue[0].token));
  const query = useCall('transcripts.open', { token: chosen ?? '' }, { enabled: chosen !== null });
  const position = queue?.findIndex(({ token }) => token === chosen) ?? -1;
  const step = (by: number): void =>
    void (queue?.[position + by] && transcribed.set(queue[position + by].token));
  const finish = (): void => {
    const rest = queue?.filter(({ token }) => token !== chosen) ?? [];
    queries.setQueryData(['transcripts.queue', { order }], rest);
    transcribed.set((rest[position] ?? rest[0])?.token ?? null);
  };
  useKeys({ next: () => step(1), previous: () => step(-1) });
  const tools = (
    <>
      {query.data?.canAlign && (
        <Select
          label="Order"
          isBare
          value={order}
          onChange={(value) => (setOrder(value), transcribed.set(null))}
          options={ORDERS}
        />
      )}
      <Button label="Previous response" isDisabled={position <= 0} onPress={() => step(-1)}>
        ‹
      </Button>
      <span>{queue?.length === 200 ? '200 or more' : queue?.length} in the queue</span>
      <Button label="Next response" isDisabled={!queue?.[position + 1]} onPress={() => step(1)}>
        ›
      </Button>
    </>
  );
  return (
    <Screen title={query.data?.canAlign ? query.data.id : 'Transcribe'} tools={tools} isFixed>
      {chosen === null ? (
        queue?.length === 0 && (
          <Finished text="Every recording has a corrected transcript, or is in someone else's queue." />
        )
      ) : (
        <Loaded query={query}>
          {(opened) => <Desk key={chosen} token={chosen} opened={opened} onDone={finish} />}
        </Loaded>
      )}
    </Screen>
  );
}
