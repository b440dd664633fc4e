import { diffWords } from 'diff';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { useStore } from '../../state/store';
import { Button } from '../../ui/Button';
import { Callout } from '../../ui/tones';
import { describeRevision, type Revision } from './revisions';
import type { EditingState } from './useEditing';

/** Texts that differ in more words than this are shown without their differences. */
const MOST_MARKED_WORDS = 1000;

interface Props {
  /** The revision in force. */
  readonly revision: Revision;
  readonly editing: EditingState;
}

/** Where someone has saved since the editor's text was begun, this shows their transcript beside it. */
export function NewerRevision({ revision, editing: { edit, editor } }: Props): ReactNode {
  const { parent, text } = useStore(edit);
  if (parent === revision.id) return null;

  return (
    <section className="stack newer-revision" aria-label="A newer transcript">
      <Callout tone="warning">
        A newer transcript was saved after you began: {describeRevision(revision)}.
      </Callout>
      <Differences own={text} newer={revision.text} />
      <p className="faint small">
        Underlined words are only in the newer one, and struck ones only in yours.
      </p>
      <div className="row">
        <Button onPress={() => editor?.replace(revision, revision.id)}>Use the newer one</Button>
        <Button onPress={() => editor?.rebase(revision.id)}>Go on with mine</Button>
      </div>
    </section>
  );
}

function Differences({ own, newer }: { own: string; newer: string }): ReactNode {
  const settled = useDeferredValue(own);
  const runs = useMemo(
    () => diffWords(settled, newer, { maxEditLength: MOST_MARKED_WORDS }),
    [settled, newer],
  );
  const marked = runs?.map(({ value, added, removed }, index) => {
    if (added) return <ins key={index}>{value}</ins>;
    return removed ? <del key={index}>{value}</del> : value;
  });
  return (
    <p className="differences" tabIndex={0}>
      {marked ?? newer}
    </p>
  );
}
