import type WaveSurfer from 'wavesurfer.js';
import { messageOf } from '../../core/refusal';
import { clamp } from '../../core/summary';
import type { Interval } from '../../core/time';
import { createStore, type Store } from '../state/store';
import { fetchAudio, playBlob, silenceOthers } from './audio';
import { playbackSpeed } from './speed';
import { clipBlob, type PlayableAudio } from './wav';
import { createWaveform, loadWaveform, visibleInterval, zoomWaveform } from './waveform';

/** How far a jump goes, and how much a loop takes in when nothing shorter is playing. */
const JUMP_SECONDS = 3;
/** The cursor is put this far into a clip, so that rounding cannot leave it in the word before. */
const CLIP_INSET_SECONDS = 0.001;

interface TransportStores {
  /** Null until it is loaded. */
  readonly audio: Store<PlayableAudio | null>;
  /** Why the audio could not be loaded. */
  readonly failure: Store<string | null>;
  /** The cursor, in seconds. */
  readonly time: Store<number>;
  readonly isPlaying: Store<boolean>;
  readonly isLooping: Store<boolean>;
  /** The stretch that is on screen. */
  readonly view: Store<Interval>;
  /** Each whole second that has been played, counted from 0. Clips do not count. */
  readonly playedSeconds: Store<readonly number[]>;
}

/** Plays one recording. The screen that makes it owns it. */
export interface Transport extends TransportStores {
  /** Loads the audio and draws its waveform in this element. Returns a function that ends it all. */
  attach(container: HTMLElement): () => void;
  /** Plays or pauses. On pausing, it goes back by `rewindSeconds`. */
  toggle(rewindSeconds?: number): void;
  seek(seconds: number): void;
  jump(direction: 1 | -1): void;
  /** Plays this stretch and not a sample more. */
  playClip(interval: Interval): void;
  toggleLoop(): void;
  zoom(factor: number): void;
}

/** The whole recording plays through the waveform, and a clip through an element of its own. */
interface Playback extends TransportStores {
  readonly token: string | null;
  readonly version: unknown;
  waveform?: WaveSurfer;
  clip?: HTMLAudioElement;
}

/** With no token, there is nothing to play. `version` is as for `fetchAudio`. */
export function createTransport(token: string | null, version: unknown): Transport {
  const stores: TransportStores = {
    audio: createStore<PlayableAudio | null>(null),
    failure: createStore<string | null>(null),
    time: createStore(0),
    isPlaying: createStore(false),
    isLooping: createStore(false),
    view: createStore({ start: 0, end: 1 }),
    playedSeconds: createStore<readonly number[]>([]),
  };
  const playback: Playback = { ...stores, token, version };

  return {
    ...stores,
    attach: (container) => attach(playback, container),
    toggle(rewindSeconds = 0) {
      if (playback.isPlaying.get()) pause(playback, rewindSeconds);
      else play(playback);
    },
    seek: (seconds) => seek(playback, seconds),
    jump: (direction) => seek(playback, playback.time.get() + direction * JUMP_SECONDS),
    playClip: (interval) => playClip(playback, interval),
    toggleLoop: () => toggleLoop(playback),
    zoom(factor) {
      if (playback.waveform) zoomWaveform(playback.waveform, playback.view.get(), factor);
    },
  };
}

function attach(playback: Playback, container: HTMLElement): () => void {
  const waveform = createWaveform(container);
  playback.waveform = waveform;
  followWaveform(playback, waveform);
  waveform.on('finish', () => playback.isLooping.get() && play(playback));
  void load(playback, waveform);
  const stopFollowingSpeed = playbackSpeed.subscribe(() => applySpeed(waveform));

  return () => {
    stopFollowingSpeed();
    playback.clip?.pause();
    playback.waveform = undefined;
    waveform.destroy();
  };
}

/** Keeps the stores in step with the waveform, until that is destroyed. */
function followWaveform({ view, isPlaying, time, playedSeconds }: Playback, waveform: WaveSurfer): void {
  function updateView(): void {
    const visible = visibleInterval(waveform);
    if (visible) view.set(visible);
  }
  waveform.on('scroll', updateView);
  waveform.on('redrawcomplete', updateView);

  const updateIsPlaying = (): void => isPlaying.set(waveform.isPlaying());
  waveform.on('play', () => silenceOthers(waveform.getMediaElement() as HTMLMediaElement));
  waveform.on('play', updateIsPlaying);
  waveform.on('pause', updateIsPlaying);

  waveform.on('timeupdate', (seconds) => {
    time.set(seconds);
    const second = Math.floor(seconds);
    const played = playedSeconds.get();
    if (waveform.isPlaying() && !played.includes(second)) playedSeconds.set([...played, second]);
  });
}

async function load(playback: Playback, waveform: WaveSurfer): Promise<void> {
  if (playback.token === null) return;
  const isAttached = (): boolean => playback.waveform === waveform;
  try {
    const audio = await fetchAudio(playback.token, playback.version);
    if (!isAttached()) return;
    await loadWaveform(waveform, audio);
    applySpeed(waveform);
    playback.audio.set(audio);
  } catch (error) {
    if (isAttached()) playback.failure.set(messageOf(error));
  }
}

function applySpeed(waveform: WaveSurfer): void {
  const preservesPitch = true;
  waveform.setPlaybackRate(playbackSpeed.get(), preservesPitch);
}

function play({ audio, waveform }: Playback): void {
  if (!audio.get()) return;
  // It rejects only when it is paused before it has begun.
  waveform?.play().catch(() => undefined);
}

function pause(playback: Playback, rewindSeconds: number): void {
  const wasPlayingClip = playingClip(playback) !== undefined;
  playback.clip?.pause();
  playback.waveform?.pause();
  if (!wasPlayingClip && rewindSeconds > 0) seek(playback, playback.time.get() - rewindSeconds);
}

function seek({ clip, waveform }: Playback, seconds: number): void {
  clip?.pause();
  waveform?.setTime(clamp(seconds, 0, waveform.getDuration()));
}

function playingClip({ clip }: Playback): HTMLAudioElement | undefined {
  return clip && !clip.paused ? clip : undefined;
}

function playClip(playback: Playback, interval: Interval): void {
  const audio = playback.audio.get();
  if (!audio) return;
  playback.waveform?.pause();
  seek(playback, interval.start + CLIP_INSET_SECONDS);

  const options = { speed: playbackSpeed.get(), loops: playback.isLooping.get() };
  playback.clip = playBlob(clipBlob(audio, interval), options);
  followClip(playback, playback.clip, interval.start);
}

/** Moves the cursor along with a clip in every animation frame, until the clip is paused or ends. */
function followClip(playback: Playback, clip: HTMLAudioElement, start: number): void {
  if (playback.clip === clip) {
    const isWaveformPlaying = playback.waveform?.isPlaying() ?? false;
    playback.isPlaying.set(!clip.paused || isWaveformPlaying);
  }
  if (clip.paused) return;
  playback.time.set(start + Math.max(CLIP_INSET_SECONDS, clip.currentTime));
  requestAnimationFrame(() => followClip(playback, clip, start));
}

/** Loops the clip that is playing, or else the last few seconds. Set before playing, it repeats whatever is played. */
function toggleLoop(playback: Playback): void {
  const loops = !playback.isLooping.get();
  playback.isLooping.set(loops);

  const clip = playingClip(playback);
  if (clip) {
    clip.loop = loops;
  } else if (loops && playback.isPlaying.get()) {
    const now = playback.time.get();
    playClip(playback, { start: Math.max(0, now - JUMP_SECONDS), end: now });
  }
}
