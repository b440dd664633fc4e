import { Refusal } from '../../../core/refusal';
import type { Context } from '../../app/handler';
import { compute } from '../../compute/compute';
import type { ComputeTasks } from '../../compute/tasks';
import { recordingPath } from '../../database/project';
import { readLimited } from '../../files/read';
import { MAXIMUM_RECORDING_BYTES } from '../../speech/audio/limits';
import { wholeFile, type Clip } from '../../speech/audio/load';
import { requirePermittedResponse } from '../access';
import { clipOf } from '../recordings';
import { findPrompt } from '../sql/prompts';

/** As WAV, whatever the format of the recording. */
export function responseAudio(context: Context, token: string): Promise<Uint8Array> {
  return withPermittedClip(context, token, (clip) => compute(context, 'playableAudio', { clip }));
}

export function responsePitch(context: Context, token: string): ReturnType<ComputeTasks['pitchOf']> {
  return withPermittedClip(context, token, (clip) => compute(context, 'pitchOf', clip));
}

/** A prompt's sound as WAV, or its picture as it was imported.  */
export async function promptStimulus(context: Context, promptId: string): Promise<Uint8Array> {
  const { project } = context;
  const prompt = await findPrompt(project.db, promptId);

  if (!prompt?.stimulus_file) throw new Refusal('That prompt has no picture or sound.');

  const path = recordingPath(project, prompt.stimulus_file);
  if (prompt.stimulus_type === 'audio') return compute(context, 'playableAudio', { clip: wholeFile(path) });

  const picture = await readLimited(path, MAXIMUM_RECORDING_BYTES);
  return new Uint8Array(picture);
}

/** Its refusals name no file, since a rater may read them. */
async function withPermittedClip<Result>(
  context: Context,
  token: string,
  work: (clip: Clip) => Promise<Result>,
): Promise<Result> {
  const response = await requirePermittedResponse(context, token);
  const clip = clipOf(context.project, response);
  if (!clip) throw new Refusal('This response has no recording.');

  try {
    return await work(clip);
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(error.message.replace(clip.path, 'the recording'));
    throw error;
  }
}
