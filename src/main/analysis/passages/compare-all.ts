import { Refusal } from '../../../core/refusal';
import type { Operation } from '../../app/operation';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { catchUp } from '../catch-up';
import { refuseToReplaceEarlierScores } from '../earlier-engine';
import { ANALYSIS_SETTINGS } from '../settings';
import { compareWithStandards } from './comparison';
import { readingsByPassage } from './readings';
import { standardsByPassage } from './standards';
import { synthesizeStandards } from './synthetic-standards';

interface PassageCounts {
  /** Passages that were given a synthetic standard. */
  readonly synthesised: number;
  /** Passages that still have no standard. */
  readonly lacking: number;
}

/** Synthesises, analyses and compares whatever is not yet. With `synthesize`, a voice may be downloaded for that. */
export async function compareAllPassages(
  operation: Operation,
  { synthesize, withFrames }: { synthesize: boolean; withFrames: boolean },
): Promise<PassageCounts> {
  const { db } = operation.project;
  await refuseToReplaceEarlierScores(db);
  const settings = await readSetting(db, ANALYSIS_SETTINGS);
  const synthesised = await synthesizeStandards(operation, settings.language, { mayDownload: synthesize });
  const lacking = await requireSomeStandard(db);

  await catchUp(operation, settings);
  if (withFrames) await compareWithStandards(operation, settings, { withFrames });
  return { synthesised, lacking };
}

/** Refuses a project in which nothing can be compared. Returns how many passages have no standard. */
async function requireSomeStandard(db: Database): Promise<number> {
  const standards = await standardsByPassage(db);
  const readings = await readingsByPassage(db);
  if (readings.size === 0) throw new Refusal('No recording has a reference_text to be compared on.');

  const lacking = [...readings.keys()].filter((passage) => !standards.has(passage));
  if (lacking.length === readings.size) {
    throw new Refusal(
      'No passage has a standard reading. Import one with standard = yes, or have one synthesised (--synthesize).',
    );
  }
  return lacking.length;
}
