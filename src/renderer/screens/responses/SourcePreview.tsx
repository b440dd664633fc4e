import type { ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';

type Preview = NonNullable<CallOutput<'import.preview'>['found']>[number];

/** What each kind of source holds. */
const NOUNS: Readonly<Record<Preview['kind'], string>> = {
  responses: 'response',
  audio: 'recording',
  ratings: 'rating',
  prompts: 'prompt',
  transcripts: 'transcript',
};
const EXAMPLE_COLUMNS: ColumnRenderers<Preview['examples'][number]> = {
  Response: ({ id }) => id,
  Speaker: ({ speaker }) => speaker,
  Prompt: ({ prompt }) => prompt,
};

/** What an import finds in one file or folder. */
export function SourcePreview({
  preview: { source, kind, count, examples },
}: {
  preview: Preview;
}): ReactNode {
  return (
    <div>
      <p>
        <strong>{counted(count, NOUNS[kind])}</strong> in {source}
      </p>
      {kind === 'audio' && <DataTable label="Examples" rows={examples} columns={EXAMPLE_COLUMNS} />}
    </div>
  );
}
