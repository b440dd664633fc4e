import type { ReactNode } from 'react';
import type { Report } from '../../../core/report/report';
import { runAnalysisJob } from '../../actions/analysis';
import { call } from '../../api/call';
import { chooseSavePath } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { useScreenState } from '../../state/screen-state';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { Checkbox, NumberField, Select } from '../../ui/fields';
import { ReportView } from '../../ui/ReportView';
import { SaveReportMenu } from '../../ui/SaveReportMenu';
import { ScreenSection } from '../../ui/Screen';
import { adaptationCallInput, USUAL_ADAPTATION_FIELDS } from './adaptation-fields';
import { TopicTextFields } from './TopicTextFields';

const METHOD_OPTIONS = [
  { value: 'unsupervised', text: "The recogniser's own output" },
  { value: 'semi', text: 'That, and the corrected transcripts' },
  { value: 'supervised', text: 'The corrected transcripts' },
  { value: 'text', text: 'Topic text alone' },
] as const;
const CRITERION_OPTIONS = [
  { value: 'ConfPerWord', text: 'Confidence per word' },
  { value: 'ConfPerSec', text: 'Confidence per second' },
] as const;

interface AdaptationOutcome {
  readonly path: string;
  readonly report: Report;
  /** Null where there was nothing to check it on. */
  readonly isRecommended: boolean | null;
}

/** Analyses the project again with the adaptation at this path, or with none. */
function analyseWith(adaptation: string | null): void {
  runAction(() => runAnalysisJob({ adaptation }));
}

export function AdaptationTab(): ReactNode {
  const [fields, setFields] = useScreenState('adaptation fields', USUAL_ADAPTATION_FIELDS);
  const [outcome, setOutcome] = useScreenState<AdaptationOutcome | null>('adaptation outcome', null);
  const bind = fieldBinder(fields, setFields);
  const nameInUse = useCall('analysis.settings', {}).data?.adaptationName;

  async function adapt(): Promise<void> {
    const path = await chooseSavePath('Save the adaptation', fields.method, 'earmark-adaptation');
    const input = adaptationCallInput(fields, path);
    const { report, isRecommended } = await call('adaptation.run', input, { label: 'Adapting' });
    setOutcome({ path, report, isRecommended });
  }

  return (
    <div className="stack">
      <ScreenSection
        title="Adapt the recogniser"
        hint="It learns this project's speakers and topics, and is checked on corrected transcripts. Nothing changes until you use the result."
      >
        <div className="field-grid wide">
          <Select label="Learn from" {...bind('method')} options={METHOD_OPTIONS} />
          <Select label="Choose output by" {...bind('criterion')} options={CRITERION_OPTIONS} />
          <NumberField
            label="Share used"
            hint="The part of the output that it is surest of."
            isShare
            {...bind('share')}
          />
        </div>
        <div className="row wrap">
          <Checkbox label="In pieces" {...bind('pieces')} />
          <Checkbox label="For each prompt" {...bind('perPrompt')} />
          <Checkbox label="Run all conditions" {...bind('allConditions')} />
        </div>
        <TopicTextFields bind={bind} isOpen={fields.method === 'text'} />
        <div className="row">
          <Button kind="primary" onPress={() => runAction(adapt)}>
            Adapt and check…
          </Button>
          {outcome && (
            <>
              <Button onPress={() => analyseWith(outcome.path)}>
                {outcome.isRecommended === false ? 'Use it all the same' : 'Use it'}
              </Button>
              <SaveReportMenu report={outcome.report} />
            </>
          )}
          {nameInUse && <Button onPress={() => analyseWith(null)}>Switch off {nameInUse}</Button>}
        </div>
      </ScreenSection>
      {outcome && <ReportView report={outcome.report} />}
    </div>
  );
}
