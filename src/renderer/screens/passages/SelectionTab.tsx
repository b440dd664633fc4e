import type { ReactNode } from 'react';
import type { Report } from '../../../core/report/report';
import { runScoringJob } from '../../actions/scoring';
import { call, type CallInput } from '../../api/call';
import { chooseSavePath } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { useScreenState } from '../../state/screen-state';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { NumberField, Select } from '../../ui/fields';
import { ReportView } from '../../ui/ReportView';
import { SaveReportMenu } from '../../ui/SaveReportMenu';
import { ScreenSection } from '../../ui/Screen';

type OutputPaths = Pick<CallInput<'passages.select'>, 'out' | 'formOut'>;

export function SelectionTab(): ReactNode {
  const [options, setOptions] = useScreenState('selection options', { trait: '', formShare: 0.5 });
  const [report, setReport] = useScreenState<Report | null>('selection report', null);
  const bind = fieldBinder(options, setOptions);
  const traits = useCall('agreement.filters', {}).data?.traits ?? [];

  async function runStudy(outputs: OutputPaths = {}): Promise<void> {
    const input = { formShare: options.formShare, trait: options.trait || undefined, ...outputs };
    const study = await call('passages.select', input, { label: 'Selecting sentences' });
    setReport(study.report);
  }

  async function saveModelAndScore(): Promise<string> {
    const out = await chooseSavePath('Save the model', 'passages', 'earmark-model');
    await runStudy({ out });
    return runScoringJob({ path: out });
  }

  async function exportShorterForm(): Promise<string> {
    const formOut = await chooseSavePath('Save the shorter form', 'short form', 'csv');
    await runStudy({ formOut });
    return `Saved the shorter form in ${formOut}.`;
  }

  return (
    <div className="stack">
      <ScreenSection
        title="Choose the best sentences"
        hint="The study finds the sentences whose distances from the standard follow the ratings best. A sentence needs at least 10 rated readers."
      >
        <div className="row wrap top-aligned">
          <Select label="Trait" {...bind('trait')} options={traits} />
          <NumberField label="Shorter form" isShare {...bind('formShare')} />
          <Button kind="primary" onPress={() => runAction(runStudy)}>
            Run the study
          </Button>
          {report && (
            <>
              <Button onPress={() => runAction(saveModelAndScore)}>Save the model and score…</Button>
              <Button onPress={() => runAction(exportShorterForm)}>Export the shorter form…</Button>
              <SaveReportMenu report={report} />
            </>
          )}
        </div>
      </ScreenSection>
      {report && <ReportView report={report} />}
    </div>
  );
}
