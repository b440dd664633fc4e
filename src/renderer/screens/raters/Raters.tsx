import { useState, type ReactNode } from 'react';
import { counted, formatNumber } from '../../../core/report/report';
import { act, call, chooseFiles, chooseTarget, useCall, type CallOutput } from '../../api';
import { mergeReturns } from '../../frame/commands';
import { setUp } from '../../navigation';
import { binder, Button, Check, Menu, NumberField, Select, TextField } from '../../ui/controls';
import { clock, Dialog, Empty, Loaded, Screen, Section, Table } from '../../ui/layout';

type Person = CallOutput<'round.raters'>[number];
const CALIBRATION = { none: '', open: 'under way', passed: '✓ passed', failed: '✗ failed' };

const assigned = (count: Promise<number>, noun = 'rating'): Promise<string> =>
  count.then((number) => `Assigned ${counted(number, noun)}.`);

export function Raters(): ReactNode {
  const query = useCall('round.raters', {});
  const [packed, setPacked] = useState<string | null>(null);
  const actionsFor = ({ id }: Person): Record<string, () => void> => ({
    'Make a packet…': () => setPacked(id),
    'Hand their open work to the others': () => act(() => assigned(call('round.reassign', { from: id }))),
    'Offer calibration again': () => act(() => call('round.recalibrate', { rater: id })),
    'Let them rate without a pass': () => act(() => call('round.waive', { rater: id })),
  });
  const columns: Record<string, (person: Person) => ReactNode> = {
    Name: ({ id }) => id,
    Role: ({ role }) => role,
    Progress: ({ id, done, open }) => (
      <>
        <progress aria-label={`Progress of ${id}`} value={done} max={done + open || 1} /> {done} of{' '}
        {done + open}
      </>
    ),
    'Time each': ({ spent }) => spent !== null && clock(spent),
    'Heard each': ({ heard }) => heard !== null && clock(heard),
    Calibration: ({ standing }) =>
      `${CALIBRATION[standing.calibration]} ${standing.accuracy === null ? '' : formatNumber(standing.accuracy, 'share')}`,
    Checks: ({ checks }) =>
      checks.accuracy !== null && `${formatNumber(checks.accuracy, 'share')} of ${checks.count}`,
    Actions: (person) => <Menu label={`For ${person.id}`} items={actionsFor(person)} />,
  };
  return (
    <Screen
      title="Raters"
      tools={
        <Button
          onPress={() =>
            act(async () =>
              mergeReturns(await chooseFiles('Returns from packets', 'files', ['earmark-return'])),
            )
          }
        >
          Merge returns…
        </Button>
      }
    >
      <Loaded query={query}>
        {(people) =>
          people.length === 0 ? (
            <Empty text="There are no raters yet.">
              <Button kind="primary" onPress={() => setUp('People')}>
                Add raters
              </Button>
            </Empty>
          ) : (
            <>
              <Table label="Raters" rows={people} columns={columns} />
              <Assigning people={people} />
            </>
          )
        }
      </Loaded>
      {packed !== null && <PacketDialog person={packed} onClose={() => setPacked(null)} />}
    </Screen>
  );
}

function Assigning({ people }: { people: readonly Person[] }): ReactNode {
  const [plan, setPlan] = useState({
    ratings: 2,
    extraShare: 0,
    bySpeaker: false,
    targeted: 0.1,
    leader: '',
    sample: 0.05,
    annotator: '',
    count: 20,
  });
  const [away, setAway] = useState<readonly string[]>([]);
  const bind = binder(plan, setPlan);
  const idsOf = (wanted: string): string[] =>
    people.filter(({ role }) => role === wanted).map(({ id }) => id);
  const [raters, leader, annotator] = [
    idsOf('rater').filter((id) => !away.includes(id)),
    plan.leader || idsOf('staff')[0],
    plan.annotator || idsOf('annotator')[0],
  ];
  return (
    <>
      <Section
        title="Assign"
        hint="Only what is lacking is assigned. Loads are balanced, pairs rotate, and nobody gets a response twice."
      >
        <div className="row wrap">
          {idsOf('rater').map((id) => (
            <Check
              key={id}
              label={id}
              value={!away.includes(id)}
              onChange={(isIn) => setAway(isIn ? away.filter((other) => other !== id) : [...away, id])}
            />
          ))}
        </div>
        <div className="row wrap bottom">
          <NumberField label="Ratings of each" minValue={1} maxValue={10} step={1} {...bind('ratings')} />
          <NumberField label="Share with one more" isShare {...bind('extraShare')} />
          <Check label="One rating for all of a speaker's responses" {...bind('bySpeaker')} />
          <Button
            kind="primary"
            onPress={() => act(() => assigned(call('round.assign', { ...plan, raters })))}
          >
            Assign
          </Button>
        </div>
      </Section>
      <Section
        title="Second ratings where the machine is unsure or disagrees"
        hint="They are marked, and left out of agreement unless you ask for them."
      >
        <div className="row bottom">
          <NumberField label="Share of once-rated" isShare {...bind('targeted')} />
          <Button onPress={() => act(() => assigned(call('round.assignTargeted', { share: plan.targeted })))}>
            Assign second ratings
          </Button>
        </div>
      </Section>
      <Section
        title="Back-reading"
        hint="A leader rates a sample of each rater's work on the Rate screen. A difference beyond the gap goes to adjudication."
      >
        <div className="row bottom">
          <Select label="Leader" {...bind('leader')} options={idsOf('staff')} />
          <NumberField label="Sample" isShare {...bind('sample')} />
          <Button
            isDisabled={!leader}
            onPress={() =>
              act(() => assigned(call('round.assignBackReading', { leader, share: plan.sample })))
            }
          >
            Assign back-reading
          </Button>
        </div>
      </Section>
      <Section
        title="Transcription"
        hint="The responses of which the recogniser is least sure go to an annotator's queue."
      >
        <div className="row bottom">
          <Select label="Annotator" {...bind('annotator')} options={idsOf('annotator')} />
          <NumberField label="Responses" minValue={1} step={1} {...bind('count')} />
          <Button
            isDisabled={!annotator}
            onPress={() =>
              act(() => assigned(call('adaptation.queue', { annotator, count: plan.count }), 'transcript'))
            }
          >
            Assign transcripts
          </Button>
        </div>
      </Section>
    </>
  );
}

function PacketDialog({ person, onClose }: { person: string; onClose(): void }): ReactNode {
  const [[passphrase, setPassphrase], [isEncrypted, setEncrypted]] = [useState(''), useState(true)];
  const write = async (): Promise<string> => {
    const out = await chooseTarget('Save the packet', person, 'earmark-packet');
    return `Packed ${counted(await call('packets.write', { person, out, passphrase: isEncrypted ? passphrase : null }), 'response')} in ${out}.`;
  };
  return (
    <Dialog title={`A packet for ${person}`} onClose={onClose} confirm={{ label: 'Save…', run: write }}>
      <p className="faint">
        It holds only their open work, with no names and no other scores. Send the passphrase another way than
        the file.
      </p>
      <Check label="Encrypt it" value={isEncrypted} onChange={setEncrypted} />
      {isEncrypted && (
        <TextField
          label="Passphrase, of at least 8 characters"
          autoFocus
          value={passphrase}
          onChange={setPassphrase}
        />
      )}
    </Dialog>
  );
}
