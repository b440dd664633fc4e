import type { ReactNode } from 'react';
import { FEATURE_SET_NAMES } from '../../../core/features/catalogue';
import type { Report } from '../../../core/report/report';
import { LEARNER_NAMES } from '../../../core/scoring/learners';
import { runScoringJob } from '../../actions/scoring';
import { call, type CallInput } from '../../api/call';
import { chooseSavePath } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { useScreenState } from '../../state/screen-state';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/fields';
import { ReportView } from '../../ui/ReportView';
import { SaveReportMenu } from '../../ui/SaveReportMenu';
import { ScreenSection } from '../../ui/Screen';

/** An empty trait stands for all of them. */
const USUAL_SETTINGS: Required<CallInput<'scoring.study'>> = {
  learner: 'ridge',
  features: 'standard',
  per: 'all',
  source: 'best',
  trait: '',
};
const STRATUM_OPTIONS = [
  { value: 'all', text: 'all responses' },
  { value: 'task', text: 'each task type' },
  { value: 'prompt', text: 'each prompt' },
] as const;
const SOURCE_OPTIONS = [
  { value: 'best', text: 'the best text' },
  { value: 'recognized', text: 'recognised text' },
] as const;

interface TrainingOutcome {
  readonly report: Report;
  /** Where the model was saved. A study makes none. */
  readonly modelPath?: string;
}

export function TrainingTab(): ReactNode {
  const [settings, setSettings] = useScreenState('training settings', USUAL_SETTINGS);
  const [outcome, setOutcome] = useScreenState<TrainingOutcome | null>('training outcome', null);
  const bind = fieldBinder(settings, setSettings);
  const traits = useCall('agreement.filters', {}).data?.traits ?? [];
  const input = { ...settings, trait: settings.trait || undefined };

  async function train(): Promise<void> {
    const modelPath = await chooseSavePath('Save the model', 'model', 'earmark-model');
    const { report } = await call('scoring.train', { ...input, out: modelPath }, { label: 'Training' });
    setOutcome({ report, modelPath });
  }

  async function studyFeatures(): Promise<void> {
    const report = await call('scoring.study', input, { label: 'Studying' });
    setOutcome({ report });
  }

  const scoreWithTrained = (): Promise<string> => runScoringJob({ path: outcome?.modelPath });

  return (
    <div className="stack">
      <ScreenSection
        title="Train a model"
        hint="Training fits a model to this project's ratings, and checks it on speakers that it has not seen. A study compares features and feature sets for one trait."
      >
        <div className="field-grid">
          <Select label="Learner" {...bind('learner')} options={LEARNER_NAMES} />
          <Select label="Features" {...bind('features')} options={FEATURE_SET_NAMES} />
          <Select label="One model for" {...bind('per')} options={STRATUM_OPTIONS} />
          <Select label="From" {...bind('source')} options={SOURCE_OPTIONS} />
          <Select label="Trait" {...bind('trait')} options={[{ value: '', text: 'all' }, ...traits]} />
        </div>
        <div className="row wrap">
          <Button kind="primary" onPress={() => runAction(train)}>
            Train…
          </Button>
          <Button onPress={() => runAction(studyFeatures)}>Study the features</Button>
          {outcome?.modelPath && <Button onPress={() => runAction(scoreWithTrained)}>Score with it</Button>}
          {outcome && <SaveReportMenu report={outcome.report} />}
        </div>
      </ScreenSection>
      {outcome && <ReportView report={outcome.report} />}
    </div>
  );
}
