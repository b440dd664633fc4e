import { Refusal } from '../../../core/refusal';
import { normalizeLevel } from '../../../core/signal/levels';
import { resample } from '../../../core/signal/resample';
import { excerpt, SAMPLE_RATE } from '../../../core/signal/sampling';
import type { Interval } from '../../../core/time';
import { readLimited } from '../../files/read';
import { decodeRecording, MAXIMUM_RECORDING_BYTES, monoOf } from './decode';

/** The part of a recording that is one response. */
export interface Clip {
  readonly path: string;
  /** Counted from 0. Null for the mix of all channels. */
  readonly channel: number | null;
  /** Null for the whole length. */
  readonly span: Interval | null;
}

/** One channel of sound, with samples from −1 to 1. */
export interface Waveform {
  readonly samples: Float32Array;
  readonly sampleRate: number;
}

export function wholeFile(path: string): Clip {
  return { path, channel: null, span: null };
}

/** At the recording's own rate. Playback and analysis both start here, so their times agree. */
export async function loadClip({ path, channel, span }: Clip): Promise<Waveform> {
  const bytes = await readLimited(path, MAXIMUM_RECORDING_BYTES);
  const recording = await decodeRecording(bytes);
  const { sampleRate } = recording;
  const whole = monoOf(recording, channel);
  const samples = span ? excerpt(whole, span, sampleRate) : whole;
  if (samples.length === 0) throw new Refusal('The response starts after the end of its recording.');
  return { samples, sampleRate };
}

export async function channelCount(path: string): Promise<number> {
  const bytes = await readLimited(path, MAXIMUM_RECORDING_BYTES);
  const { channels } = await decodeRecording(bytes);
  return channels.length;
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
