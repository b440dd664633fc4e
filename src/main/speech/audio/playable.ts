import { trackPitch, type PitchTrack } from '../../../core/signal/pitch';
import { resample } from '../../../core/signal/resample';
import { SAMPLE_RATE } from '../../../core/signal/sampling';
import { decodeClip } from './decode';
import { encodeOpus, OPUS_SAMPLE_RATE } from './ffmpeg/opus';
import { atAnalysisRate, loadClip, type Clip } from './load';
import { sixteenBitsOf, wavFile } from './wav';

/** The clip as one channel of WAV at its own rate, with nothing of the original file but its sound. */
export async function playableAudio(clip: Clip): Promise<Uint8Array> {
  const { samples, sampleRate } = await decodeClip(clip, {
    highestRate: Infinity,
    array: Int16Array,
    convert: sixteenBitsOf,
  });
  return wavFile({ coding: 'pcm', channels: 1, sampleRate, sampleBytes: 2 }, samples);
}

/** Likewise, but as Opus, to be sent elsewhere. */
export async function compressedAudio(clip: Clip): Promise<Uint8Array> {
  const { samples, sampleRate } = await loadClip(clip, OPUS_SAMPLE_RATE);
  return encodeOpus(resample(samples, sampleRate, OPUS_SAMPLE_RATE));
}

export async function pitchOf(clip: Clip): Promise<PitchTrack> {
  const waveform = await loadClip(clip);
  return trackPitch(atAnalysisRate(waveform), SAMPLE_RATE);
}
