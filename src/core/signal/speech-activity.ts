/**
 * Finds where a recording has speech, from its levels alone. A stretch is placed by the speech in it, so silence or
 * steady noise around it moves neither of its ends. The constants are judgements, not fitted values.
 */
import { mean } from '../summary';
import { duration, type Interval } from '../time';
import { LEVEL_STEP, speechLevel } from './levels';

/** A kind of sound that may be speech. */
interface SoundClass {
  /** How many decibels under the strong vowels it may lie. */
  readonly depth: number;
  /** In seconds. A shorter sound is a click or a breath. */
  readonly shortest: number;
}

const CLEAR_SOUND: SoundClass = { depth: 28, shortest: 0.08 };
/** Such as a voice far from the microphone. */
const FAINT_SOUND: SoundClass = { depth: 50, shortest: 0.2 };

/** Levels are averaged over this many frames of 10 ms on each side, which evens out those of noise. */
const SMOOTHING_REACH = 2;
/** The background is sought within this many frames on each side. Speech dips more often than that. */
const BACKGROUND_REACH = 100;
/** In decibels. A sound stands this far above the background, or else lies this close to the strong vowels. */
const PROMINENCE = 10;

/** In seconds. A silence this long ends a stretch. */
const LONGEST_INNER_SILENCE = 3;
/** In seconds. They hold the weak consonants at each end. */
const MARGINS = { before: 0.36, after: 0.5 };

/** In time order, and with no overlap. A recording with no sound that stands out is one stretch. */
export function speechStretches(levels: Float32Array): Interval[] {
  const whole = { start: 0, end: levels.length * LEVEL_STEP };
  const soundsOf = soundFinder(levels);
  const clear = stretchesAround(soundsOf(CLEAR_SOUND), whole);
  if (clear.length === 0) return [whole];

  // Faint sounds get stretches of their own, so that a rustle cannot move the start of clear speech.
  const faintSounds = soundsOf(FAINT_SOUND);
  const faint = spacesBetween(clear, whole).flatMap((space) => {
    const inside = faintSounds.map((sound) => within(sound, space));
    const longEnough = inside.filter((sound) => duration(sound) >= FAINT_SOUND.shortest);
    return stretchesAround(longEnough, space);
  });
  return [...clear, ...faint].sort((a, b) => a.start - b.start);
}

function soundFinder(levels: Float32Array): (soundClass: SoundClass) => Interval[] {
  const vowelLevel = speechLevel(levels);
  const smoothed = levels.map((_, frame) =>
    mean(levels.subarray(Math.max(0, frame - SMOOTHING_REACH), frame + SMOOTHING_REACH + 1)),
  );
  const prominentLevels = smoothed.map((_, frame) =>
    Math.min(backgroundAt(smoothed, frame) + PROMINENCE, vowelLevel - PROMINENCE),
  );

  return ({ depth, shortest }) => {
    const sounds: Interval[] = [];
    let first = 0;
    for (let frame = 0; frame <= smoothed.length; frame++) {
      const isSound = smoothed[frame] > Math.max(vowelLevel - depth, prominentLevels[frame]);
      if (isSound) continue;
      const sound = { start: first * LEVEL_STEP, end: frame * LEVEL_STEP };
      if (duration(sound) >= shortest) sounds.push(sound);
      first = frame + 1;
    }
    return sounds;
  };
}

/** The higher of the lowest levels before and after, so that steady noise is background up to its very edge. */
function backgroundAt(levels: Float32Array, frame: number): number {
  let before = levels[frame];
  let after = levels[frame];
  for (let distance = 1; distance <= BACKGROUND_REACH; distance++) {
    if (frame - distance >= 0) before = Math.min(before, levels[frame - distance]);
    if (frame + distance < levels.length) after = Math.min(after, levels[frame + distance]);
  }
  return Math.max(before, after);
}

/** Joins sounds that are close, and adds the margins as far as `room` allows. */
function stretchesAround(sounds: readonly Interval[], room: Interval): Interval[] {
  const joined: Interval[] = [];
  for (const sound of sounds) {
    const last = joined.at(-1);
    if (last && sound.start - last.end < LONGEST_INNER_SILENCE) {
      joined[joined.length - 1] = { start: last.start, end: sound.end };
    } else {
      joined.push(sound);
    }
  }
  return joined.map(({ start, end }) =>
    within({ start: start - MARGINS.before, end: end + MARGINS.after }, room),
  );
}

function spacesBetween(stretches: readonly Interval[], whole: Interval): Interval[] {
  const starts = [whole.start, ...stretches.map(({ end }) => end)];
  return starts.map((start, index) => ({ start, end: stretches[index]?.start ?? whole.end }));
}

/** Its duration is negative where the two do not meet. */
function within({ start, end }: Interval, room: Interval): Interval {
  return { start: Math.max(start, room.start), end: Math.min(end, room.end) };
}
