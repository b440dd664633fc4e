import type { ReactNode } from 'react';
import { formatNumber } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';
import { useCall } from '../../api/queries';
import { goToReview } from '../../state/navigation';
import { useScreenState } from '../../state/screen-state';
import { LinkButton } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { EmptyState } from '../../ui/EmptyState';
import { TextField } from '../../ui/fields';
import { QueryView } from '../../ui/QueryView';
import { ScreenSection } from '../../ui/Screen';

const COLUMNS: ColumnRenderers<CallOutput<'results.speakers'>['speakers'][number]> = {
  Speaker: ({ speaker, ids }) => <LinkButton onPress={() => goToReview(ids)}>{speaker}</LinkButton>,
  Total: ({ total }) => total !== null && <strong className="tabular">{formatNumber(total)}</strong>,
  Level: ({ level }) => level,
  Remark: ({ remark }) => <span className="faint">{remark}</span>,
};

export function SpeakerTotals(): ReactNode {
  const [search, setSearch] = useScreenState('speaker search', '');
  const query = useCall('results.speakers', { search: search.trim() }, { keepsPrevious: true });
  const isCutShort = query.data?.isWhole === false;

  const hint = isCutShort ? 'These are the first ones. The export has them all.' : undefined;
  const emptyText = search.trim() ? `No speaker matches “${search.trim()}”.` : 'There are no speakers yet.';
  const tools = (
    <TextField
      label="Find a speaker"
      hidesLabel
      type="search"
      placeholder="Find a speaker"
      value={search}
      onChange={setSearch}
    />
  );
  return (
    <ScreenSection title="Speakers" hint={hint} tools={tools}>
      <QueryView query={query}>
        {({ speakers }) =>
          speakers.length > 0 ? (
            <DataTable label="Speakers" rows={speakers} columns={COLUMNS} />
          ) : (
            <EmptyState text={emptyText} />
          )
        }
      </QueryView>
    </ScreenSection>
  );
}
