import type { ReactNode } from 'react';
import type { CallInput, CallOutput } from '../../api/call';
import { Select } from '../../ui/fields';

type Conversation = NonNullable<CallOutput<'import.preview'>['found']>[number]['conversations'][number];
export type Candidates = NonNullable<CallInput<'import.preview'>['candidates']>;

const UNCHOSEN = { value: '', text: 'Choose a speaker' };

interface Props {
  readonly conversations: readonly Conversation[];
  readonly value: Candidates;
  readonly onChange: (candidates: Candidates) => void;
}

/** For each transcript in which several people speak, who the candidate is. */
export function CandidateChoices({ conversations, value, onChange }: Props): ReactNode {
  if (conversations.length === 0) return null;

  function choose(id: string, name: string): void {
    onChange([...value.filter((choice) => choice.id !== id), { id, name }]);
  }

  return (
    <>
      <p>Several people speak. Only the candidate's words are measured.</p>
      {conversations.map(({ id, speakers, candidate }) => {
        const options = speakers.map(({ name, text }) => ({ value: name, text: `${name}: “${text}”` }));
        return (
          <Select
            key={id}
            label={`The candidate in ${id}`}
            value={candidate ?? UNCHOSEN.value}
            onChange={(name) => choose(id, name)}
            options={candidate === undefined ? [UNCHOSEN, ...options] : options}
          />
        );
      })}
    </>
  );
}
