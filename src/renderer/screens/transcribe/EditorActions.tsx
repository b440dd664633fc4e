import { useEffect, useRef, type ReactNode } from 'react';
import { Refusal } from '../../../core/refusal';
import { isSameTranscript } from '../../../core/text/edited-transcript';
import { call } from '../../api/call';
import { runAction, showError } from '../../api/notices';
import { useSession } from '../../api/queries';
import { chordOf } from '../../keys/chords';
import { useKeyDown, useShortcuts } from '../../keys/useShortcuts';
import type { Transport } from '../../player/transport';
import { useStore } from '../../state/store';
import { Button } from '../../ui/Button';
import type { ResponseToTranscribe } from './types';
import type { EditingState } from './useEditing';

interface Props {
  readonly token: string;
  readonly response: ResponseToTranscribe;
  readonly editing: EditingState;
  readonly transport: Transport;
  onDone(): void;
}

/** Save keeps the response open. Finish, and signing off, go on to the next. */
export function EditorActions({
  token,
  response,
  editing: { edit, editor },
  transport: { isPlaying },
  onDone,
}: Props): ReactNode {
  const person = useSession()?.user.id ?? null;
  const inEditor = useStore(edit);
  const isBusy = useRef(false);
  const hasPlayed = useRef(false);
  useEffect(
    () =>
      isPlaying.subscribe(() => {
        hasPlayed.current = true;
      }),
    [isPlaying],
  );

  // Only the text that is on screen can be signed off.
  const { inForce } = response;
  const isUnchanged = isSameTranscript(response.saved, inEditor);
  const isColleagues = inForce?.isFinished && ![inForce.author, ...inForce.signedBy].includes(person);
  const signable = isUnchanged && isColleagues && response.canAlign ? inForce : null;

  /** One at a time, so that a second key does not save again what is being saved. */
  function act(action: () => Promise<string>): void {
    if (isBusy.current) return;
    isBusy.current = true;
    runAction(async () => {
      try {
        return await action();
      } finally {
        isBusy.current = false;
      }
    });
  }

  function requireSomethingToFinish(): void {
    if (!isUnchanged) return;
    if (signable?.author) {
      throw new Refusal('You have changed nothing. If this transcript is right, press Sign off.');
    }
    // A second press of the key must not pass off the next response's recognised text as right.
    if (response.hasAudio && !inForce?.author && !hasPlayed.current) {
      throw new Refusal('You have neither played nor changed this response, so it is not finished.');
    }
  }

  async function saveRevision(isFinished: boolean): Promise<string> {
    if (!editor) return '';
    if (isFinished) requireSomethingToFinish();
    const { isNew } = await editor.save({ isFinished });
    if (isNew) call('transcripts.analyze', { token }).catch(showError);
    if (!isFinished) return isNew ? 'Saved.' : 'Nothing has changed since it was saved.';
    onDone();
    return 'Finished. You can reopen it from “My transcripts”.';
  }

  function signOff(): void {
    if (!signable) return;
    act(async () => {
      await call('transcripts.signOff', { token, revision: signable.id });
      onDone();
      return 'Signed off.';
    });
  }

  const save = (): void => act(() => saveRevision(false));
  const finish = (): void => act(() => saveRevision(true));
  // Enter alone, which submits a rating, here only leads back to the text.
  useKeyDown((press) => {
    const isEnter = chordOf(press) === 'Enter';
    if (isEnter) editor?.view.focus();
    return isEnter;
  });
  useShortcuts({ save, signOff, submit: finish });

  return (
    <>
      {signable && (
        <Button onPress={signOff} shortcut="signOff">
          Sign off
        </Button>
      )}
      <Button onPress={save} shortcut="save">
        Save
      </Button>
      <Button kind="primary" onPress={finish} shortcut="submit">
        Finish
      </Button>
    </>
  );
}
