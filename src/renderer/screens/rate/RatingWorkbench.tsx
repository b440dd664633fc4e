import { useState, type ReactNode } from 'react';
import type { RubricVersion } from '../../../main/round/sql/rubrics';
import { useShortcuts } from '../../keys/useShortcuts';
import { Player } from '../../player/Player';
import { TranscriptView } from '../../player/TranscriptView';
import { useTransport } from '../../player/useTransport';
import { MachinePanel } from '../../rating/MachinePanel';
import { PromptPanel } from '../../rating/PromptPanel';
import { RatingFormView } from '../../rating/RatingFormView';
import { RubricTable } from '../../rating/RubricTable';
import { takesOneKey } from '../../rating/score-entry';
import { useRatingDraft } from '../../rating/useRatingDraft';
import { Button } from '../../ui/Button';
import { FeedbackPanel } from './FeedbackPanel';
import type { TaskToRate } from './types';
import type { RatingQueue } from './useRatingQueue';

interface Props {
  readonly task: TaskToRate;
  readonly rubric: RubricVersion;
  readonly queue: RatingQueue;
}

/** The response on the left, and the rating of it on the right. */
export function RatingWorkbench({ task, rubric, queue }: Props): ReactNode {
  const [partIndex, setPartIndex] = useState(0);
  const part = task.parts[partIndex];
  const transport = useTransport(part.hasAudio ? part.token : null);
  const rating = useRatingDraft({
    draftToken: task.parts[0].token,
    rubricId: rubric.id,
    stored: task.stored,
    draft: task.draft,
    playing: { token: part.token, transport },
    savesListening: task.mustListen,
  });
  const { feedback } = queue;

  function showPart(index: number): void {
    if (task.parts[index]) setPartIndex(index);
  }
  useShortcuts({
    next: () => showPart(partIndex + 1),
    previous: () => showPart(partIndex - 1),
  });

  const isAssisted = !!part.machine;
  // What is revealed after submitting is about the first part only.
  const revealed = partIndex === 0 ? feedback?.revealed : null;
  const machine = part.machine ?? revealed;
  const chosenScores = rating.form.code === null ? rating.form.scores : {};
  const howToScore = rubric.traits.every(({ scale }) => takesOneKey(scale))
    ? 'Type a digit for each trait in turn, then press Enter.'
    : 'Type each score and press Enter. After the last, Enter submits.';

  return (
    <div className="workbench">
      <div className="stack">
        {task.parts.length > 1 && <PartButtons parts={task.parts} current={partIndex} onChoose={showPart} />}
        <PromptPanel prompt={part.prompt} />
        {part.hasAudio ? (
          <Player transport={transport} timeline={machine?.timeline} />
        ) : (
          <p className="transcript">{part.text ?? 'This response has no recording.'}</p>
        )}
        {machine?.timeline && part.hasAudio && (
          <TranscriptView timeline={machine.timeline} transport={transport} />
        )}
        {machine && <MachinePanel machine={machine} />}
        {!isAssisted && <RubricTable rubric={rubric} scores={chosenScores} />}
      </div>
      <aside aria-label="Rating">
        {feedback ? (
          <FeedbackPanel rubric={rubric} rating={rating} agreed={feedback.agreed} onNext={queue.goOn} />
        ) : (
          <RatingFormView
            rubric={rubric}
            rating={rating}
            transport={transport}
            machineScores={machine?.scores}
            hidesLevels={!isAssisted}
            submitLabel="Submit and next"
            onSubmit={() => queue.submit(task, rating)}
          />
        )}
        <p className="faint small hint">Space plays. {howToScore} Press ? for all the keys.</p>
      </aside>
    </div>
  );
}

interface PartButtonsProps {
  readonly parts: TaskToRate['parts'];
  readonly current: number;
  onChoose(index: number): void;
}

function PartButtons({ parts, current, onChoose }: PartButtonsProps): ReactNode {
  return (
    <div className="row">
      One rating covers all of these:
      {parts.map(({ token, prompt }, index) => (
        <Button key={token} kind={index === current ? 'primary' : undefined} onPress={() => onChoose(index)}>
          {prompt.id ?? index + 1}
        </Button>
      ))}
    </div>
  );
}
