import { showError } from '../api/notices';
import { fetchAudio, playBlob } from '../player/audio';
import { wavBlob } from '../player/wav';
import { createStore } from '../state/store';

/** The benchmark response that was asked for, until it ends or is stopped. Its sound is null while it is fetched. */
export const playingBenchmark = createStore<{ token: string; sound: HTMLAudioElement | null } | null>(null);

export function toggleBenchmark(token: string): void {
  const wasPlaying = playingBenchmark.get()?.token === token;
  stopBenchmark();
  if (!wasPlaying) playBenchmark(token).catch(showError);
}

export function stopBenchmark(): void {
  playingBenchmark.get()?.sound?.pause();
  playingBenchmark.set(null);
}

async function playBenchmark(token: string): Promise<void> {
  const request = { token, sound: null as HTMLAudioElement | null };
  const isWanted = (): boolean => playingBenchmark.get() === request;
  playingBenchmark.set(request);
  try {
    const { wav } = await fetchAudio(token);
    if (!isWanted()) return;
    const sound = playBlob(wavBlob(wav));
    request.sound = sound;
    await new Promise((resolve) => sound.addEventListener('pause', resolve, { once: true }));
  } finally {
    if (isWanted()) playingBenchmark.set(null);
  }
}
