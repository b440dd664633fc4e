/** Which channel of a recording holds the candidate. Channels count from 0, and null is the mix of all. */
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import type { Context } from '../app/handler';
import { compute } from '../compute/compute';
import { changeRound } from '../round/change';
import { requireUnlocked } from '../round/results/lock';
import type { Clip } from '../speech/audio/load';
import { clipOf } from './recordings';
import { changeResponse, requireResponse } from './sql/responses';
import { summaryOf } from './sql/summaries';

async function requireClip({ project }: Context, id: string): Promise<Clip> {
  const response = await requireResponse(project.db, 'id', id);
  const clip = clipOf(project, response);
  if (!clip) throw new Refusal(`"${id}" has no recording.`);
  return clip;
}

export async function countChannels(context: Context, id: string): Promise<number> {
  const { path } = await requireClip(context, id);
  return compute(context, 'channelCount', path);
}

/** As WAV, so that a channel can be heard before it is chosen. */
export async function channelAudio(
  context: Context,
  id: string,
  channel: number | null,
): Promise<Uint8Array> {
  const clip = await requireClip(context, id);
  return compute(context, 'playableAudio', { clip: { ...clip, channel } });
}

/** It asks first if an analysis would be lost. A choice that changes nothing that is heard does nothing. */
export async function chooseChannel(context: Context, id: string, channel: number | null): Promise<void> {
  const clip = await requireClip(context, id);
  if (channel === clip.channel) return;
  const count = await countChannels(context, id);
  if (channel !== null && channel >= count) {
    throw new Refusal(
      `The recording has ${counted(count, 'channel')}, so there is no channel ${channel + 1}.`,
    );
  }
  if (count === 1) return;

  await changeRound(
    context,
    async (db, warn) => {
      const response = await summaryOf(db, { id });
      await requireUnlocked(db, [response], 'what was heard of it cannot change');
      if (response.status === 'analyzed') {
        warn(`"${id}" would lose its analysis and its machine scores, until it is analysed again.`);
      }
      await changeResponse(db, response.key, { channel });
      return response.key;
    },
    (responseKey) => ({
      sentence: `Chose ${channel === null ? 'all the channels' : `channel ${channel + 1}`} of "${id}"`,
      details: { id, channel },
      responseKey,
    }),
  );
}
