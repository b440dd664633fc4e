import type { AgreementStudy } from '../../core/agreement/study';
import type { Products } from '../../core/matrix';
import type { SelectionInput } from '../../core/passages/study';
import type { TrainingPlan } from '../../core/scoring/build';
import type { RatedExample } from '../../core/scoring/example';
import type { ModelStudyInput } from '../../core/scoring/study';
import type { HumanPairs } from '../../core/scoring/validation';
import type { WordErrorInput } from '../../core/text/error-study';
import type { Service } from '../jobs/remote';
import type { Clip } from '../speech/audio/load';
import type { SilenceRequest } from '../speech/audio/silence';

interface TrainingInput {
  readonly examples: readonly RatedExample[];
  readonly plan: TrainingPlan;
  readonly humans: HumanPairs;
}

/** Large matrix products run on ONNX Runtime, which takes a moment to load. */
async function loadProducts(): Promise<Products> {
  const { PRODUCTS } = await import('../speech/onnx/products');
  return PRODUCTS;
}

/** Heavy functions of plain data, by name. Features run them through `compute`. Each loads only what it needs. */
export const computeTasks = {
  playableAudio: async ({ clip }: { clip: Clip }) => {
    const { playableAudio } = await import('../speech/audio/playable');
    return playableAudio(clip);
  },

  compressedAudio: async ({ clip }: { clip: Clip }) => {
    const { compressedAudio } = await import('../speech/audio/playable');
    return compressedAudio(clip);
  },

  surveyRecordings: async (paths: readonly string[]) => {
    const { surveyRecordings } = await import('../speech/audio/survey');
    return surveyRecordings(paths);
  },

  clipSeconds: async (clip: Clip) => {
    const { loadClip } = await import('../speech/audio/load');
    const { samples, sampleRate } = await loadClip(clip);
    return samples.length / sampleRate;
  },

  channelCount: async (path: string) => {
    const { channelCount } = await import('../speech/audio/load');
    return channelCount(path);
  },

  pitchOf: async (clip: Clip) => {
    const { pitchOf } = await import('../speech/audio/playable');
    return pitchOf(clip);
  },

  silenceClips: async (request: SilenceRequest) => {
    const { silenceClips } = await import('../speech/audio/silence');
    return silenceClips(request);
  },

  agreement: async (study: AgreementStudy) => {
    const { evaluateAgreement } = await import('../../core/agreement/evaluate');
    const { agreementReport } = await import('../../core/agreement/report');
    const agreement = evaluateAgreement(study);
    return { agreement, report: agreementReport(study, agreement) };
  },

  train: async ({ examples, plan, humans }: TrainingInput) => {
    const { buildModel } = await import('../../core/scoring/build');
    const { accuracyOf } = await import('../../core/scoring/validation');
    const { trainingReport } = await import('../../core/scoring/report');
    const products = await loadProducts();
    const { model, validations, skipped } = await buildModel(examples, plan, products);
    const accuracies = validations.map((validation) => accuracyOf(validation, humans));
    return { model, accuracies, report: trainingReport(model, validations, accuracies, skipped) };
  },

  studyModels: async (input: ModelStudyInput) => {
    const { studyModels } = await import('../../core/scoring/study');
    const products = await loadProducts();
    return studyModels(input, products);
  },

  studySelection: async (input: SelectionInput) => {
    const { studySelection } = await import('../../core/passages/study');
    const products = await loadProducts();
    return studySelection(input, products);
  },

  studyErrors: async (input: WordErrorInput) => {
    const { studyErrors } = await import('../../core/text/error-study');
    return studyErrors(input);
  },
} satisfies Service;

export type ComputeTasks = typeof computeTasks;
