import { useRef, type ReactNode } from 'react';
import { isSameTranscript } from '../../../core/text/edited-transcript';
import { call } from '../../api/call';
import { runAction, showError } from '../../api/notices';
import { useSession } from '../../api/queries';
import { useShortcuts } from '../../keys/useShortcuts';
import { useStore } from '../../state/store';
import { Button } from '../../ui/Button';
import type { ResponseToTranscribe } from './types';
import type { EditingState } from './useEditing';

interface Props {
  readonly token: string;
  readonly response: ResponseToTranscribe;
  readonly editing: EditingState;
  onDone(): void;
}

/** Save keeps the response open. Finish, and signing off, go on to the next. */
export function EditorActions({ token, response, editing: { edit, editor }, onDone }: Props): ReactNode {
  const person = useSession()?.user.id;
  const inEditor = useStore(edit);
  const isBusy = useRef(false);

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

  async function saveRevision(isFinished: boolean): Promise<string> {
    if (!editor) return '';
    const { isNew } = await editor.save({ isFinished });
    if (isNew) call('transcripts.analyze', { token }).catch(showError);
    if (!isFinished) return isNew ? 'Saved.' : 'Nothing has changed since it was saved.';
    onDone();
    return 'Finished. You can reopen it from “My transcripts”.';
  }

  async function signOff(revision: string): Promise<string> {
    await call('transcripts.signOff', { token, revision });
    onDone();
    return 'Signed off.';
  }

  const save = (): void => act(() => saveRevision(false));
  const finish = (): void => act(() => saveRevision(true));
  useShortcuts({ save, submit: finish });

  // Only the text that is on screen can be signed off.
  const signable = response.revisions.find(
    (revision) =>
      revision.isInForce &&
      revision.author !== person &&
      !revision.signedBy.includes(person ?? '') &&
      isSameTranscript(revision, inEditor),
  );
  return (
    <>
      {signable && response.canAlign && (
        <Button onPress={() => act(() => signOff(signable.id))}>Sign off</Button>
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
