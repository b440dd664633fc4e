import { lruCached } from '../../core/lazy';
import { call } from '../api/call';
import { createStore } from '../state/store';
import { parsePlayableAudio, type PlayableAudio } from './wav';

const CACHED_RECORDINGS = 3;
const recordingCache = new Map<string, Promise<PlayableAudio>>();

/**
 * The last few are cached, so that asking early makes the next response ready at once.
 * `version` is anything that changes the sound of a token, such as its channel.
 */
export function fetchAudio(token: string, version: unknown = null): Promise<PlayableAudio> {
  const key = `${token} ${version}`;
  const load = (): Promise<PlayableAudio> => call('media.audio', { token }).then(parsePlayableAudio);
  const audio = lruCached(recordingCache, CACHED_RECORDINGS, key, load);
  audio.catch(() => recordingCache.delete(key));
  return audio;
}

export function forgetRecordings(): void {
  recordingCache.clear();
}

const lastSound = createStore<HTMLMediaElement | null>(null);

/** The window makes one sound at a time, so whatever starts to play calls this. */
export function silenceOthers(sound: HTMLMediaElement): void {
  if (lastSound.get() !== sound) lastSound.get()?.pause();
  lastSound.set(sound);
}

/** Returns the element that plays it. Once paused or ended, that cannot play again. */
export function playBlob(blob: Blob, { speed = 1, loops = false } = {}): HTMLAudioElement {
  const element = new Audio(URL.createObjectURL(blob));
  element.playbackRate = speed;
  element.loop = loops;
  element.addEventListener('pause', () => URL.revokeObjectURL(element.src), { once: true });
  silenceOthers(element);
  // It rejects only when it is paused before it has begun.
  element.play().catch(() => undefined);
  return element;
}
