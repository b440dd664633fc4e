import { z } from 'zod';
import { ADAPTATION_VERSION } from '../../core/adaptation/adaptation';
import { DEFAULT_PAUSES } from '../../core/features/input';
import { FEATURE_STAMP, FIRST_FEATURE_STAMP, type FeatureStamp } from '../../core/features/stamp';
import { LANGUAGE_CODES } from '../../core/text/language';
import { transact, type Database } from '../database/database';
import { readSetting, writeSetting } from '../database/settings';
import { dictionarySchema, MAXIMUM_BEAM_WIDTH } from '../files/adaptation';
import { MEASURING_MODEL } from '../speech/models/catalogue';

/** Raise it when a change to the engine or its built-in weights changes results, so that older analyses go stale. */
const ENGINE_VERSION = 2;

/** Begins a fingerprint. The first engine's was only its version. */
export const ENGINE = [ENGINE_VERSION, FEATURE_STAMP.encoder, FEATURE_STAMP.version].join('/');
export const FIRST_ENGINE = '1';

/**
 * The hypotheses that the beam search keeps. On a third of LibriSpeech's test-other, whisper-base has a word error rate of
 * 13.3% at this width, and 15.0% at a width of 1.
 */
export const DEFAULT_BEAM = 4;

const pauseSeconds = z.number().positive().max(10);

export const analysisSettingsSchema = z.object({
  recognizer: z.string().min(1),
  language: z.enum(LANGUAGE_CODES),
  beam: z.int().min(1).max(MAXIMUM_BEAM_WIDTH),
  pauses: z.object({ silence: pauseSeconds, longSilence: pauseSeconds, utteranceBreak: pauseSeconds }),
  /** The id of the project's copy of an adaptation file. */
  adaptation: z.string().nullable(),
});
export type AnalysisSettings = z.output<typeof analysisSettingsSchema>;

export const ANALYSIS_SETTINGS = {
  name: 'analysis.choices',
  schema: analysisSettingsSchema.default({
    recognizer: MEASURING_MODEL,
    language: 'en',
    beam: DEFAULT_BEAM,
    pauses: DEFAULT_PAUSES,
    adaptation: null,
  }),
};

/** The project's own pronunciations, by word form. */
export const DICTIONARY = { name: 'dictionary', schema: dictionarySchema.default({}) };

/** The fingerprint of `ANALYSIS_SETTINGS`, stored so that queries can tell which analyses are current. */
export const CURRENT_FINGERPRINT = { name: 'analysis.recipe', schema: z.string().default('') };

/** Names all that an analysis depends on besides its response. The database calls it the analysis's `recipe`. */
export function analysisFingerprint(settings: AnalysisSettings, engine = ENGINE): string {
  const { recognizer, language, beam, pauses, adaptation } = settings;
  return [
    engine,
    recognizer,
    language,
    beam,
    pauses.silence,
    pauses.longSilence,
    pauses.utteranceBreak,
    adaptation && `${adaptation}/${ADAPTATION_VERSION}`,
  ].join(' ');
}

/**
 * The engine that made the project's current analyses, or null if it has had none. After an update of Earmark, those
 * stay current, with their scores, until the project is analysed again.
 */
export async function engineOfProject(db: Database): Promise<string | null> {
  const [engine] = (await readSetting(db, CURRENT_FINGERPRINT)).split(' ');
  return engine || null;
}

export async function hasEarlierEngine(db: Database): Promise<boolean> {
  const engine = await engineOfProject(db);
  return engine !== null && engine !== ENGINE;
}

export async function featureStampOfProject(db: Database): Promise<FeatureStamp> {
  const engine = (await engineOfProject(db)) ?? ENGINE;
  const [, encoder, version] = engine.split('/');
  return encoder ? { encoder, version: Number(version) } : FIRST_FEATURE_STAMP;
}

/** Analyses made under other settings, or by another engine, are stale from now on. */
export async function saveAnalysisSettings(
  db: Database,
  settings: AnalysisSettings,
  engine = ENGINE,
): Promise<void> {
  const fingerprint = analysisFingerprint(settings, engine);
  const current = await readSetting(db, CURRENT_FINGERPRINT);
  if (current === fingerprint) return;

  await transact(db, async (db) => {
    await writeSetting(db, ANALYSIS_SETTINGS, settings);
    await writeSetting(db, CURRENT_FINGERPRINT, fingerprint);
  });
}
