import WaveSurfer, { type WaveSurferOptions } from 'wavesurfer.js';
import { duration, type Interval } from '../../core/time';
import { isDarkMode, resolveThemeColour } from './theme';
import { playableSeconds, wavBlob, type PlayableAudio } from './wav';

const WAVEFORM_HEIGHT_PIXELS = 72;
const MOST_PIXELS_PER_SECOND = 1200;

function themeColours(): Partial<WaveSurferOptions> {
  return {
    waveColor: resolveThemeColour('faint'),
    progressColor: resolveThemeColour('accent'),
    cursorColor: resolveThemeColour('danger'),
  };
}

/** The caller destroys it. */
export function createWaveform(container: HTMLElement): WaveSurfer {
  const waveform = WaveSurfer.create({
    container,
    height: WAVEFORM_HEIGHT_PIXELS,
    normalize: true,
    dragToSeek: true,
    autoCenter: false,
    ...themeColours(),
  });
  const stopFollowingTheme = isDarkMode.subscribe(() => waveform.setOptions(themeColours()));
  waveform.once('destroy', stopFollowingTheme);

  // An element that scrolls must have a name, and be within the keyboard's reach.
  const scroller = waveform.getWrapper().parentElement;
  if (scroller) {
    scroller.tabIndex = 0;
    scroller.role = 'group';
    scroller.ariaLabel = 'Waveform';
  }
  return waveform;
}

/** With the peaks and the length given, wavesurfer.js need not decode the file. */
export function loadWaveform(waveform: WaveSurfer, audio: PlayableAudio): Promise<void> {
  return waveform.loadBlob(wavBlob(audio.wav), [audio.peaks], playableSeconds(audio));
}

/** The stretch that is on screen, or null while nothing is drawn. */
export function visibleInterval(waveform: WaveSurfer): Interval | null {
  const secondsPerPixel = waveform.getDuration() / waveform.getWrapper().clientWidth;
  const isDrawn = secondsPerPixel > 0;
  if (!isDrawn) return null;

  const left = waveform.getScroll();
  const right = left + waveform.getWidth();
  return { start: left * secondsPerPixel, end: right * secondsPerPixel };
}

/** A factor of 2 shows half as much as `view`. */
export function zoomWaveform(waveform: WaveSurfer, view: Interval, factor: number): void {
  if (!waveform.getDecodedData()) return;
  const pixelsPerSecond = (factor * waveform.getWidth()) / duration(view);
  waveform.zoom(Math.min(MOST_PIXELS_PER_SECOND, pixelsPerSecond));
}
