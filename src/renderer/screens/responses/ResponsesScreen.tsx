import { useState, type ReactNode } from 'react';
import { sum } from '../../../core/summary';
import { runAnalysisJob } from '../../actions/analysis';
import { runWindowCommand } from '../../actions/commands';
import { importFolder } from '../../actions/imports';
import { useRefreshDuringJobs } from '../../api/job-refresh';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { currentOverlay } from '../../state/navigation';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { MenuButton } from '../../ui/MenuButton';
import { Screen } from '../../ui/Screen';
import { ExportDialog } from './ExportDialog';
import { FilteredResponses } from './FilteredResponses';

function importFiles(): void {
  runWindowCommand({ name: 'import' });
}

const IMPORT_ITEMS = { 'Tables, recordings or transcripts…': importFiles, 'A folder…': importFolder };

export function ResponsesScreen(): ReactNode {
  const [isExporting, setExporting] = useState(false);
  const counts = useCall('responses.counts', {}).data;
  const isBusy = useRefreshDuringJobs();

  const total = counts && sum(Object.values(counts));
  const pending = counts?.pending ?? 0;
  const tools = (
    <>
      <MenuButton label="Import" items={IMPORT_ITEMS} />
      <Button onPress={() => setExporting(true)}>Export…</Button>
      <Button onPress={() => currentOverlay.set({ name: 'analysis' })}>Analysis settings…</Button>
      <Button
        kind={pending > 0 ? 'primary' : undefined}
        isDisabled={isBusy || !total}
        onPress={() => runAction(runAnalysisJob)}
      >
        Analyse{pending > 0 && ` ${pending}`}
      </Button>
    </>
  );
  return (
    <Screen title="Responses" tools={tools} isFixed>
      {total === 0 ? (
        <EmptyState text="There are no responses yet. Drop a folder of recordings here, or a table with the columns response_id and audio.">
          <Button kind="primary" onPress={importFiles}>
            Import files…
          </Button>
          <Button onPress={importFolder}>Import a folder…</Button>
        </EmptyState>
      ) : (
        <FilteredResponses counts={counts} total={total} />
      )}
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </Screen>
  );
}
