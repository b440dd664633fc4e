import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';
import { call, type CallInput, type CallOutput } from '../../api/call';
import { goToReview } from '../../state/navigation';
import { LinkButton } from '../../ui/Button';
import { formatClock } from '../../ui/format';
import { Badge } from '../../ui/tones';
import { ANALYSIS_STATUSES } from './statuses';

type ListedResponse = CallOutput<'responses.list'>[number];

const ROWS_PER_PAGE = 100;
/** The next page is fetched when fewer rows than this are left below those on screen. */
const ROWS_IN_RESERVE = ROWS_PER_PAGE / 2;
/** Rows that are rendered beyond each edge, so that scrolling shows no blank. */
const OVERSCAN_ROWS = 10;
const ROW_HEIGHT_PIXELS = 32;

const COLUMNS: Readonly<Record<string, (response: ListedResponse) => ReactNode>> = {
  // The button is for the keyboard. Its click reaches the row.
  Response: ({ id }) => <LinkButton>{id}</LinkButton>,
  Speaker: ({ speaker }) => speaker,
  Prompt: ({ prompt }) => prompt,
  Length: ({ duration }) => duration !== null && formatClock(duration),
  Status: ({ status }) => (
    <Badge tone={ANALYSIS_STATUSES[status].tone}>{ANALYSIS_STATUSES[status].text}</Badge>
  ),
  Ratings: ({ ratings }) => ratings > 0 && ratings,
  Machine: renderMachineScore,
  Transcript: ({ reason, text }) => reason ?? text,
};

/** It fetches a page at a time and renders only the rows in view, so a project may be of any size. */
export function ResponseList({ filter }: { filter: CallInput<'responses.list'> }): ReactNode {
  const { data, fetchNextPage, hasNextPage, isFetching } = useInfiniteQuery({
    queryKey: ['responses.list', filter],
    queryFn: ({ pageParam }) => call('responses.list', { ...filter, after: pageParam, limit: ROWS_PER_PAGE }),
    initialPageParam: 0,
    getNextPageParam: (page) => (page.length === ROWS_PER_PAGE ? page.at(-1)?.key : undefined),
    placeholderData: keepPreviousData,
  });
  const responses = data?.pages.flat() ?? [];

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: responses.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PIXELS,
    overscan: OVERSCAN_ROWS,
  });
  const rowsInView = virtualizer.getVirtualItems();

  const lastInView = rowsInView.at(-1)?.index ?? 0;
  const isNearEnd = lastInView > responses.length - ROWS_IN_RESERVE;
  useEffect(() => {
    if (isNearEnd && hasNextPage && !isFetching) void fetchNextPage();
  }, [isNearEnd, hasNextPage, isFetching, fetchNextPage]);

  function open(index: number): void {
    const ids = responses.map(({ id }) => id);
    goToReview(ids, index);
  }

  // In ARIA the heading counts as a row, and −1 says that the count is not known.
  const rowCount = hasNextPage ? -1 : responses.length + 1;
  return (
    <div ref={scroller} className="list" role="table" aria-label="Responses" aria-rowcount={rowCount}>
      <div role="row" className="heading">
        {Object.keys(COLUMNS).map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize(), position: 'relative' }}>
        {rowsInView.map(({ index, start }) => (
          <ResponseRow
            key={responses[index].key}
            response={responses[index]}
            top={start}
            onOpen={() => open(index)}
          />
        ))}
      </div>
      {data && responses.length === 0 && (
        <div role="row">
          <span role="cell" className="faint">
            Nothing matches.
          </span>
        </div>
      )}
    </div>
  );
}

interface RowProps {
  readonly response: ListedResponse;
  /** In pixels from the top of the list. */
  readonly top: number;
  onOpen(): void;
}

function ResponseRow({ response, top, onOpen }: RowProps): ReactNode {
  return (
    <div role="row" style={{ position: 'absolute', top, height: ROW_HEIGHT_PIXELS }} onClick={onOpen}>
      {Object.entries(COLUMNS).map(([heading, renderCell]) => (
        <span key={heading} role="cell">
          {renderCell(response)}
        </span>
      ))}
    </div>
  );
}

function renderMachineScore({ machine }: ListedResponse): ReactNode {
  if (!machine) return null;
  return (
    <span title={machine.flags ?? machine.trait}>
      {machine.value.toFixed(1)}
      {machine.flags && <span className="warning"> ⚑</span>}
    </span>
  );
}
