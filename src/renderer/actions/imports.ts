import { chooseFolder } from '../api/file-dialogs';
import { runAction } from '../api/notices';
import { currentOverlay } from '../state/navigation';

export function importFolder(): void {
  runAction(async () => {
    const folder = await chooseFolder('Import a folder');
    currentOverlay.set({ name: 'import', paths: [folder] });
  });
}
