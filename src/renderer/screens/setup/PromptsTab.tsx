import { useState, type ReactNode } from 'react';
import { Button, LinkButton } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { ScreenSection } from '../../ui/Screen';
import { PromptDialog } from './PromptDialog';
import type { SavedSetup } from './types';

type SavedPrompt = SavedSetup['prompts'][number];

const BLANK_PROMPT: SavedPrompt = {
  id: '',
  task_type: null,
  text: null,
  notes: null,
  stimulus_text: null,
  stimulus_file: null,
  stimulus_type: null,
  weight: 1,
};

export function PromptsTab({ prompts }: Pick<SavedSetup, 'prompts'>): ReactNode {
  const [opened, setOpened] = useState<SavedPrompt | null>(null);
  const columns: ColumnRenderers<SavedPrompt> = {
    Prompt: (prompt) => <LinkButton onPress={() => setOpened(prompt)}>{prompt.id}</LinkButton>,
    Task: ({ task_type }) => task_type,
    Weight: ({ weight }) => weight,
    Text: ({ text }) => text,
  };

  const tools = (
    <Button kind="primary" onPress={() => setOpened(BLANK_PROMPT)}>
      Add prompt…
    </Button>
  );
  return (
    <ScreenSection
      title="Prompts"
      hint="Raters see a prompt beside each response to it. You can also import a table with the columns prompt_id, task_type and text."
      tools={tools}
    >
      {prompts.length > 0 && <DataTable label="Prompts" rows={prompts} columns={columns} />}
      {opened && (
        <PromptDialog initial={opened} isNew={opened === BLANK_PROMPT} onClose={() => setOpened(null)} />
      )}
    </ScreenSection>
  );
}
