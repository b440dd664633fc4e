import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { Interval } from '../../core/time';
import { useCall } from '../api/queries';
import { useStore } from '../state/store';
import { paintSpectrogram, paintTiers } from './painting';
import { isDarkMode } from './theme';
import { TIER_HEIGHT_PIXELS, TIER_ORDER, type TierBox } from './tiers';
import type { PlayableAudio } from './wav';

const SPECTROGRAM_HEIGHT_PIXELS = 96;

interface CanvasProps {
  /** Nothing is painted until it is loaded. */
  readonly audio: PlayableAudio | null;
  readonly view: Interval;
}

export function SpectrogramCanvas({ token, audio, view }: CanvasProps & { token: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pitch = useCall('media.pitch', { token }, { enabled: audio !== null }).data;
  const isDark = useStore(isDarkMode);
  useEffect(() => {
    if (canvas.current && audio) paintSpectrogram(canvas.current, audio, pitch, view);
  }, [audio, pitch, view, isDark]);

  return (
    <canvas
      ref={canvas}
      style={{ height: SPECTROGRAM_HEIGHT_PIXELS }}
      role="img"
      aria-label="Spectrogram and pitch"
    />
  );
}

interface TierCanvasProps extends CanvasProps {
  readonly canvas: RefObject<HTMLCanvasElement | null>;
  readonly boxes: readonly TierBox[];
}

export function TierCanvas({ canvas, boxes, audio, view }: TierCanvasProps): ReactNode {
  const isDark = useStore(isDarkMode);
  useEffect(() => {
    if (canvas.current && audio) paintTiers(canvas.current, boxes, view);
  }, [canvas, audio, boxes, view, isDark]);

  const height = TIER_ORDER.length * TIER_HEIGHT_PIXELS;
  return (
    <canvas ref={canvas} className="tiers" style={{ height }} role="img" aria-label="Words and phones" />
  );
}
