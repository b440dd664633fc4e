import type { ReactNode } from 'react';
import type { CallOutput } from '../../../api/call';
import { runAction } from '../../../api/notices';
import { fetchAudio, playBlob } from '../../../player/audio';
import { clipBlob } from '../../../player/wav';
import { DataTable, type ColumnRenderers } from '../../../ui/DataTable';
import { quotedSound } from './findings';
import { PlayWord } from './PlayWord';

type Sound = CallOutput<'scoring.pronunciation'>['sounds'][number];

/** It may come from another of the speaker's recordings. */
async function playExample({ response, time }: Sound['examples'][number]): Promise<void> {
  const audio = await fetchAudio(response.token, response.channel);
  playBlob(clipBlob(audio, time));
}

const COLUMNS: ColumnRenderers<Sound> = {
  Sound: ({ sound }) => <span className="sounds">{quotedSound(sound)}</span>,
  Weak: ({ weakCount, count }) => `${weakCount} of ${count} times`,
  'Most often heard as': ({ heard }) => heard && <span className="sounds">{quotedSound(heard)}</span>,
  'Their own examples': ({ examples }) =>
    examples.map((example) => (
      <PlayWord
        key={example.word}
        word={example.word}
        onPress={() => runAction(() => playExample(example))}
      />
    )),
};

export function SpeakerSounds({ sounds }: { sounds: readonly Sound[] }): ReactNode {
  return <DataTable label="Sounds to work on" rows={sounds} columns={COLUMNS} />;
}
