import { useState, type ReactNode } from 'react';
import { counted, countedAll } from '../../../core/report/report';
import { act, call, useCall } from '../../api';
import { binder, Check, Select, TextField } from '../../ui/controls';
import { Dialog, Table } from '../../ui/layout';

const NOUNS = {
  responses: 'response',
  audio: 'recording',
  ratings: 'rating',
  prompts: 'prompt',
  transcripts: 'transcript',
};
const MOST_SHOWN = 5;

export function ImportDialog({ paths, onClose }: { paths: readonly string[]; onClose(): void }): ReactNode {
  const [options, setOptions] = useState({
    pattern: '',
    channel: '',
    encoding: 'utf-8',
    tier: '',
    transcripts: false,
  });
  const input = {
    ...options,
    paths: [...paths],
    pattern: options.pattern || undefined,
    channel: Number(options.channel) || undefined,
    tier: options.tier || undefined,
  };
  const [preview, bind] = [useCall('import.preview', input, { keep: true }), binder(options, setOptions)];
  const run = async (): Promise<string> => {
    const { added, changed, ratings, prompts, failures } = await call('import.run', input, {
      label: 'Importing',
    });
    const failed =
      failures.length > 0
        ? ` ${counted(failures.length, 'recording')} could not be read; they are listed as failed.`
        : '';
    return `Imported ${countedAll({ 'new response': added, 'changed response': changed, 'new rating': ratings, prompt: prompts })}.${failed}`;
  };
  return (
    <Dialog
      title="Import"
      onClose={onClose}
      confirm={{
        label: 'Import',
        run: async () => (preview.error ? Promise.reject(preview.error) : void setTimeout(() => act(run))),
      }}
    >
      {preview.error && <p className="error">{preview.error.message}</p>}
      {!preview.error &&
        preview.data?.slice(0, MOST_SHOWN).map(({ source, kind, count, columns, examples }) => (
          <div key={source + kind}>
            <p>
              <strong>{counted(count, NOUNS[kind])}</strong> in {source}
            </p>
            {columns.length > 0 && (
              <Table
                label="Columns"
                rows={columns}
                columns={{ Column: ({ name }) => name, 'Read as': ({ meaning }) => meaning }}
              />
            )}
            {kind === 'audio' && (
              <Table
                label="Examples"
                rows={examples}
                columns={{
                  Response: ({ id }) => id,
                  Speaker: ({ speaker }) => speaker,
                  Prompt: ({ prompt }) => prompt,
                }}
              />
            )}
          </div>
        ))}
      {paths.length > MOST_SHOWN && <p>And {paths.length - MOST_SHOWN} more.</p>}
      {(options.pattern || preview.data?.some(({ kind }) => kind === 'audio')) && (
        <TextField
          label="If the file names say who spoke and to which prompt, their pattern"
          placeholder="{speaker}_{prompt}"
          {...bind('pattern')}
        />
      )}
      <details open={!!preview.error && !options.pattern}>
        <summary>Options</summary>
        <div className="row wrap">
          <Select
            label="Candidate's channel"
            {...bind('channel')}
            options={[
              ['', 'Mix all'],
              ['1', '1 (left)'],
              ['2', '2 (right)'],
            ]}
          />
          <Select
            label="Text encoding"
            {...bind('encoding')}
            options={['utf-8', 'windows-1252', 'windows-1250', 'gbk', 'big5', 'shift_jis']}
          />
          <TextField label="Transcript tier" {...bind('tier')} />
          <Check label="Read a folder's transcripts too" {...bind('transcripts')} />
        </div>
      </details>
    </Dialog>
  );
}
