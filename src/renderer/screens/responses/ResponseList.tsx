import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';
import { call, type CallInput, type CallOutput } from '../../api';
import { review } from '../../navigation';
import { clock } from '../../ui/layout';

const PAGE_ROWS = 100;
const ROW_HEIGHT = 32;
export const STATUS_NAMES = {
  analyzed: 'Analysed',
  pending: 'Pending',
  unscorable: 'Unscorable',
  failed: 'Failed',
};
const HEADINGS = ['Response', 'Speaker', 'Prompt', 'Length', 'Status', 'Ratings', 'Machine', 'Transcript'];

export function ResponseList({ filter }: { filter: CallInput<'responses.list'> }): ReactNode {
  const { data, fetchNextPage, hasNextPage, isFetching } = useInfiniteQuery({
    queryKey: ['responses.list', filter],
    queryFn: ({ pageParam }) => call('responses.list', { ...filter, after: pageParam, limit: PAGE_ROWS }),
    initialPageParam: 0,
    getNextPageParam: (page) => (page.length === PAGE_ROWS ? page[PAGE_ROWS - 1].key : undefined),
    placeholderData: keepPreviousData,
  });
  const [rows, scroller] = [data?.pages.flat() ?? [], useRef<HTMLDivElement>(null)];
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const shown = virtual.getVirtualItems();
  const isNearEnd = (shown.at(-1)?.index ?? 0) > rows.length - PAGE_ROWS / 2;
  useEffect(
    () => void (isNearEnd && hasNextPage && !isFetching && fetchNextPage()),
    [isNearEnd, hasNextPage, isFetching, fetchNextPage],
  );
  return (
    <div
      ref={scroller}
      className="list"
      role="table"
      aria-label="Responses"
      aria-rowcount={hasNextPage ? -1 : rows.length + 1}
    >
      <div role="row" className="heading">
        {HEADINGS.map((name) => (
          <span key={name} role="columnheader">
            {name}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize(), position: 'relative' }}>
        {shown.map(({ index, start }) => (
          <Row
            key={rows[index].key}
            row={rows[index]}
            top={start}
            onOpen={() =>
              review(
                rows.map(({ id }) => id),
                index,
              )
            }
          />
        ))}
      </div>
      {data && rows.length === 0 && (
        <div role="row">
          <span role="cell" className="faint">
            Nothing matches.
          </span>
        </div>
      )}
    </div>
  );
}

function Row({
  row,
  top,
  onOpen,
}: {
  row: CallOutput<'responses.list'>[number];
  top: number;
  onOpen(): void;
}): ReactNode {
  const { id, speaker, prompt, duration, status, reason, ratings, machine, text } = row;
  const cells = [
    <button key="id" className="link">
      {id}
    </button>,
    speaker,
    prompt,
    duration === null ? '' : clock(duration),
    <span key="status" className={status}>
      {STATUS_NAMES[status]}
    </span>,
    ratings || '',
    machine && (
      <span key="machine" title={machine.flags ?? machine.trait}>
        {machine.value.toFixed(1)}
        {machine.flags && <span className="warning"> ⚑</span>}
      </span>
    ),
    reason ?? text,
  ];
  return (
    <div role="row" style={{ position: 'absolute', top, height: ROW_HEIGHT }} onClick={onOpen}>
      {cells.map((cell, index) => (
        <span key={index} role="cell">
          {cell}
        </span>
      ))}
    </div>
  );
}
