import type { ReactNode } from 'react';
import { FEATURES } from '../../../core/features/catalogue';
import { counted } from '../../../core/report/format';
import { call } from '../../api/call';
import { chooseFile } from '../../api/file-dialogs';
import { runAction } from '../../api/notices';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';

const COLUMNS: ColumnRenderers<string> = {
  Name: (name) => <code>{name}</code>,
  Construct: (name) => FEATURES[name].construct,
  Definition: (name) => FEATURES[name].definition,
  Unit: (name) => FEATURES[name].unit,
  Better: (name) => describeDirection(FEATURES[name].direction),
};

function describeDirection(direction: number): string {
  if (direction === 0) return '';
  return direction > 0 ? 'higher' : 'lower';
}

async function importWordList(): Promise<string> {
  const path = await chooseFile('A word list, or a corpus as .txt');
  const { words } = await call('scoring.importList', { path });
  return `Read ${counted(words, 'word')}.`;
}

export function FeaturesTab(): ReactNode {
  return (
    <div className="stack">
      <div className="row">
        <p className="faint grow">
          What Earmark measures in each response, under the names that exports use.
        </p>
        <Button onPress={() => runAction(importWordList)}>Import a word list or corpus…</Button>
      </div>
      <DataTable label="Features" rows={Object.keys(FEATURES)} columns={COLUMNS} />
    </div>
  );
}
