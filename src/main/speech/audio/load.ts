import { concatenated } from '../../../core/matrix';
import { Refusal } from '../../../core/refusal';
import { normalizeLevel } from '../../../core/signal/levels';
import { resample } from '../../../core/signal/resample';
import { SAMPLE_RATE } from '../../../core/signal/sampling';
import { sum } from '../../../core/summary';
import { decodeClip, type Clip, type DecodedClip } from './decode';
import { surveyRecording } from './survey';

export type { Clip };

/** One channel of sound, with samples from −1 to 1. */
export interface Waveform extends Partial<DecodedClip<Float32Array>> {
  readonly samples: Float32Array;
  readonly sampleRate: number;
}

export function wholeFile(path: string): Clip {
  return { path, channel: null, span: null };
}

/** At the recording's own rate or, if that is higher, at `highestRate`. Playback decodes alike, so their times agree. */
export function loadClip(clip: Clip, highestRate = SAMPLE_RATE): Promise<Waveform> {
  return decodeClip<Float32Array>(clip, { highestRate, array: Float32Array, convert: (samples) => samples });
}

/** Every channel of every track, whole, at the first one's rate and the longest one's length. */
export async function loadChannels(path: string): Promise<{ channels: Float32Array[]; sampleRate: number }> {
  const count = await channelCount(path);
  const waveforms: Waveform[] = [];
  for (let channel = 0; channel < count; channel++) {
    waveforms.push(await loadClip({ path, channel, span: null }, Infinity));
  }
  const [{ sampleRate }] = waveforms;
  const resampled = waveforms.map((waveform) => resample(waveform.samples, waveform.sampleRate, sampleRate));
  const length = Math.max(...resampled.map((samples) => samples.length));
  const channels = resampled.map((samples) =>
    concatenated([samples, new Float32Array(length - samples.length)]),
  );
  return { channels, sampleRate };
}

/** Of all its tracks. */
export async function channelCount(path: string): Promise<number> {
  const { trackChannels } = await surveyRecording(path);
  return Math.max(1, sum(trackChannels));
}

/** Null where `loadClip` would refuse. */
export async function loadClipIfReadable(clip: Clip): Promise<Waveform | null> {
  try {
    return await loadClip(clip);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

export function atAnalysisRate({ samples, sampleRate }: Waveform): Float32Array {
  return resample(samples, sampleRate, SAMPLE_RATE);
}

/** What every model is given: the sound at the analysis rate and at a standard level. */
export function analysisSamples(waveform: Waveform): Float32Array {
  return normalizeLevel(atAnalysisRate(waveform));
}
