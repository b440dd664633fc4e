import { useCallback, useMemo, useRef, useState, type ReactNode } from 'react';
import { Player } from '../../player/Player';
import { usePlayingWord, useTransport } from '../../player/useTransport';
import { PromptPanel } from '../../rating/PromptPanel';
import { Button } from '../../ui/Button';
import { Tabs } from '../../ui/Tabs';
import { EditEffects } from './EditEffects';
import { markPlayingWord } from './editor/marks';
import { EditorActions } from './EditorActions';
import { ConventionMenu, WordMenu } from './menus';
import { NewerRevision } from './NewerRevision';
import { RevisionList } from './RevisionList';
import { SnippetDialog } from './SnippetDialog';
import { SplitDialog } from './SplitDialog';
import { TranscriptStatus } from './TranscriptStatus';
import type { ResponseToTranscribe } from './types';
import { UnknownWords } from './UnknownWords';
import { useEditing } from './useEditing';
import { useEditorFocus } from './useEditorFocus';
import { useWordPlayback } from './useWordPlayback';

/** Pausing goes back this far, so that the last words are heard again on playing, as with a transcriber's pedal. */
const REWIND_SECONDS = 1;

interface Props {
  readonly token: string;
  readonly response: ResponseToTranscribe;
  /** The list that the response is from. */
  readonly list: ReactNode;
  onDone(): void;
}

export function TranscriptEditor({ token, response, list, onDone }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [dialog, setDialog] = useState<'split' | 'snippets' | null>(null);

  const transport = useTransport(response.hasAudio ? token : null);
  const editing = useEditing(container, token, response, transport);
  const { editor, timeline, overrides } = editing;
  const view = editor?.view;
  const { goToNextDoubt } = useWordPlayback(view, transport);
  useEditorFocus(view);

  const pinnedWords = useMemo(() => {
    const retimed = overrides.filter(({ time }) => time);
    return new Set(retimed.map(({ index }) => index));
  }, [overrides]);

  const highlight = useCallback(
    (index: number) => view?.dispatch(markPlayingWord(view.state, index)),
    [view],
  );
  usePlayingWord(transport, timeline, highlight);

  const tabs = {
    Effects: (
      <>
        <EditEffects editing={editing} canAlign={response.canAlign} />
        <UnknownWords editing={editing} />
      </>
    ),
    Revisions: <RevisionList revisions={response.revisions} editing={editing} />,
    List: list,
  };
  return (
    <div className="workbench transcribing">
      <div className="stack">
        {response.hasAudio && (
          <Player
            transport={transport}
            timeline={timeline}
            spectrogramOf={token}
            rewindOnPause={REWIND_SECONDS}
            pinnedWords={pinnedWords}
            onRetime={(words) => editor?.override(words)}
          />
        )}
        <PromptPanel prompt={response.prompt} />
        <div className="row">
          <Button onPress={goToNextDoubt} shortcut="nextDoubt">
            Next doubt
          </Button>
          <ConventionMenu view={view} />
          <WordMenu editor={editor} canSplit={response.canAlign && response.hasAudio} onDialog={setDialog} />
        </div>
        <div ref={container} className="editor" />
      </div>
      <aside aria-label="About this transcript">
        {response.inForce && <NewerRevision revision={response.inForce} editing={editing} />}
        <Tabs label="About this transcript" tabs={tabs} />
      </aside>
      <footer className="row">
        <TranscriptStatus response={response} editing={editing} />
        <EditorActions
          token={token}
          response={response}
          editing={editing}
          transport={transport}
          onDone={onDone}
        />
      </footer>
      {dialog === 'split' && (
        <SplitDialog token={token} transport={transport} onClose={() => setDialog(null)} />
      )}
      {dialog === 'snippets' && <SnippetDialog onClose={() => setDialog(null)} />}
    </div>
  );
}
