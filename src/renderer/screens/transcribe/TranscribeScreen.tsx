import type { ReactNode } from 'react';
import { useCall, useSession } from '../../api/queries';
import { EndOfQueue } from '../../frame/EndOfQueue';
import { RequireSignIn } from '../../frame/RequireSignIn';
import { useShortcuts } from '../../keys/useShortcuts';
import { EmptyState } from '../../ui/EmptyState';
import { Select, TextField } from '../../ui/fields';
import { QueryView } from '../../ui/QueryView';
import { ResponseStepper } from '../../ui/ResponseStepper';
import { Screen } from '../../ui/Screen';
import { ExportOwnMenu } from './menus';
import './transcribe.css';
import { TranscriptEditor } from './TranscriptEditor';
import { TranscriptList } from './TranscriptList';
import { useWorkList, type WorkList } from './useWorkList';

const LIST_OPTIONS = [
  { value: 'to-do', text: 'To do' },
  { value: 'own', text: 'My transcripts' },
  { value: 'to-check', text: 'To check' },
] as const;
const ORDER_OPTIONS = [
  { value: 'confidence', text: 'Least confident first' },
  { value: 'prompt', text: 'By prompt' },
  { value: 'random', text: 'At random' },
] as const;

/** The handler sends no more of a list than this. */
const LONGEST_LIST = 200;

export function TranscribeScreen(): ReactNode {
  return (
    <RequireSignIn title="Transcribe">
      <TranscriptionDesk />
    </RequireSignIn>
  );
}

function TranscriptionDesk(): ReactNode {
  const isPacket = useSession()?.isPacket ?? false;
  const work = useWorkList();
  const { token, entries, position, choice, choose } = work;
  const query = useCall('transcripts.open', { token: token ?? '' }, { enabled: token !== null });
  useShortcuts({ next: () => work.step(1), previous: () => work.step(-1) });

  const count = entries?.length === LONGEST_LIST ? `${LONGEST_LIST} or more` : entries?.length;
  const lists = LIST_OPTIONS.filter(({ value }) => !isPacket || value !== 'to-check');
  const tools = (
    <>
      <Select
        label="List"
        hidesLabel
        value={choice.list}
        onChange={(list) => choose({ list })}
        options={lists}
      />
      {choice.list === 'to-do' && !isPacket && (
        <Select
          label="Order"
          hidesLabel
          value={choice.order}
          onChange={(order) => choose({ order })}
          options={ORDER_OPTIONS}
        />
      )}
      {choice.list === 'own' && <ExportOwnMenu canAlign={!isPacket} />}
      <ResponseStepper hasPrevious={position > 0} hasNext={!!entries?.[position + 1]} onStep={work.step}>
        {position >= 0 ? `${position + 1} of ${count}` : `${count ?? 0} in the list`}
      </ResponseStepper>
    </>
  );
  const list = (
    <div className="stack">
      <TextField
        label="Search the list"
        hidesLabel
        type="search"
        placeholder="Search"
        value={work.search}
        onChange={work.setSearch}
      />
      <TranscriptList entries={work.found ?? []} currentToken={token} hidesIds={isPacket} />
    </div>
  );
  return (
    <Screen title={query.data && !isPacket ? query.data.id : 'Transcribe'} tools={tools} isFixed>
      {token === null && entries?.length === 0 && <EmptyList list={choice.list} />}
      {token !== null && (
        <QueryView query={query}>
          {(response) => (
            <TranscriptEditor key={token} token={token} response={response} list={list} onDone={work.goOn} />
          )}
        </QueryView>
      )}
    </Screen>
  );
}

function EmptyList({ list }: Pick<WorkList['choice'], 'list'>): ReactNode {
  if (list === 'own') {
    return <EmptyState text="The transcripts that you save or sign off will be listed here." />;
  }
  if (list === 'to-check') {
    return <EmptyState text="No colleague's transcript is waiting to be signed off." />;
  }
  return (
    <EndOfQueue text="Nothing is waiting for you. What you have done is under “My transcripts”, above." />
  );
}
