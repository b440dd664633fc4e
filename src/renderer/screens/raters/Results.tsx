import { useState, type ReactNode } from 'react';
import { counted, formatNumber } from '../../../core/report/report';
import { act, call, chooseTarget, useCall } from '../../api';
import { review } from '../../navigation';
import { useKept } from '../../store';
import { Button, Menu, TextField } from '../../ui/controls';
import { Dialog, Loaded, Screen, Section, Table } from '../../ui/layout';
import { exportTable } from '../responses/ExportDialog';

const STATUSES = {
  final: 'final',
  'not-scorable': 'cannot be scored',
  waiting: 'waiting for a rater',
  unrated: 'not assigned',
  'needs-third': 'awaiting a third rating',
  'needs-adjudication': 'to adjudicate',
};

export function Results(): ReactNode {
  const query = useCall('results.overview', {});
  const [isLocking, setLocking] = useState(false);
  const reports = async (): Promise<string> =>
    `Wrote ${counted(await call('results.reports', { out: await chooseTarget("Candidates' reports", 'reports', 'html') }), 'report')}.`;
  const exports = {
    'By response…': () => act(() => exportTable('results')),
    'By speaker…': () => act(() => exportTable('speakers')),
    'Every rating…': () => act(() => exportTable('all-ratings')),
    "Candidates' reports…": () => act(reports),
  };
  const tools = (
    <>
      <Menu label="Export" items={exports} />
      <Button isDisabled={query.data?.isLocked} onPress={() => setLocking(true)}>
        {query.data?.isLocked ? 'Locked' : 'Lock results…'}
      </Button>
    </>
  );
  return (
    <Screen title="Results" tools={tools}>
      <Loaded query={query}>
        {({ counts, disputed, cautions }) => (
          <>
            <p className="summary">
              {Object.entries(STATUSES)
                .flatMap(([status, name]) =>
                  status in counts ? [`${counts[status as keyof typeof counts]} ${name}`] : [],
                )
                .join(' · ') || 'There are no responses yet.'}
            </p>
            {cautions.map((text) => (
              <p key={text} className="warning">
                {text}
              </p>
            ))}
            {disputed.length > 0 && (
              <Section title="To settle">
                <div className="row">
                  <Button kind="primary" onPress={() => review(disputed.map(({ id }) => id))}>
                    Start adjudicating
                  </Button>
                  {counts['needs-third'] && (
                    <Button
                      onPress={() =>
                        act(
                          async () =>
                            `Assigned ${counted(await call('round.assignThirds', {}), 'third rating')}.`,
                        )
                      }
                    >
                      Assign third ratings
                    </Button>
                  )}
                </div>
                <Table
                  label="To settle"
                  rows={disputed.slice(0, 10)}
                  columns={{
                    Response: ({ id }, index) => (
                      <button
                        className="link"
                        onClick={() =>
                          review(
                            disputed.map((other) => other.id),
                            index,
                          )
                        }
                      >
                        {id}
                      </button>
                    ),
                    Why: ({ why }) => why,
                  }}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
      <Speakers />
      {isLocking && (
        <Dialog
          title="Lock the results?"
          onClose={() => setLocking(false)}
          confirm={{
            label: 'Lock',
            run: async () => `Locked ${counted(await call('results.lock', {}), 'result')}.`,
          }}
        >
          <p>Rating ends, and a score can then change only by a recorded appeal. This cannot be undone.</p>
        </Dialog>
      )}
    </Screen>
  );
}

function Speakers(): ReactNode {
  const [search, setSearch] = useKept('speaker search', '');
  const query = useCall('results.speakers', { search: search.trim() }, { keep: true });
  return (
    <Section title="Speakers">
      <div className="row">
        <TextField
          label="Find a speaker"
          isBare
          type="search"
          placeholder="Find a speaker"
          value={search}
          onChange={setSearch}
        />
        {query.data?.isWhole === false && (
          <span className="faint">These are the first ones. The export has them all.</span>
        )}
      </div>
      <Loaded query={query}>
        {({ speakers }) => (
          <Table
            label="Speakers"
            rows={speakers}
            columns={{
              Speaker: ({ speaker, ids }) => (
                <button className="link" onClick={() => review(ids)}>
                  {speaker}
                </button>
              ),
              Total: ({ total }) => total !== null && formatNumber(total),
              Level: ({ level }) => level,
              Remark: ({ remark }) => remark,
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}
