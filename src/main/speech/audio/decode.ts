/** From a recording's file to one channel of one of its spans, a block at a time. Only that is kept. */
import { Refusal } from '../../../core/refusal';
import { sum } from '../../../core/summary';
import { duration, secondsToSamples, type Interval } from '../../../core/time';
import { withContainer } from './ffmpeg/container';
import { decodeTrack, type Block, type DecodingTally } from './ffmpeg/track-decoder';
import {
  sampleCollector,
  type CollectedSamples,
  type SampleArray,
  type SampleRequest,
} from './sample-collector';
import { LEAST_MISSING_SECONDS, surveyRecording } from './survey';

/** The part of a recording that is one response. */
export interface Clip {
  readonly path: string;
  /** Counted from 0, on through all the tracks. Null for the mix of the first track that has sound. */
  readonly channel: number | null;
  /** Null for the whole length. */
  readonly span: Interval | null;
}

export interface DecodedClip<Samples> extends CollectedSamples<Samples> {
  /** A sentence, if some of the clip's sound is lost. */
  readonly damage: string | null;
  readonly trackCount: number;
}

interface Source {
  readonly track: number;
  /** Within the track. Null for its mix. */
  readonly channel: number | null;
  /** About how long it is. */
  readonly seconds: number;
}

/** One reading of a source. */
interface Pass<Samples> extends CollectedSamples<Samples> {
  readonly tally: DecodingTally;
  readonly hasSound: boolean;
  readonly isCancelled: boolean;
}

/** A judgement: channels have cancelled if the mix is this much weaker (6 dB) than the first one's part in it. */
const CANCELLED_POWER_RATIO = 4;
/** A judgement: a track whose loudest block has less power than this (−55 dB) is a microphone that was not in use. */
const LEAST_SOUND_POWER = 10 ** -5.5;

export async function decodeClip<Samples extends SampleArray>(
  clip: Clip,
  request: SampleRequest<Samples>,
): Promise<DecodedClip<Samples>> {
  const { trackChannels, seconds, cutShort } = await surveyRecording(clip.path);
  const [first, ...others] = sourcesFor(clip.channel, trackChannels).map((source) => ({
    ...source,
    seconds,
  }));
  let pass = await readAudibly(clip, first, request);
  for (const source of others) {
    if (pass.hasSound) break;
    const other = await readAudibly(clip, source, request);
    if (other.hasSound) pass = other;
  }

  const { samples, sampleRate, clippedShare, tally } = pass;
  if (tally.decoded === 0) {
    throw new Refusal('The file holds no sound: it is damaged, or nothing was recorded.');
  }
  if (samples.length === 0) throw new Refusal('The response starts after the end of its recording.');
  const reachesCut = clip.span === null || clip.span.end > tally.decoded;
  const damage = (reachesCut ? cutShort : null) ?? describeDamage(tally);
  return { samples, sampleRate, clippedShare, damage, trackCount: trackChannels.length };
}

/** In the order in which they are tried. A mono recording gives its only channel for any. */
function sourcesFor(channel: number | null, trackChannels: readonly number[]): Omit<Source, 'seconds'>[] {
  const total = sum(trackChannels);
  if (channel === null || total <= 1) return trackChannels.map((_, track) => ({ track, channel: null }));

  const all = trackChannels.flatMap((length, track) =>
    Array.from({ length }, (_, own) => ({ track, channel: own })),
  );
  if (channel >= total) {
    throw new Refusal(`The recording has ${total} channels, so there is no channel ${channel + 1}.`);
  }
  return [all[channel] ?? all[0]];
}

/** A microphone that is wired in opposite phases cancels itself in a mix. Then the first channel is used. */
async function readAudibly<Samples extends SampleArray>(
  clip: Clip,
  source: Source,
  request: SampleRequest<Samples>,
): Promise<Pass<Samples>> {
  const pass = await read(clip, source, request);
  return pass.isCancelled ? read(clip, { ...source, channel: 0 }, request) : pass;
}

function read<Samples extends SampleArray>(
  { path, span }: Clip,
  source: Source,
  request: SampleRequest<Samples>,
): Promise<Pass<Samples>> {
  return withContainer(path, async (container) => {
    const tally = { decoded: 0, damaged: 0 };
    const output = sampleCollector(request, Math.min(source.seconds, span ? duration(span) : Infinity));
    let ownEnergy = 0;
    let energyFromFirst = 0;
    let hasSound = false;
    for await (const block of decodeTrack(container, container.tracks[source.track], tally)) {
      if (span && block.start >= span.end) break;
      const channels = span ? within(block, span) : block.channels;
      if (channels[0].length === 0) continue;

      const isMixed = source.channel === null && channels.length > 1;
      const samples = isMixed ? mixOf(channels) : (channels[source.channel ?? 0] ?? channels[0]);
      const blockEnergy = energy(samples);
      if (!Number.isFinite(blockEnergy)) {
        throw new Refusal('The audio is damaged (some samples are not numbers).');
      }
      ownEnergy += blockEnergy;
      if (isMixed) energyFromFirst += energy(channels[0]) / channels.length ** 2;
      hasSound ||= blockEnergy > LEAST_SOUND_POWER * samples.length;
      output.push(samples, block.sampleRate);
    }
    return {
      ...output.finish(),
      tally,
      hasSound,
      isCancelled: ownEnergy < energyFromFirst / CANCELLED_POWER_RATIO,
    };
  });
}

function within({ start, sampleRate, channels }: Block, span: Interval): Float32Array[] {
  const indexOf = (time: number): number =>
    Math.max(0, secondsToSamples(time, sampleRate) - Math.round(start * sampleRate));
  return channels.map((samples) => samples.subarray(indexOf(span.start), indexOf(span.end)));
}

/** Of two or more. */
function mixOf(channels: readonly Float32Array[]): Float32Array {
  const [first, second, ...others] = channels;
  const mix = new Float32Array(first.length);
  const share = 1 / channels.length;
  for (let index = 0; index < mix.length; index++) mix[index] = (first[index] + second[index]) * share;
  for (const samples of others) {
    for (let index = 0; index < mix.length; index++) mix[index] += samples[index] * share;
  }
  return mix;
}

function energy(samples: Float32Array): number {
  let total = 0;
  for (let index = 0; index < samples.length; index++) total += samples[index] * samples[index];
  return total;
}

function describeDamage({ damaged }: DecodingTally): string | null {
  if (damaged < LEAST_MISSING_SECONDS) return null;
  return `The file is damaged: ${damaged.toFixed(1)} seconds of it cannot be decoded.`;
}
