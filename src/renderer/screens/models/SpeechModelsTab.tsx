import type { ReactNode } from 'react';
import { call, type CallOutput } from '../../api/call';
import { chooseFiles } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { wholeMegabytes } from '../../ui/format';
import { QueryView } from '../../ui/QueryView';
import { Badge } from '../../ui/tones';

type ListedModel = CallOutput<'models.list'>['models'][number];

const COLUMNS: ColumnRenderers<ListedModel> = {
  Name: ({ name, files }) => (
    <strong className="unbroken" title={files.map(({ address }) => address).join('\n')}>
      {name}
    </strong>
  ),
  State: ({ installed }) => installed && <Badge tone="good">Installed</Badge>,
  Size: ({ bytes }) => <span className="unbroken">{wholeMegabytes(bytes)} MB</span>,
  Licence: ({ licence }) => licence,
  About: ({ summary }) => summary,
  Action: (model) => <InstallButton model={model} />,
};

async function addFromFiles(): Promise<string> {
  const paths = await chooseFiles("A model's files");
  const modelNames = await call('models.add', { paths }, { label: 'Checking files' });
  return `Added files of ${modelNames.join(', ')}.`;
}

export function SpeechModelsTab(): ReactNode {
  const query = useCall('models.list', {});
  return (
    <QueryView query={query}>
      {({ folder, models }) => (
        <div className="stack">
          <div className="row">
            <p className="faint grow">
              Models are kept in {folder}. On a computer with no network, add them from files.
            </p>
            <Button onPress={() => runAction(addFromFiles)}>Add from files…</Button>
          </div>
          <DataTable label="Speech models" rows={models} columns={COLUMNS} />
        </div>
      )}
    </QueryView>
  );
}

/** Downloads a model, or removes one that is installed. */
function InstallButton({ model: { name, installed, bytesPresent } }: { model: ListedModel }): ReactNode {
  const verb = installed ? 'Remove' : 'Download';
  const isPartial = !installed && bytesPresent > 0;

  async function toggleInstalled(): Promise<string> {
    await call(installed ? 'models.remove' : 'models.download', { name });
    return `${name} is ${installed ? 'removed' : 'installed'}.`;
  }

  return (
    <Button kind="quiet" label={`${verb} ${name}`} onPress={() => runAction(toggleInstalled)}>
      {isPartial ? 'Resume' : verb}
    </Button>
  );
}
