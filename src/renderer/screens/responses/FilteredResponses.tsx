import type { ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { call, type CallInput, type CallOutput } from '../../api/call';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { NO_RESPONSE_FILTER, responseFilter, type ResponseFilterFields } from '../../state/response-filter';
import { useStore } from '../../state/store';
import { fieldBinder } from '../../ui/binding';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Select, TextField, type SelectOption } from '../../ui/fields';
import { ResponseList } from './ResponseList';
import { ANALYSIS_STATUS_NAMES, ANALYSIS_STATUSES } from './statuses';

/** Both are undefined until they are known. */
interface Props {
  readonly counts?: CallOutput<'responses.counts'>;
  readonly total?: number;
}

/** The list of responses, under the fields that filter it. */
export function FilteredResponses({ counts, total }: Props): ReactNode {
  const fields = useStore(responseFilter());
  const bind = fieldBinder(fields, responseFilter().set);
  const prompts = useCall('setup.prompts', {}).data ?? [];

  const filter = { search: fields.search.trim(), prompt: fields.prompt, status: fields.status || undefined };
  const promptOptions = [{ value: '', text: 'All prompts' }, ...prompts.map(({ id }) => id)];
  return (
    <>
      <div className="row">
        <TextField
          label="Search"
          hidesLabel
          type="search"
          placeholder="Search ids, speakers and words"
          {...bind('search')}
        />
        <Select label="Status" hidesLabel {...bind('status')} options={statusOptions({ counts, total })} />
        <Select label="Prompt" hidesLabel {...bind('prompt')} options={promptOptions} />
        <span className="grow" />
        <Button kind="quiet" onPress={() => runAction(() => removeListed(filter))}>
          Remove these…
        </Button>
      </div>
      <ResponseList filter={filter} whenEmpty={<NoMatch search={filter.search} />} />
    </>
  );
}

function NoMatch({ search }: { search: string }): ReactNode {
  return (
    <EmptyState text={search ? `Nothing matches “${search}”.` : 'Nothing matches these filters.'}>
      <Button onPress={() => responseFilter().set(NO_RESPONSE_FILTER)}>Show all responses</Button>
    </EmptyState>
  );
}

async function removeListed(filter: CallInput<'maintenance.removeResponses'>): Promise<string> {
  const { removed } = await call('maintenance.removeResponses', filter);
  return `Removed ${counted(removed, 'response')}. The files that you imported are not touched.`;
}

function statusOptions({ counts, total }: Props): SelectOption<ResponseFilterFields['status']>[] {
  const options = ANALYSIS_STATUS_NAMES.map((status) => ({
    value: status,
    text: `${ANALYSIS_STATUSES[status].text} ${counts?.[status] ?? ''}`,
  }));
  return [{ value: '', text: `All ${total ?? ''}` }, ...options];
}
