import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isOutdated } from '../api/queries';
import { EmptyState } from './EmptyState';

interface Props<Data> {
  readonly query: UseQueryResult<Data>;
  readonly children: (data: Data) => ReactNode;
}

/** A query's answer, or why it failed, or that it is on the way. */
export function QueryView<Data>({ query, children }: Props<Data>): ReactNode {
  if (query.error) return <EmptyState text={query.error.message} />;
  if (query.data === undefined) {
    return (
      <p className="faint waiting" role="status">
        Working…
      </p>
    );
  }
  return (
    <>
      {/* The style sheet dims the element that follows this mark. */}
      {isOutdated(query) && <span className="outdated" />}
      {children(query.data)}
    </>
  );
}
