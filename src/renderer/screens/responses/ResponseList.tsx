import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef, type CSSProperties, type ReactNode } from 'react';
import { call, type CallInput } from '../../api/call';
import { goToReview } from '../../state/navigation';
import { EmptyState } from '../../ui/EmptyState';
import { columnsFor, type ListedResponse, type SizedColumn } from './columns';

const ROWS_PER_PAGE = 100;
/** The next page is fetched when fewer rows than this are left below those on screen. */
const ROWS_IN_RESERVE = ROWS_PER_PAGE / 2;
/** Rows that are rendered beyond each edge, so that scrolling shows no blank. */
const OVERSCAN_ROWS = 10;
const ROW_HEIGHT_PIXELS = 32;

interface Props {
  readonly filter: CallInput<'responses.list'>;
  /** Shown when nothing passes the filter. */
  readonly whenEmpty: ReactNode;
}

/** It fetches a page at a time and renders only the rows in view, so a project may be of any size. */
export function ResponseList({ filter, whenEmpty }: Props): ReactNode {
  const { data, error, fetchNextPage, hasNextPage, isFetching } = useInfiniteQuery({
    queryKey: ['responses.list', filter],
    queryFn: ({ pageParam }) => call('responses.list', { ...filter, after: pageParam, limit: ROWS_PER_PAGE }),
    initialPageParam: 0,
    getNextPageParam: (page) => (page.length === ROWS_PER_PAGE ? page.at(-1)?.key : undefined),
    placeholderData: keepPreviousData,
  });
  const responses = useMemo(() => data?.pages.flat() ?? [], [data]);
  const columns = useMemo(() => columnsFor(responses), [responses]);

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

  if (error) return <EmptyState text={error.message} />;
  if (data && responses.length === 0) return whenEmpty;

  // In ARIA the heading counts as a row, and −1 says that the count is not known.
  const rowCount = hasNextPage ? -1 : responses.length + 1;
  const tracks = { '--columns': columns.map(({ width }) => width).join(' ') } as CSSProperties;
  return (
    <div
      ref={scroller}
      className="list"
      style={tracks}
      role="table"
      aria-label="Responses"
      aria-rowcount={rowCount}
    >
      <div role="row" className="heading">
        {columns.map(({ heading }) => (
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
            columns={columns}
            top={start}
            onOpen={() => open(index)}
          />
        ))}
      </div>
    </div>
  );
}

interface RowProps {
  readonly response: ListedResponse;
  readonly columns: readonly SizedColumn[];
  /** In pixels from the top of the list. */
  readonly top: number;
  onOpen(): void;
}

function ResponseRow({ response, columns, top, onOpen }: RowProps): ReactNode {
  return (
    <div role="row" style={{ position: 'absolute', top, height: ROW_HEIGHT_PIXELS }} onClick={onOpen}>
      {columns.map(({ heading, text, render }) => (
        <span key={heading} role="cell">
          {render ? render(response, text(response)) : text(response)}
        </span>
      ))}
    </div>
  );
}
