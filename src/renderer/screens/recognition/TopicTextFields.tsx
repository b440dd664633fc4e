import type { ReactNode } from 'react';
import { call } from '../../api/call';
import { chooseFiles } from '../../api/file-dialogs';
import { showError } from '../../api/notices';
import type { FieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import type { AdaptationFields } from './adaptation-fields';

interface Props {
  readonly bind: FieldBinder<AdaptationFields>;
  readonly isOpen: boolean;
}

/** Where text on the test's topics comes from. */
export function TopicTextFields({ bind, isOpen }: Props): ReactNode {
  const files = bind('files');
  const queries = bind('queries');

  function chooseTopicFiles(): void {
    chooseFiles('Text or HTML files').then(files.onChange, showError);
  }

  function proposeQueries(): void {
    call('adaptation.proposeQueries', {}).then(
      (proposed) => queries.onChange(proposed.join('\n')),
      showError,
    );
  }

  return (
    <details open={isOpen}>
      <summary>Topic text</summary>
      <div className="stack">
        <div className="row">
          <Button onPress={chooseTopicFiles}>Files…</Button>
          <span className="faint">
            {files.value.join(', ') || 'The prompts and their stimuli are always used.'}
          </span>
        </div>
        <TextField label="Web addresses, one to a line" rows={2} {...bind('addresses')} />
        <TextField
          label="Searches, one to a line. Exactly these are sent to the wiki, so take out whatever would give a question away."
          rows={3}
          {...queries}
        />
        <div className="row bottom">
          <TextField label="Wiki" {...bind('wiki')} />
          <TextField
            label="Your e-mail, for the sites' owners"
            placeholder="Wikipedia is slow without it"
            {...bind('contact')}
          />
          <Button onPress={proposeQueries}>Propose searches</Button>
        </div>
      </div>
    </details>
  );
}
