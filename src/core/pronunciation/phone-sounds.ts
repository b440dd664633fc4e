/** What each aligned phone sounded like, whichever phone was expected there. */
import { frameWithOnset } from '../alignment/frame-times';
import { firstColumnOf, STATES_PER_UNIT, type PhoneModel } from '../alignment/phone-model';
import type { Timeline } from '../alignment/timeline';
import { meanRow, rowCount, rowOf, rowRange, type Rows } from '../matrix';
import { clamp } from '../summary';
import type { Interval } from '../time';

export interface PhoneSound {
  /** The mean of its frames in the sound space. */
  readonly vector: Float32Array;
  /** For each unit of the phone model, the mean cost of its frames in that unit's best state, in nats. */
  readonly unitCosts: Float32Array;
}

/** Both tables have a row for each frame of the recording. */
interface FrameTables {
  readonly model: PhoneModel;
  readonly costs: Rows;
  readonly sounds: Rows;
}

/** For each word of the timeline, one for each of its phones. */
export function phoneSoundsOf({ model, costs, sounds }: FrameTables, { words }: Timeline): PhoneSound[][] {
  return words.map(({ phones }) =>
    phones.map((phone) => ({
      vector: meanRow(framesIn(sounds, phone)),
      unitCosts: meanUnitCosts(model, framesIn(costs, phone)),
    })),
  );
}

/** At least one. */
function framesIn(table: Rows, { start, end }: Interval): Rows {
  const first = clamp(frameWithOnset(start), 0, rowCount(table) - 1);
  return rowRange(table, first, clamp(frameWithOnset(end), first + 1, rowCount(table)));
}

function meanUnitCosts({ units }: PhoneModel, costs: Rows): Float32Array {
  const frameCount = rowCount(costs);
  const means = new Float32Array(units.length);
  for (let frame = 0; frame < frameCount; frame++) {
    const row = rowOf(costs, frame);
    for (let unit = 0; unit < units.length; unit++) {
      const first = firstColumnOf(unit);
      let least = row[first];
      for (let state = 1; state < STATES_PER_UNIT; state++) least = Math.min(least, row[first + state]);
      means[unit] += least / frameCount;
    }
  }
  return means;
}
