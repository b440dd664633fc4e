import { useState, type ReactNode } from 'react';
import { Refusal } from '../../../core/refusal';
import { counted, countedAll } from '../../../core/report/format';
import { call, type CallInput } from '../../api/call';
import { runActionAfterDialog } from '../../api/notices';
import { useCall } from '../../api/queries';
import { tableChoicesOf, UNCHANGED_PLAN } from '../../tables/plan-fields';
import { PlanEditor } from '../../tables/PlanEditor';
import { fieldBinder } from '../../ui/binding';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { Checkbox, Select, TextField } from '../../ui/fields';
import { CandidateChoices, type Candidates } from './CandidateChoices';
import { SourcePreview } from './SourcePreview';

const MOST_PREVIEWED_SOURCES = 5;
const USUAL_OPTIONS = { pattern: '', channel: '', tier: '', trait: '', transcripts: false };
const CHANNEL_OPTIONS = [
  { value: '', text: 'Mix all' },
  { value: '1', text: '1 (left)' },
  { value: '2', text: '2 (right)' },
];

interface Props extends ClosableProps {
  readonly paths: readonly string[];
}

/** Shows how some files will be read, before anything is imported. */
export function ImportDialog({ paths, onClose }: Props): ReactNode {
  const [options, setOptions] = useState(USUAL_OPTIONS);
  const [candidates, setCandidates] = useState<Candidates>([]);
  const bind = fieldBinder(options, setOptions);
  const [plan, setPlan] = useState(UNCHANGED_PLAN);
  const input = {
    ...options,
    ...tableChoicesOf(plan),
    trait: options.trait.trim() || undefined,
    paths: [...paths],
    candidates,
    pattern: options.pattern || undefined,
    channel: Number(options.channel) || undefined,
    tier: options.tier || undefined,
  };
  const { data: preview, error } = useCall('import.preview', input, { keepsPrevious: true });
  const problem = error?.message ?? preview?.problem ?? null;
  const plans = preview?.plans ?? [];
  const sources = preview?.found ?? [];
  const conversations = sources.flatMap((source) => source.conversations);

  async function confirm(): Promise<void> {
    if (problem !== null) throw new Refusal('Nothing can be imported until the problem above is settled.');
    const unchosen = conversations.find(({ candidate }) => candidate === undefined);
    if (unchosen) throw new Refusal(`Choose the candidate in ${unchosen.id}.`);
    runActionAfterDialog(() => runImport(input));
  }

  const previewed = sources.slice(0, MOST_PREVIEWED_SOURCES);
  const unshownCount = sources.length - previewed.length;
  const hasPattern = options.pattern !== '';
  const hasAudio = sources.some(({ kind }) => kind === 'audio');
  const columns = plans.flatMap(({ sheets }) => sheets).flatMap((sheet) => sheet.columns);
  const hasRaterColumns = columns.some(({ role }) => role === 'rater');
  return (
    <Dialog title="Import" onClose={onClose} confirm={{ label: 'Import', run: confirm }}>
      {previewed.map((source) => (
        <SourcePreview key={source.source + source.kind} preview={source} />
      ))}
      {unshownCount > 0 && <p>And {unshownCount} more.</p>}
      <PlanEditor plans={plans} problem={problem} value={plan} onChange={setPlan} />
      {hasRaterColumns && (
        <TextField label="The trait that the raters scored" placeholder="score" {...bind('trait')} />
      )}
      <CandidateChoices conversations={conversations} value={candidates} onChange={setCandidates} />
      {(hasPattern || hasAudio) && (
        <TextField
          label="If the file names say who spoke and to which prompt, their pattern"
          placeholder="{speaker}_{prompt}"
          {...bind('pattern')}
        />
      )}
      <details open={problem !== null && !hasPattern && plans.length === 0}>
        <summary>Options</summary>
        <div className="row wrap">
          <Select label="Candidate's channel" {...bind('channel')} options={CHANNEL_OPTIONS} />
          <TextField label="Transcript tier" {...bind('tier')} />
          <Checkbox label="Read a folder's transcripts too" {...bind('transcripts')} />
        </div>
      </details>
    </Dialog>
  );
}

async function runImport(input: CallInput<'import.run'>): Promise<string> {
  const { added, changed, ratings, prompts, failures } = await call('import.run', input, {
    label: 'Importing',
  });
  const counts = {
    'new response': added,
    'changed response': changed,
    'new rating': ratings,
    prompt: prompts,
  };
  const summary = `Imported ${countedAll(counts)}.`;
  if (failures.length === 0) return summary;
  return `${summary} ${counted(failures.length, 'recording')} could not be read; they are listed as failed.`;
}
