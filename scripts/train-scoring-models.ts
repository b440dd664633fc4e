/**
 * Trains the sound space, the pronunciation network, the model of word confidence and the built-in scoring models:
 * `npx tsx scripts/train-scoring-models.ts`. It takes about 40 minutes of one core, and keeps 5 GB in `.cache/training`.
 */
import { writeFileSync } from 'node:fs';
import { buildModel } from '../src/core/scoring/build';
import { toPackedJson } from '../src/main/files/packed';
import { builtInModelPath } from '../src/main/scoring/model-files';
import { PRODUCTS } from '../src/main/speech/onnx/products';
import { confidenceModelPath } from '../src/main/speech/pipeline/resources';
import { pronunciationNetworkPath } from '../src/main/speech/pronunciation/rater';
import { soundBasisPath } from '../src/main/speech/sound-space';
import {
  analyzedReadings,
  confidenceModelWithout,
  networksWithout,
  NO_FOLD,
  type AnalyzedReading,
} from './lib/analyzed-readings';
import { APP_FOLDER } from './lib/app';
import {
  DELIVERY_PLAN,
  NO_FINGERPRINT,
  ratedExamples,
  READ_ALOUD_PLAN,
  type BuiltInPlan,
} from './lib/built-in-plans';
import { soundBasis } from './lib/training-readings';

async function writeScoringModel(
  path: string,
  plan: BuiltInPlan,
  readings: readonly AnalyzedReading[],
): Promise<void> {
  const { model } = await buildModel(ratedExamples(readings, plan), plan, PRODUCTS);
  const parts = model.parts.map(({ heldOut, ...part }) => {
    const { [NO_FINGERPRINT]: _madeUp, ...ofRecordings } = heldOut;
    return { ...part, silenceLimit: plan.silenceLimit, heldOut: ofRecordings };
  });
  writeFileSync(path, toPackedJson({ ...model, parts }));
  console.log(model.card.results);
}

writeFileSync(soundBasisPath(APP_FOLDER), toPackedJson(await soundBasis()));
writeFileSync(confidenceModelPath(APP_FOLDER), toPackedJson(await confidenceModelWithout(NO_FOLD)));
writeFileSync(pronunciationNetworkPath(APP_FOLDER), toPackedJson(await networksWithout(NO_FOLD)));

// A scoring model must learn how far to trust the networks on speakers whom they never heard.
const readings = await analyzedReadings();
await writeScoringModel(builtInModelPath(APP_FOLDER, 'read-aloud'), READ_ALOUD_PLAN, readings);
await writeScoringModel(builtInModelPath(APP_FOLDER, 'delivery'), DELIVERY_PLAN, readings);
