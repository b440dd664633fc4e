import { useEffect, useRef, useState, type ReactNode } from 'react';
import { call } from '../../api/call';
import { useCall } from '../../api/queries';
import { wavBlob } from '../../player/wav';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { Select } from '../../ui/fields';
import { QueryView } from '../../ui/QueryView';
import type { ResponseInReview } from './types';

const SIDES = [' (left)', ' (right)'];

/** Lets staff hear each channel, which changes nothing, and then choose the candidate's. */
export function ChannelDialog({
  response,
  onClose,
}: ClosableProps & { response: ResponseInReview }): ReactNode {
  const { id } = response;
  const query = useCall('responses.channels', { id });
  const [channel, setChannel] = useState(response.channel);

  async function save(): Promise<string | undefined> {
    if (channel === response.channel) return undefined;
    await call('responses.setChannel', { id, channel });
    return `The channel of ${id} is changed. Analyse it again.`;
  }

  const isChoice = (query.data ?? 0) > 1;
  const channels = Array.from({ length: query.data ?? 0 }, (_, index) => ({
    value: String(index),
    text: `Channel ${index + 1}${SIDES[index] ?? ''}`,
  }));
  return (
    <Dialog
      title="The candidate's channel"
      onClose={onClose}
      confirm={isChoice ? { label: 'Use this channel', run: save } : undefined}
    >
      <QueryView query={query}>
        {() =>
          isChoice ? (
            <div className="row bottom">
              <Select
                label="Channel"
                value={String(channel ?? '')}
                onChange={(option) => setChannel(option ? Number(option) : null)}
                options={[{ value: '', text: 'All, mixed' }, ...channels]}
              />
              <ChannelPreview id={id} channel={channel} />
            </div>
          ) : (
            <p>This recording has only one channel.</p>
          )
        }
      </QueryView>
    </Dialog>
  );
}

function ChannelPreview({ id, channel }: { id: string; channel: number | null }): ReactNode {
  const wav = useCall('responses.channelAudio', { id, channel }).data;
  const player = useRef<HTMLAudioElement>(null);
  useEffect(() => {
    if (!wav || !player.current) return undefined;
    const address = URL.createObjectURL(wavBlob(wav as BlobPart));
    player.current.src = address;
    return () => URL.revokeObjectURL(address);
  }, [wav]);

  return <audio key={channel} ref={player} className="grow" controls aria-label="Hear this channel" />;
}
