import { AudioLines, FolderOpen, FolderPlus, PackageOpen, Play, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { runWindowCommand } from '../../actions/commands';
import { switchToProject } from '../../actions/project';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { projectNames } from '../../state/project-names';
import { Button, LinkButton } from '../../ui/Button';

interface WayIn {
  readonly command: 'demo' | 'new' | 'open' | 'packet';
  readonly Icon: LucideIcon;
  readonly text: string;
  readonly about: string;
}

const WAYS_IN: readonly WayIn[] = [
  { command: 'demo', Icon: Play, text: 'Open the demo', about: 'A small round, with synthetic speech' },
  { command: 'new', Icon: FolderPlus, text: 'New project…', about: 'For your own recordings' },
  { command: 'open', Icon: FolderOpen, text: 'Open project…', about: 'A folder that Earmark has made' },
  {
    command: 'packet',
    Icon: PackageOpen,
    text: 'Open packet…',
    about: 'Work that a coordinator has sent you',
  },
];

/** What is shown while no project is open. */
export function StartScreen(): ReactNode {
  const recentFolders = useCall('desktop.start', {}).data?.recent ?? [];
  return (
    <div className="start">
      <div className="stack">
        <h1>
          <AudioLines aria-hidden />
          Earmark
        </h1>
        <p className="faint summary">
          Transcribe, measure, rate and check spoken language tests, all on this computer.
        </p>
        <div className="ways-in">
          {WAYS_IN.map(({ command, Icon, text, about }) => (
            <button
              key={command}
              className="card"
              aria-label={text}
              onClick={() => runWindowCommand({ name: command })}
            >
              <Icon aria-hidden />
              <strong>{text}</strong>
              <span className="faint small">{about}</span>
            </button>
          ))}
        </div>
        <div className="row">
          <p className="faint grow">Or drop recordings, a table or a packet on this window.</p>
          <Button kind="quiet" onPress={() => runWindowCommand({ name: 'manual' })}>
            Manual
          </Button>
        </div>
        {recentFolders.length > 0 && <RecentProjects folders={recentFolders} />}
      </div>
    </div>
  );
}

function RecentProjects({ folders }: { folders: readonly string[] }): ReactNode {
  const names = projectNames.get();
  return (
    <>
      <h2>Recent</h2>
      <ul className="action-list">
        {folders.map((folder) => (
          <li key={folder}>
            <LinkButton onPress={() => runAction(() => switchToProject(folder))}>
              {names[folder] ?? folder}
            </LinkButton>
            <span className="faint small grow">{folder in names && folder}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
