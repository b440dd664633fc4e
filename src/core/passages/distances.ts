import type { Timeline } from '../alignment/timeline';
import { recent } from '../lazy';
import { rowCount, rowRange, type Rows } from '../matrix';
import { bridged, butterworth, filtfilt, splineResampled } from '../signal/filters';
import { PITCH_STEP, type Pitch } from '../signal/pitch';
import { plp } from '../signal/plp';
import { excerpt, FRAME_STEP } from '../signal/sound';
import { warpedDistance } from '../signal/warp';
import { mean, standardDeviation, sum } from '../summary';
import { duration, type Interval } from '../time';
import { pairUtterances, UNITS, type Paired, type Utterance } from './utterances';

/** One side of a comparison. */
export interface Performance {
  readonly timeline: Timeline;
  readonly samples: Float32Array;
  readonly pitch: Pitch;
  /** The encoder's frames in the phone model's space, where that distance is wanted. */
  readonly frames?: Rows;
}

export interface UtteranceDistances {
  readonly text: string;
  readonly fault: Utterance['fault'];
  /** By variant. One that cannot be computed is absent. */
  readonly distances: Readonly<Record<string, number>>;
}

/** The best variants of Yuan and Liberman's paper, under the names of the features. */
export const DEFAULT_VARIANTS = {
  duration_distance: 'duration syllable norm1.2',
  f0_distance: 'f0 norm2.1',
  spectral_distance: 'spectrum plp',
  pauses: 'pauses',
} as const;
export type DistanceName = keyof typeof DEFAULT_VARIANTS;
export const DISTANCE_NAMES = Object.keys(DEFAULT_VARIANTS) as DistanceName[];

const KEPT_SPECTRA = 200;
const SMOOTHING = butterworth(4, 0.1);
type Side = 'reading' | 'standard';
const SIDES = ['reading', 'standard'] as const;

export function compareReadings(
  performances: Readonly<Record<Side, Performance>>,
  leastPause: number,
): UtteranceDistances[] {
  const utterances = pairUtterances(performances.reading.timeline, performances.standard.timeline);
  const kept = utterances.filter(({ fault }) => !fault);
  const bothSides = <Value>(make: (side: Side) => Value): [Value, Value] => [
    make('reading'),
    make('standard'),
  ];
  const lengthScalers = UNITS.map((unit) =>
    bothSides((side) =>
      standardizer(kept.flatMap(({ units }) => units[unit].map((pair) => duration(pair[side])))),
    ),
  );
  const contours = new Map(
    kept.map((utterance) => [
      utterance,
      bothSides((side) => syllableContours(performances[side].pitch, utterance, side)),
    ]),
  );
  const pitchScalers = [0, 1].map((side) =>
    standardizer([...contours.values()].flatMap((both) => both[side]?.flat() ?? [])),
  );

  return utterances.map((utterance) => {
    const { text, fault, units } = utterance;
    if (fault) return { text, fault, distances: {} };
    const distances: Record<string, number> = {};
    UNITS.forEach((unit, index) => {
      const [read, ideal] = bothSides((side) => units[unit].map((pair) => duration(pair[side])));
      const [scaleRead, scaleIdeal] = lengthScalers[index];
      distances[`duration ${unit} raw`] = rootMeanSquare(read, ideal);
      distances[`duration ${unit} norm1.1`] = rootMeanSquare(
        read.map((length) => (length * sum(ideal)) / sum(read)),
        ideal,
      );
      distances[`duration ${unit} norm1.2`] = rootMeanSquare(read.map(scaleRead), ideal.map(scaleIdeal));
    });
    const [read, ideal] = contours.get(utterance) ?? [];
    if (read && ideal) {
      const stretched = read.flatMap((contour, syllable) => splineResampled(contour, ideal[syllable].length));
      distances['f0 norm2.1'] = rootMeanSquare(
        stretched.map(standardizer(read.flat())),
        ideal.flat().map(standardizer(ideal.flat())),
      );
      distances['f0 norm2.2'] = rootMeanSquare(
        stretched.map(pitchScalers[0]),
        ideal.flat().map(pitchScalers[1]),
      );
    }
    distances['spectrum plp'] = warpedDistance(
      ...bothSides((side) => spectrumOf(performances[side], spanOf(units.word, side))),
    );
    const [readFrames, idealFrames] = SIDES.map((side) =>
      framesIn(performances[side].frames, spanOf(units.word, side)),
    );
    if (readFrames && idealFrames) distances['spectrum encoder'] = warpedDistance(readFrames, idealFrames);
    const span = spanOf(units.word, 'reading');
    distances.pauses = performances.reading.timeline.gaps.filter(
      (gap) =>
        gap.kind === 'pause' && gap.start > span.start && gap.end < span.end && duration(gap) >= leastPause,
    ).length;
    return {
      text,
      fault,
      distances: Object.fromEntries(Object.entries(distances).filter(([, value]) => Number.isFinite(value))),
    };
  });
}

/** A standard is compared with many readings, nearly always over the same spans. */
const spectra = new WeakMap<Performance, Map<string, Rows>>();

function spectrumOf(performance: Performance, span: Interval): Rows {
  const kept = spectra.get(performance) ?? new Map<string, Rows>();
  spectra.set(performance, kept);
  return recent(kept, KEPT_SPECTRA, `${span.start} ${span.end}`, () =>
    plp(excerpt(performance.samples, span)),
  );
}

export function spanOf(pairs: readonly Paired[], side: Side): Interval {
  return { start: pairs[0][side].start, end: pairs[pairs.length - 1][side].end };
}

/** The smoothed pitch of each syllable, in hertz. Null for an utterance with no voicing. */
export function syllableContours(
  { start, hertz }: Pitch,
  { units }: Utterance,
  side: Side,
): number[][] | null {
  const frameAt = (time: number): number =>
    Math.min(hertz.length - 1, Math.max(0, Math.round((time - start) / PITCH_STEP)));
  const span = spanOf(units.syllable, side);
  const first = frameAt(span.start);
  const continuous = bridged(hertz.subarray(first, frameAt(span.end) + 1));
  const smooth = continuous && filtfilt(SMOOTHING, continuous);
  return (
    smooth &&
    units.syllable.map((pair) =>
      smooth.slice(
        frameAt(pair[side].start) - first,
        Math.max(frameAt(pair[side].end), frameAt(pair[side].start) + 1) - first,
      ),
    )
  );
}

function framesIn(frames: Rows | undefined, { start, end }: Interval): Rows | undefined {
  const part = frames && rowRange(frames, Math.floor(start / FRAME_STEP), Math.ceil(end / FRAME_STEP));
  return part && rowCount(part) > 0 ? part : undefined;
}

export function standardizer(values: readonly number[]): (value: number) => number {
  const [centre, spread] = [mean(values), standardDeviation(values)];
  return (value) => (spread > 1e-9 ? (value - centre) / spread : 0);
}

function rootMeanSquare(first: readonly number[], second: readonly number[]): number {
  return Math.sqrt(mean(first.map((value, index) => (value - second[index]) ** 2)));
}

/** An utterance of some passage, as one reader read it. */
export interface Sentence {
  readonly passage: string;
  /** From 0. */
  readonly index: number;
  readonly distances: UtteranceDistances['distances'];
}

/** For each distance, the sentences to use, each as its passage and index. */
export type Selection = Readonly<Partial<Record<DistanceName, readonly string[]>>>;

export function sentenceKey({ passage, index }: Pick<Sentence, 'passage' | 'index'>): string {
  return `${passage}:${index}`;
}

/** The mean over the chosen sentences, or over all where the reader read none of those. */
export function meanDistance(
  sentences: readonly Sentence[],
  variant: string,
  chosen?: ReadonlySet<string>,
): number | undefined {
  const measured = sentences.filter(({ distances }) => variant in distances);
  const selected = chosen ? measured.filter((sentence) => chosen.has(sentenceKey(sentence))) : measured;
  return measured.length > 0
    ? mean((selected.length > 0 ? selected : measured).map(({ distances }) => distances[variant]))
    : undefined;
}

export function comparisonFeatures(
  sentences: readonly Sentence[],
  selection: Selection = {},
): Record<string, number> {
  return Object.fromEntries(
    DISTANCE_NAMES.flatMap((name) => {
      const value = meanDistance(
        sentences,
        DEFAULT_VARIANTS[name],
        selection[name] && new Set(selection[name]),
      );
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
