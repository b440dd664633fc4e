import { useState, type ReactNode } from 'react';
import { FEATURES } from '../../../core/features/catalogue';
import { chooseFile } from '../../api/file-dialogs';
import { showError } from '../../api/notices';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { WordListDialog } from './WordListDialog';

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

export function FeaturesTab(): ReactNode {
  const [listPath, setListPath] = useState<string | null>(null);

  function chooseList(): void {
    chooseFile('A word list, or a corpus as .txt').then(setListPath, showError);
  }

  return (
    <div className="stack">
      <div className="row">
        <p className="faint grow">
          What Earmark measures in each response, under the names that exports use.
        </p>
        <Button onPress={chooseList}>Import a word list or corpus…</Button>
      </div>
      <DataTable label="Features" rows={Object.keys(FEATURES)} columns={COLUMNS} />
      {listPath !== null && <WordListDialog path={listPath} onClose={() => setListPath(null)} />}
    </div>
  );
}
