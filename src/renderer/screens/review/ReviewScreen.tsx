import { useState, type ReactNode } from 'react';
import { useCall } from '../../api/queries';
import { useShortcuts } from '../../keys/useShortcuts';
import { TypedAheadContext, useTypedAhead } from '../../rating/typed-ahead';
import { goToTranscript, reviewList } from '../../state/navigation';
import { useStore } from '../../state/store';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { joinWithDots } from '../../ui/format';
import { QueryView } from '../../ui/QueryView';
import { ResponseStepper } from '../../ui/ResponseStepper';
import { Screen } from '../../ui/Screen';
import { Badge } from '../../ui/tones';
import { ChannelDialog } from './ChannelDialog';
import { ReviewWorkbench } from './ReviewWorkbench';

/** When no responses were chosen, Review steps through this many from the start: the most that one call lists. */
const DEFAULT_LIST_LENGTH = 1000;

export function ReviewScreen(): ReactNode {
  const { ids: chosenIds, position } = useStore(reviewList);
  const [isChoosingChannel, setChoosingChannel] = useState(false);
  const hasChoice = chosenIds.length > 0;
  const firstResponses = useCall(
    'responses.list',
    { limit: DEFAULT_LIST_LENGTH },
    { enabled: !hasChoice },
  ).data;
  const firstIds = firstResponses?.map(({ id }) => id) ?? [];
  const ids = hasChoice ? chosenIds : firstIds;
  const query = useCall('responses.review', { id: ids[position] ?? '' }, { enabled: ids.length > 0 });
  const typedAhead = useTypedAhead(query.isPending ? null : String(position));

  function step(by: 1 | -1): void {
    if (ids[position + by] === undefined) {
      typedAhead.take();
      return;
    }
    typedAhead.start();
    reviewList.set({ ids, position: position + by });
  }
  useShortcuts({ next: () => step(1), previous: () => step(-1) });

  if (firstResponses?.length === 0) {
    return (
      <Screen title="Review">
        <EmptyState text="There is nothing to review. Import some responses first." />
      </Screen>
    );
  }

  const shown = query.data;
  const title = joinWithDots([ids[position], shown?.speaker, shown?.prompt.id]) || 'Review';
  const tools = (
    <>
      {shown?.result.isLocked && <Badge tone="neutral">Locked</Badge>}
      {shown?.hasAudio && <Button onPress={() => setChoosingChannel(true)}>Channel…</Button>}
      {shown && <Button onPress={() => goToTranscript(shown.token)}>Correct the transcript</Button>}
      <ResponseStepper hasPrevious={position > 0} hasNext={position < ids.length - 1} onStep={step}>
        {position + 1} of {ids.length}
      </ResponseStepper>
    </>
  );
  return (
    <Screen title={title} tools={tools} isFixed>
      <TypedAheadContext value={typedAhead}>
        <QueryView query={query}>
          {(response) => <ReviewWorkbench key={response.id} response={response} onDone={() => step(1)} />}
        </QueryView>
      </TypedAheadContext>
      {isChoosingChannel && shown && (
        <ChannelDialog response={shown} onClose={() => setChoosingChannel(false)} />
      )}
    </Screen>
  );
}
