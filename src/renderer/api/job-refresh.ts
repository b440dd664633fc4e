import { useEffect } from 'react';
import { useStore } from '../state/store';
import { runningJobs } from './jobs';
import { queryClient } from './queries';

const REFRESH_MILLISECONDS = 2000;

/** Lets the lists and counts of responses catch up with any job that is under way. Returns whether one is. */
export function useRefreshDuringJobs(): boolean {
  const isBusy = useStore(runningJobs).length > 0;
  useEffect(() => {
    if (!isBusy) return undefined;
    const timer = setInterval(refreshResponses, REFRESH_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isBusy]);
  return isBusy;
}

/** A fetch that is under way is left to finish, or on a busy computer none ever would. */
function refreshResponses(): void {
  void queryClient.invalidateQueries(
    { predicate: ({ queryKey }) => String(queryKey[0]).startsWith('responses.') },
    { cancelRefetch: false },
  );
}
