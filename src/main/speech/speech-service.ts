import type { Timeline } from '../../core/alignment/timeline';
import type { UtteranceDistances } from '../../core/passages/distances';
import { createAdaptationService, type AdaptationService } from './adaptation-service';
import { hasExactSignedProducts } from './onnx/runtime';
import { alignSound, type SoundAlignmentRequest } from './pipeline/sound-alignment';
import { compareWithStandard, type ReadingComparisonRequest } from './pipeline/reading-comparison';
import { createSpeechResources, type SpeechResources, type SpeechSetup } from './pipeline/resources';
import { createResponseAnalyzer, type ResponseAnalyzer } from './pipeline/response-analyzer';

/** What a speech worker does. */
export type SpeechService = AdaptationService & {
  /** Comes first. It loads the encoders, so that a broken model is not taken for a broken recording. */
  setUp(setup: SpeechSetup): Promise<void>;
  hasExactSignedProducts(input: undefined): Promise<boolean>;
  analyze: ResponseAnalyzer;
  alignSound(request: SoundAlignmentRequest): Promise<Timeline>;
  compare(request: ReadingComparisonRequest): Promise<(UtteranceDistances[] | null)[]>;
};

interface WorkerState {
  readonly resources: SpeechResources;
  readonly analyzeResponse: ResponseAnalyzer;
}

export function createSpeechService(): SpeechService {
  let state: WorkerState | undefined;

  function currentState(): WorkerState {
    if (!state) throw new Error('The speech worker has not been set up.');
    return state;
  }

  return {
    async setUp(setup) {
      const resources = createSpeechResources(setup);
      state = { resources, analyzeResponse: createResponseAnalyzer(resources) };
      for (const folder of [setup.measuringFolder, setup.whisperFolder]) {
        if (folder) await resources.whisper(folder);
      }
    },
    hasExactSignedProducts,
    analyze: (request) => currentState().analyzeResponse(request),
    alignSound: (request) => alignSound(currentState().resources, request),
    compare: (request) => compareWithStandard(currentState().resources, request),
    ...createAdaptationService(() => currentState().resources),
  };
}
