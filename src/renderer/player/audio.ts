import { recent } from '../../core/lazy';
import { secondsToSamples, type Interval } from '../../core/time';
import { call } from '../api';

const HEADER_BYTES = 44;
const KEPT_RECORDINGS = 3;
const PEAKS_PER_SECOND = 2400;

/** The one-channel, 16-bit WAV that the handlers send. */
export interface Audio {
  readonly wav: Uint8Array<ArrayBuffer>;
  readonly samples: Float32Array;
  readonly sampleRate: number;
  /** The largest size in each short run of samples, which is all that the waveform needs. */
  readonly peaks: Float32Array;
}

const fetched = new Map<string, Promise<Audio>>();

/** The last few are kept, so that asking early makes the next response ready at once. */
export function fetchAudio(token: string, version: unknown = null): Promise<Audio> {
  const key = `${token} ${version}`;
  const audio = recent(fetched, KEPT_RECORDINGS, key, () => call('media.audio', { token }).then(parse));
  audio.catch(() => fetched.delete(key));
  return audio;
}

function parse(bytes: Uint8Array): Audio {
  const wav = new Uint8Array(bytes);
  const levels = new Int16Array(wav.buffer, HEADER_BYTES);
  const samples = new Float32Array(levels.length);
  const sampleRate = new DataView(wav.buffer).getUint32(24, true);
  const run = Math.max(1, Math.floor(sampleRate / PEAKS_PER_SECOND));
  const peaks = new Float32Array(Math.ceil(levels.length / run));
  for (let index = 0; index < levels.length; index++) {
    const size = Math.abs((samples[index] = levels[index] / 32768));
    const peak = (index / run) | 0;
    if (size > peaks[peak]) peaks[peak] = size;
  }
  return { wav, samples, sampleRate, peaks };
}

/** A file that holds this stretch and nothing else, so that no speed or timer can play past its end. */
export function sliceOf({ wav, sampleRate }: Audio, { start, end }: Interval): Blob {
  const [first, last] = [start, end].map(
    (time) => HEADER_BYTES + 2 * Math.max(0, secondsToSamples(time, sampleRate)),
  );
  const [header, data] = [new DataView(wav.buffer.slice(0, HEADER_BYTES)), wav.subarray(first, last)];
  header.setUint32(4, HEADER_BYTES - 8 + data.length, true);
  header.setUint32(HEADER_BYTES - 4, data.length, true);
  return new Blob([header, data], { type: 'audio/wav' });
}

/** Returns the element that plays it. */
export function playBlob(blob: Blob, speed = 1, loops = false): HTMLAudioElement {
  const element = Object.assign(new window.Audio(URL.createObjectURL(blob)), {
    playbackRate: speed,
    loop: loops,
  });
  element.addEventListener('pause', () => URL.revokeObjectURL(element.src), { once: true });
  // It rejects only when it is paused before it has begun.
  element.play().catch(() => undefined);
  return element;
}
