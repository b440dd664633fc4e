import { useCallback, useMemo, useRef, useState, type ReactNode } from 'react';
import { REPETITION_MARK, UTTERANCE_BREAK } from '../../../core/text/tokens';
import { act, call } from '../../api';
import { ACTIONS, keysOf, useKeys, type Action } from '../../keys';
import { Player } from '../../player/Player';
import { usePlaying, useTransport } from '../../player/transport';
import { PromptPanel } from '../../rating/PromptPanel';
import { Button, Menu } from '../../ui/controls';
import { Tabs } from '../../ui/layout';
import { DOUBTFUL_CONFIDENCE, insertConvention, lightWord, wordsIn, type Placed } from './editor';
import { Changes, Revisions, SnippetDialog, SplitDialog, UnknownWords } from './panels';
import { useEditing, type Opened } from './useEditing';

const REWIND_SECONDS = 1;
const PHRASE_PAUSE_SECONDS = 0.3;
const CONVENTIONS: Partial<Record<Action, readonly [alone: string, wrapped?: string]>> = {
  filler: ['uh'],
  cutoff: ['-'],
  repetition: [REPETITION_MARK],
  unintelligible: ['[unintelligible]'],
  noise: ['[noise]'],
  foreign: ['[foreign]', 'foreign'],
  other: ['[other]', 'other'],
  utteranceBreak: [UTTERANCE_BREAK],
};

/** The words on either side of one, as far as the nearest pauses. */
function phraseAround(all: readonly Placed[], index: number): Placed[] {
  const joins = (at: number): boolean =>
    Number(all[at + 1]?.word.time?.start) - Number(all[at]?.word.time?.end) < PHRASE_PAUSE_SECONDS;
  let [first, last] = [index, index];
  while (joins(first - 1)) first--;
  while (joins(last)) last++;
  return all.slice(first, last + 1);
}

export function Desk({
  token,
  opened,
  onDone,
}: {
  token: string;
  opened: Opened;
  onDone(): void;
}): ReactNode {
  const [container, parent] = [useRef<HTMLDivElement>(null), useRef(opened.parent)];
  const transport = useTransport(opened.hasAudio ? token : null);
  const editing = useEditing(container, token, opened, transport);
  const [dialog, setDialog] = useState<'split' | 'snippets' | null>(null);
  const { view, timeline, overrides } = editing;
  const times = useMemo(() => timeline?.words.map(({ time }) => time) ?? [], [timeline]);
  const pinned = useMemo(
    () => new Set(overrides.filter(({ time }) => time).map(({ index }) => index)),
    [overrides],
  );
  usePlaying(
    transport,
    times,
    useCallback((index) => void (view && lightWord(view, index)), [view]),
  );

  const selected = (): Placed[] =>
    view ? wordsIn(view, view.state.selection.main.from, view.state.selection.main.to) : [];
  const hear = (placed: readonly Placed[]): void => {
    const spans = placed.flatMap(({ word }) => word.time ?? []);
    if (spans.length > 0) transport.playExactly({ start: spans[0].start, end: spans[spans.length - 1].end });
  };
  const hearPhrase = (): void => {
    const [all, chosen] = [view ? wordsIn(view).filter(({ word }) => word.time) : [], selected()];
    hear(
      chosen.length === 1
        ? phraseAround(
            all,
            all.findIndex(({ index }) => index === chosen[0].index),
          )
        : chosen,
    );
  };
  const nextDoubt = (): void => {
    const doubtful = (view ? wordsIn(view) : []).filter(
      ({ word }) => word.kind === 'word' && (word.confidence ?? 1) < DOUBTFUL_CONFIDENCE,
    );
    const next = doubtful.find(({ from }) => from >= Number(view?.state.selection.main.to)) ?? doubtful[0];
    if (!next) return;
    view?.dispatch({ selection: { anchor: next.from, head: next.to }, scrollIntoView: true });
    view?.focus();
    hear([next]);
  };
  const save = (then?: () => void) => (): void =>
    act(async () => {
      const { id, replacedAnother } = await call('transcripts.save', {
        token,
        parent: parent.current,
        ...(await editing.finish()),
      });
      parent.current = id;
      then?.();
      return replacedAnother
        ? 'Saved. Someone else had saved a version meanwhile; it is among the revisions.'
        : 'Saved.';
    });
  const conventions = Object.entries(CONVENTIONS).map(
    ([action, forms]) => [action as Action, () => void (view && insertConvention(view, ...forms))] as const,
  );
  useKeys({
    ...Object.fromEntries(conventions),
    hearWord: () => hear(selected().slice(0, 1)),
    hearPhrase,
    nextDoubt,
    save: save(),
    submit: save(onDone),
  });

  const label = (value: 'read' | 'mispronounced') => (): void =>
    editing.override(selected().map(({ index }) => ({ index, label: value })));
  const more = {
    'Mark the word as well pronounced': label('read'),
    'Mark the word as mispronounced': label('mispronounced'),
    'Let the machine time and judge the word': () =>
      editing.override(selected().map(({ index }) => ({ index, time: null }))),
    'Snippets…': () => setDialog('snippets'),
    ...(opened.canAlign && opened.hasAudio && { 'Split into responses…': () => setDialog('split') }),
  };
  return (
    <div className="workbench">
      <div className="stack">
        {opened.hasAudio && (
          <Player
            transport={transport}
            timeline={timeline}
            spectrogramOf={token}
            rewindOnPause={REWIND_SECONDS}
            pinned={pinned}
            onRetime={editing.override}
          />
        )}
        <PromptPanel prompt={opened.prompt} />
        <div className="row">
          <Button onPress={nextDoubt} action="nextDoubt">
            Next doubt
          </Button>
          <Menu
            label="Insert"
            items={Object.fromEntries(
              conventions.map(([action, insert]) => [`${ACTIONS[action][0]} (${keysOf(action)[0]})`, insert]),
            )}
          />
          <Menu label="More" items={more} />
          <span className="grow" />
          <Button onPress={save()}>Save</Button>
          <Button kind="primary" onPress={save(onDone)} action="submit">
            Save and next
          </Button>
        </div>
        <div ref={container} className="editor" />
      </div>
      <aside aria-label="About this transcript">
        <Tabs
          label="About this transcript"
          tabs={{
            Effects: (
              <>
                <Changes editing={editing} canAlign={opened.canAlign} />
                <UnknownWords editing={editing} />
              </>
            ),
            Revisions: <Revisions token={token} opened={opened} editing={editing} />,
          }}
        />
      </aside>
      {dialog === 'split' && (
        <SplitDialog token={token} transport={transport} onClose={() => setDialog(null)} />
      )}
      {dialog === 'snippets' && <SnippetDialog onClose={() => setDialog(null)} />}
    </div>
  );
}
