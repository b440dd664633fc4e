import { LEVEL_STEP } from '../../../core/signal/levels';
import { FRAME_STEP } from '../../../core/signal/sampling';
import { cutAtPauses, WINDOW_SECONDS } from '../../../core/signal/segmentation';
import { speechStretches } from '../../../core/signal/speech-activity';
import type { Interval } from '../../../core/time';

const LEVELS_PER_FRAME = Math.round(FRAME_STEP / LEVEL_STEP);

/**
 * The stretches that are recognised at once. Every recogniser cuts here, so their windows match exactly. Whisper's
 * frames carry their position in the window, so a window starts at speech, and long silences lie in none.
 */
export function analysisWindows(levels: Float32Array): Interval[] {
  return speechStretches(levels).flatMap(({ start, end }) => {
    const first = levelIndexOfFrameAt(start);
    const inStretch = levels.subarray(first, levelIndexOfFrameAt(end));
    const pieces = cutAtPauses(inStretch, WINDOW_SECONDS.shortest, WINDOW_SECONDS.longest);
    const offset = first * LEVEL_STEP;
    return pieces.map((piece) => ({ start: offset + piece.start, end: offset + piece.end }));
  });
}

/** Windows begin and end where the encoder's frames do. */
function levelIndexOfFrameAt(time: number): number {
  return LEVELS_PER_FRAME * Math.ceil(Math.round(time / LEVEL_STEP) / LEVELS_PER_FRAME);
}
