import { groupBy } from '../../core/collections';
import { memoized } from '../../core/lazy';
import { responseFlags } from '../../core/scoring/flags';
import type { TranscriptSource } from '../../core/scoring/example';
import type { TraitModel } from '../../core/scoring/model';
import { predictScores, traitModelsFor, type PredictedScore } from '../../core/scoring/prediction';
import type { Database } from '../database/database';
import type { ResponseSummary } from '../responses/sql/summaries';
import { NO_RECOGNIZED_TEXT, responseFingerprint, type ResponseExample } from './examples';
import type { ModelChooser } from './model-choice';
import type { ScoringModelFile } from './model-files';
import { storeModel } from './sql/models';
import type { NewScore } from './sql/scores';

/** Gives a response as it was measured on one kind of text. Undefined if it has no such text. */
type ExampleSource = (source: TranscriptSource) => Promise<ResponseExample | undefined>;

/** A response's scores, one row for each trait, or the reason that it has none. */
type ResponseScores =
  | { readonly isScored: true; readonly rows: readonly NewScore[]; readonly isFlagged: boolean }
  | { readonly isScored: false; readonly reason: string };

/**
 * Returns a function that scores one response. The project gains a copy of each model that gives a score. `allResponses` are
 * the project's, by which a speaker is known to have been among a model's training data.
 */
export function responseScorer(
  db: Database,
  chooseModel: ModelChooser,
  allResponses: readonly ResponseSummary[],
): (response: ResponseSummary, exampleFrom: ExampleSource) => Promise<ResponseScores> {
  const speakerFingerprints = fingerprintsBySpeaker(allResponses);
  const storedIdOf = memoized(({ model, content, fileName }: ScoringModelFile) =>
    storeModel(db, 'scoring', fileName ?? model.card.name, content),
  );

  return async (response, exampleFrom) => {
    const choice = await chooseModel(response);
    if (choice.model === null) return { isScored: false, reason: choice.reason };
    const { model } = choice;
    const example = await exampleFrom(model.source);
    if (!example) return { isScored: false, reason: NO_RECOGNIZED_TEXT };
    const prediction = predictScores(model, example);
    if (!prediction.isScored) return prediction;

    const parts = traitModelsFor(model, example);
    const flags = responseFlags(model, example);
    const modelId = await storedIdOf(choice);
    const fingerprints = speakerFingerprints(response);
    const rows = prediction.scores.map((score, index): NewScore => ({
      ...score,
      analysis_key: Number(response.analysis_key),
      model_id: modelId,
      unseen_value: unseenValue(parts[index], score, example.fingerprint, fingerprints),
      flags: flags.join(' ') || null,
      in_use: 1,
    }));
    return { isScored: true, rows, isFlagged: flags.length > 0 };
  };
}

/** Returns a function that gives the fingerprints of all the responses of a response's speaker. */
function fingerprintsBySpeaker(
  responses: readonly ResponseSummary[],
): (response: ResponseSummary) => readonly string[] {
  const speakerKey = ({ speaker_id, key }: ResponseSummary): string | number => speaker_id ?? key;
  const bySpeaker = groupBy(responses, speakerKey);
  const fingerprintsOf = memoized(
    (speaker: string | number) => bySpeaker.get(speaker)?.map(responseFingerprint) ?? [],
  );
  return (response) => fingerprintsOf(speakerKey(response));
}

/**
 * The score of a model that never saw the speaker, which is the only fair one to set against ratings. For a speaker in the
 * training data that is the cross-validated score, and a response of theirs that came later has none.
 */
function unseenValue(
  { heldOut }: TraitModel,
  score: PredictedScore,
  fingerprint: string,
  speakerFingerprints: readonly string[],
): number | null {
  if (fingerprint in heldOut) return heldOut[fingerprint];
  const wasTrainedOnSpeaker = speakerFingerprints.some((other) => other in heldOut);
  return wasTrainedOnSpeaker ? null : score.value;
}
