import { useEffect, type ReactNode } from 'react';
import { describeRating } from '../../../core/rating/rubric';
import { formatNumber } from '../../../core/report/format';
import { EndOfQueue } from '../../frame/EndOfQueue';
import { RequireSignIn } from '../../frame/RequireSignIn';
import { fetchAudio } from '../../player/audio';
import { TypedAheadContext } from '../../rating/typed-ahead';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { joinWithDots } from '../../ui/format';
import { MenuButton, type MenuItems } from '../../ui/MenuButton';
import { QueryView } from '../../ui/QueryView';
import { Screen } from '../../ui/Screen';
import { LastRatingBar } from './LastRatingBar';
import { RatingWorkbench } from './RatingWorkbench';
import type { RatingQueueView, TaskToRate } from './types';
import { useRatingQueue, type RatingQueue } from './useRatingQueue';

/** The next recording waits this long, so that decoding it does not hold up showing this one. */
const PREFETCH_DELAY_MILLISECONDS = 150;

export function RateScreen(): ReactNode {
  return (
    <RequireSignIn title="Rate">
      <QueueScreen />
    </RequireSignIn>
  );
}

function QueueScreen(): ReactNode {
  const queue = useRatingQueue();
  const { remaining = 0, recent = [], upcoming } = queue.query.data ?? {};
  const task = (queue.held ?? queue.query.data)?.task;
  usePrefetchedAudio(upcoming);

  const tools = (
    <>
      {recent.length > 0 && <ReviseMenu recent={recent} onChoose={queue.reopen} />}
      {queue.isRevising && <Button onPress={queue.goOn}>Back to the queue</Button>}
      <span role="status">{remaining} to rate</span>
    </>
  );
  return (
    <Screen title={titleFor(task)} tools={tools} isFixed>
      <TypedAheadContext value={queue.typedAhead}>
        <QueryView query={queue.query}>
          {(view) => <HeadOfQueue view={queue.held ?? view} queue={queue} />}
        </QueryView>
      </TypedAheadContext>
      {queue.lastRating && <LastRatingBar rating={queue.lastRating} onReopen={queue.reopen} />}
    </Screen>
  );
}

function HeadOfQueue({ view, queue }: { view: RatingQueueView; queue: RatingQueue }): ReactNode {
  const { task, rubric, calibrationStatus } = view;
  if (task && rubric) {
    // Under a new rubric the form starts again from the draft, which comes with its scores carried over.
    const key = `${queue.turn} ${task.bundle} ${rubric.id}`;
    return <RatingWorkbench key={key} task={task} rubric={rubric} queue={queue} />;
  }

  if (calibrationStatus.calibration === 'failed') {
    const matched = formatNumber(Number(calibrationStatus.accuracy), 'share');
    const text = `You matched ${matched} of the agreed scores, which is under the pass mark. Please speak to your coordinator.`;
    return <EmptyState text={text} />;
  }
  return <EndOfQueue text="Nothing is waiting for you. Staff assign work on the Raters screen." />;
}

interface ReviseMenuProps {
  readonly recent: RatingQueueView['recent'];
  onChoose(bundle: string): void;
}

function ReviseMenu({ recent, onChoose }: ReviseMenuProps): ReactNode {
  const items: MenuItems = {};
  for (const [index, { at, form, bundle }] of recent.entries()) {
    const time = new Date(at ?? 0).toLocaleTimeString();
    items[`${index + 1}. ${time}: ${describeRating(form)}`] = () => onChoose(bundle);
  }
  return <MenuButton label="Revise" items={items} />;
}

function titleFor(task: TaskToRate | null | undefined): string {
  if (!task) return 'Rate';
  const promptId = task.parts.length === 1 ? task.parts[0].prompt.id : null;
  return joinWithDots([activityOf(task), promptId]);
}

function activityOf({ isCalibration, isRevision }: TaskToRate): string {
  if (isCalibration) return 'Calibration';
  return isRevision ? 'Revise a rating' : 'Rate';
}

function usePrefetchedAudio(token: string | null | undefined): void {
  useEffect(() => {
    if (!token) return undefined;
    // A recording that cannot be loaded is reported when its turn comes.
    const prefetch = (): unknown => fetchAudio(token).catch(() => undefined);
    const timer = setTimeout(prefetch, PREFETCH_DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [token]);
}
