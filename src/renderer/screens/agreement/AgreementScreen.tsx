import type { ReactNode } from 'react';
import { chooseFile } from '../../api/file-dialogs';
import { showError } from '../../api/notices';
import { isOutdated, useCall } from '../../api/queries';
import { useScreenState } from '../../state/screen-state';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { QueryView } from '../../ui/QueryView';
import { ReportView } from '../../ui/ReportView';
import { SaveReportMenu } from '../../ui/SaveReportMenu';
import { Screen } from '../../ui/Screen';
import { ProjectFilterFields, TableFilterFields } from './FilterFields';
import { agreementRequest, NO_AGREEMENT_FILTERS } from './filters';
import { TablePlanPanel } from './TablePlanPanel';

export function AgreementScreen(): ReactNode {
  const [filters, setFilters] = useScreenState('agreement filters', NO_AGREEMENT_FILTERS);
  const bind = fieldBinder(filters, setFilters);
  const choices = useCall('agreement.filters', {}).data;
  const isOfTable = filters.table !== '';

  const defaultTrait = isOfTable ? '' : (choices?.traits[0] ?? '');
  const trait = filters.trait || defaultTrait;
  const request = agreementRequest({ ...filters, trait });
  const query = useCall('agreement.evaluate', request, { enabled: !!choices, keepsPrevious: true });

  function openTable(): void {
    chooseFile('A table of scores').then(
      (table) => setFilters({ ...NO_AGREEMENT_FILTERS, table }),
      showError,
    );
  }

  const tools = (
    <>
      {isOfTable ? (
        <Button onPress={() => setFilters(NO_AGREEMENT_FILTERS)}>Back to the project</Button>
      ) : (
        <Button onPress={openTable}>Open a table of scores…</Button>
      )}
      {query.data && isOutdated(query) && <span role="status">Working…</span>}
      {query.data && !isOutdated(query) && (
        <SaveReportMenu report={query.data.report} workbook={query.data.workbook} />
      )}
    </>
  );
  return (
    <Screen title={isOfTable ? `Agreement in ${filters.table}` : 'Agreement'} tools={tools}>
      {isOfTable ? (
        <div className="stack">
          <TableFilterFields bind={bind} />
          <TablePlanPanel
            request={{ ...request, table: filters.table }}
            failure={query.error}
            {...bind('plan')}
          />
        </div>
      ) : (
        <ProjectFilterFields bind={bind} trait={trait} choices={choices} />
      )}
      {!(isOfTable && query.error) && (
        <QueryView query={query}>{({ report }) => <ReportView report={report} />}</QueryView>
      )}
    </Screen>
  );
}
