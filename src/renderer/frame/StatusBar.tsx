import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { currentNotice, dismissNotice } from '../api/notices';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { JobList } from './JobList';

const NOTICE_MILLISECONDS = 8000;

/**
 * The foot of the window has room of its own, so a message there covers nothing. An error stays until it is
 * dismissed, and any other notice goes by itself. `standing` shows while there is neither.
 */
export function StatusBar({ standing }: { standing?: string | null }): ReactNode {
  const notice = useStore(currentNotice);
  useEffect(() => {
    if (!notice || notice.isError) return undefined;
    const timer = setTimeout(dismissNotice, NOTICE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <footer className="status-bar">
      {notice ? (
        <div
          className={notice.isError ? 'notice tone-danger' : 'notice tone-good'}
          role={notice.isError ? 'alert' : 'status'}
        >
          {notice.isError ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{notice.text}</span>
          <Button kind="quiet" label="Dismiss" onPress={dismissNotice}>
            <X aria-hidden />
          </Button>
        </div>
      ) : (
        <p className="standing">{standing}</p>
      )}
      <JobList />
    </footer>
  );
}
