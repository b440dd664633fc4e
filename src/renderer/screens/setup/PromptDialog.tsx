import { useState, type ReactNode } from 'react';
import { TASK_TYPES } from '../../../core/rating/task-types';
import { call } from '../../api/call';
import { chooseFile } from '../../api/file-dialogs';
import { showError } from '../../api/notices';
import { changedFields, fieldBinder, type FieldBinding } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { NumberField, Select, TextField } from '../../ui/fields';
import type { SavedSetup } from './types';

interface Props extends ClosableProps {
  readonly initial: SavedSetup['prompts'][number];
  readonly isNew: boolean;
}

export function PromptDialog({ initial, isNew, onClose }: Props): ReactNode {
  const [prompt, setPrompt] = useState(initial);
  const [stimulusPath, setStimulusPath] = useState<string>();
  const bind = fieldBinder(prompt, setPrompt);

  /** An empty text is stored as null. */
  function bindText(key: 'text' | 'notes' | 'stimulus_text'): FieldBinding<string> {
    const { value, onChange } = bind(key);
    return { value: value ?? '', onChange: (text) => onChange(text || null) };
  }

  function chooseStimulus(): void {
    chooseFile('A picture or a sound').then(setStimulusPath, showError);
  }

  async function save(): Promise<string> {
    const changes = changedFields(initial, prompt);
    await call('setup.savePrompt', { ...changes, id: prompt.id, stimulusPath, isNew });
    return `Saved the prompt ${prompt.id}.`;
  }

  const title = isNew ? 'A new prompt' : `The prompt ${prompt.id}`;
  return (
    <Dialog title={title} onClose={onClose} confirm={{ label: 'Save', run: save }}>
      <div className="row top-aligned">
        {isNew && <TextField label="Id" {...bind('id')} />}
        <Select
          label="Task type"
          value={prompt.task_type ?? 'independent'}
          onChange={(type) => setPrompt({ ...prompt, task_type: type })}
          options={TASK_TYPES}
        />
        <NumberField label="Weight" minValue={0} {...bind('weight')} />
      </div>
      <TextField label="Text (for read-aloud, the passage)" rows={3} {...bindText('text')} />
      <TextField label="Stimulus text" rows={3} {...bindText('stimulus_text')} />
      <TextField label="Notes for raters" rows={2} {...bindText('notes')} />
      <div className="row">
        <Button onPress={chooseStimulus}>Picture or sound…</Button>
        <span className="faint">{stimulusPath ?? prompt.stimulus_type}</span>
      </div>
    </Dialog>
  );
}
