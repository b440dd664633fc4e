import type { ReactNode } from 'react';
import { Player } from '../../player/Player';
import { useTransport } from '../../player/useTransport';
import { WordPairings } from '../../player/WordPairings';
import { MachinePanel } from '../../rating/MachinePanel';
import { PromptPanel } from '../../rating/PromptPanel';
import { Tabs } from '../../ui/Tabs';
import { Callout } from '../../ui/tones';
import { DecisionPanel } from './DecisionPanel';
import { FeaturePanel } from './FeaturePanel';
import { MachineScores } from './MachineScores';
import { PronunciationPanel } from './pronunciation/PronunciationPanel';
import { RatingsGiven } from './RatingsGiven';
import { TranscriptPanel } from './TranscriptPanel';
import type { ResponseInReview } from './types';

const TAB_POSITIONS = { machine: 0, ratings: 1 };

/** A response with all its details on the left, and a form to score it on the right. */
export function ReviewWorkbench({
  response,
  onDone,
}: {
  response: ResponseInReview;
  onDone(): void;
}): ReactNode {
  const { token, hasAudio, channel, machine, pairings, recognizedTimeline: heard } = response;
  const { timeline } = machine;
  const transport = useTransport(hasAudio ? token : null, channel);
  const isDisputed = response.result.status.startsWith('needs');

  const { models } = response.opinions;
  const explained = {
    ...machine,
    scores: models.flatMap(({ scores }) => scores),
    about: models.map(({ about }) => about).join(' '),
  };

  const tabs: Record<string, ReactNode> = {
    'Why this score': <MachinePanel machine={explained} />,
    [`Ratings (${response.ratings.length})`]: <RatingsGiven response={response} onSeek={transport.seek} />,
    Features: <FeaturePanel id={response.id} features={machine.features} />,
  };
  if (hasAudio && response.status === 'analyzed') {
    tabs.Pronunciation = <PronunciationPanel response={response} transport={transport} />;
  }
  if (pairings && heard) {
    tabs.Recognition = <WordPairings pairings={pairings} recognized={heard} transport={transport} />;
  }

  return (
    <div className="workbench">
      <div className="stack">
        {hasAudio && <Player transport={transport} timeline={timeline} spectrogramOf={token} />}
        {response.status !== 'analyzed' && (
          <Callout tone="warning">{response.reason ?? 'It has not been analysed yet.'}</Callout>
        )}
        <PromptPanel prompt={response.prompt} hidesReference={timeline?.source === 'reference'} />
        <TranscriptPanel response={response} transport={transport} />
        <Tabs
          label="Details"
          tabs={tabs}
          initial={isDisputed ? TAB_POSITIONS.ratings : TAB_POSITIONS.machine}
        />
      </div>
      <aside aria-label="Rating">
        <DecisionPanel response={response} transport={transport} isDisputed={isDisputed} onDone={onDone} />
        {response.status === 'analyzed' && <MachineScores opinions={response.opinions} />}
      </aside>
    </div>
  );
}
