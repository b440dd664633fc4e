import type { ReactNode } from 'react';
import { runWindowCommand } from '../../actions/commands';
import { switchToProject } from '../../actions/project';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { projectNames } from '../../state/project-names';
import { Button } from '../../ui/Button';

/** What is shown while no project is open. */
export function StartScreen(): ReactNode {
  const recentFolders = useCall('desktop.start', {}).data?.recent ?? [];
  return (
    <div className="start stack">
      <h1>Earmark</h1>
      <p className="faint">
        Transcribe, measure, rate and check spoken language tests, all on this computer.
      </p>
      <div className="row">
        <Button kind="primary" onPress={() => runWindowCommand({ name: 'demo' })}>
          Open the demo
        </Button>
        <Button onPress={() => runWindowCommand({ name: 'new' })}>New project…</Button>
        <Button onPress={() => runWindowCommand({ name: 'open' })}>Open project…</Button>
        <Button onPress={() => runWindowCommand({ name: 'packet' })}>Open packet…</Button>
        <Button kind="quiet" onPress={() => runWindowCommand({ name: 'manual' })}>
          Manual
        </Button>
      </div>
      <p className="faint">Or drop recordings, a table or a packet on this window.</p>
      {recentFolders.length > 0 && <h2>Recent</h2>}
      {recentFolders.map((folder) => (
        <RecentProject key={folder} folder={folder} />
      ))}
    </div>
  );
}

function RecentProject({ folder }: { folder: string }): ReactNode {
  const names = projectNames.get();
  return (
    <div className="recent">
      <Button kind="quiet" onPress={() => runAction(() => switchToProject(folder))}>
        {names[folder] ?? folder}
      </Button>
      <span className="faint small">{folder in names && folder}</span>
    </div>
  );
}
