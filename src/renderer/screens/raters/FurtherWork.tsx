import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { call } from '../../api/call';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { NumberField, Select } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';

// What the forms start with.
const USUAL_TARGETED_SHARE = 0.1;
const USUAL_BACK_READING_SHARE = 0.05;
const USUAL_TRANSCRIPT_COUNT = 20;

interface Props {
  readonly staff: readonly string[];
  readonly annotators: readonly string[];
}

/** The ways to hand out work besides the plan. Each opens a dialog. */
export function FurtherWork({ staff, annotators }: Props): ReactNode {
  const [opened, setOpened] = useState<string | null>(null);
  const onClose = (): void => setOpened(null);
  const kinds = [
    {
      title: 'Second ratings',
      about: 'Of responses with one rating, where the machine is unsure or disagrees.',
      dialog: <TargetedRatingDialog onClose={onClose} />,
    },
    {
      title: 'Back-reading',
      about: "A leader rates a sample of each rater's work again.",
      lack: staff.length === 0 && 'First choose your name, at the foot of the side bar.',
      dialog: <BackReadingDialog staff={staff} onClose={onClose} />,
    },
    {
      title: 'Transcription',
      about: 'An annotator corrects the responses of which the recogniser is least sure.',
      lack: annotators.length === 0 && 'First add an annotator in Set-up.',
      dialog: <TranscriptionDialog annotators={annotators} onClose={onClose} />,
    },
  ];

  return (
    <ScreenSection title="Further work">
      <ul className="action-list">
        {kinds.map(({ title, about, lack }) => (
          <li key={title}>
            <div className="grow">
              <h3>{title}</h3>
              <p className="faint small">
                {about} {lack}
              </p>
            </div>
            <Button
              label={`Assign ${title.toLowerCase()}…`}
              isDisabled={!!lack}
              onPress={() => setOpened(title)}
            >
              Assign…
            </Button>
          </li>
        ))}
      </ul>
      {kinds.find(({ title }) => title === opened)?.dialog}
    </ScreenSection>
  );
}

function TargetedRatingDialog({ onClose }: ClosableProps): ReactNode {
  const [share, setShare] = useState(USUAL_TARGETED_SHARE);

  async function run(): Promise<string> {
    const count = await call('round.assignTargeted', { share });
    return `Assigned ${counted(count, 'second rating')}.`;
  }

  return (
    <Dialog title="Second ratings" onClose={onClose} confirm={{ label: 'Assign second ratings', run }}>
      <p className="faint">
        They go where the machine is unsure or disagrees. They are marked, and left out of agreement unless
        you ask for them.
      </p>
      <NumberField label="Share of once-rated" isShare value={share} onChange={setShare} />
    </Dialog>
  );
}

function BackReadingDialog({ staff, onClose }: Pick<Props, 'staff'> & ClosableProps): ReactNode {
  const [leader, setLeader] = useState(staff[0]);
  const [share, setShare] = useState(USUAL_BACK_READING_SHARE);

  async function run(): Promise<string> {
    const count = await call('round.assignBackReading', { leader, share });
    return `Assigned ${counted(count, 'rating')} to ${leader}.`;
  }

  return (
    <Dialog title="Back-reading" onClose={onClose} confirm={{ label: 'Assign back-reading', run }}>
      <p className="faint">
        The leader rates a sample of each rater's work on the Rate screen. A difference beyond the gap goes to
        adjudication.
      </p>
      <div className="field-grid">
        <Select label="Leader" value={leader} onChange={setLeader} options={staff} />
        <NumberField label="Sample" isShare value={share} onChange={setShare} />
      </div>
    </Dialog>
  );
}

function TranscriptionDialog({ annotators, onClose }: Pick<Props, 'annotators'> & ClosableProps): ReactNode {
  const [annotator, setAnnotator] = useState(annotators[0]);
  const [count, setCount] = useState(USUAL_TRANSCRIPT_COUNT);

  async function run(): Promise<string> {
    const assigned = await call('adaptation.queue', { annotator, count });
    return `Assigned ${counted(assigned, 'transcript')} to ${annotator}.`;
  }

  return (
    <Dialog title="Transcription" onClose={onClose} confirm={{ label: 'Assign transcripts', run }}>
      <p className="faint">
        The responses of which the recogniser is least sure go to the annotator's queue.
      </p>
      <div className="field-grid">
        <Select label="Annotator" value={annotator} onChange={setAnnotator} options={annotators} />
        <NumberField label="Responses" minValue={1} step={1} value={count} onChange={setCount} />
      </div>
    </Dialog>
  );
}
