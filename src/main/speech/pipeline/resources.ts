import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Adaptation } from '../../../core/adaptation/adaptation';
import type { PhoneModel } from '../../../core/alignment/phone-model';
import type { FeatureInput, PauseSettings } from '../../../core/features/input';
import { lazy, memoized } from '../../../core/lazy';
import type { MultilayerPerceptron } from '../../../core/learning/perceptron';
import { LANGUAGES, type LanguageCode } from '../../../core/text/language';
import type { Dictionary } from '../../../core/text/pronunciation';
import { fromPackedJson } from '../../files/packed';
import { loadLexicon, withDictionary, type Lexicon } from '../lexicons';
import { phoneModelPath, readPhoneModel } from '../phone-model';
import {
  pronunciationRater,
  readPronunciationNetworks,
  type PronunciationRater,
} from '../pronunciation/rater';
import { readSoundSpace, type SoundSpace } from '../sound-space';
import { loadWhisper, type Whisper } from '../whisper/model';
import { builtInLists } from '../word-lists';
import { createFusionModelCache, type FusionModelCache } from './fusion-model-cache';

/** What a speech worker is told once, before any response. */
export interface SpeechSetup {
  readonly appFolder: string;
  /** The folder of the measuring model. Empty where no response has audio. */
  readonly measuringFolder: string;
  /** That of the Whisper model that writes the words. Null where sherpa-onnx does. */
  readonly whisperFolder: string | null;
  readonly language: LanguageCode;
  readonly beam: number;
  readonly threads: number;
  readonly pauses: PauseSettings;
  readonly dictionary: Dictionary;
  readonly adaptation: Adaptation | null;
}

/** The models of one worker. Each is loaded on first use, so that a response with no audio needs none. */
export interface SpeechResources {
  readonly setup: SpeechSetup;
  readonly whisper: (folder: string) => Promise<Whisper>;
  readonly lexicon: () => Promise<Lexicon>;
  readonly phoneModel: () => PhoneModel;
  readonly soundSpace: () => SoundSpace;
  readonly confidenceModel: () => MultilayerPerceptron;
  /** Null in a language with no built-in scoring. */
  readonly pronunciationRater: () => PronunciationRater | null;
  readonly wordLists: () => FeatureInput['lists'];
  readonly fusionModel: FusionModelCache;
}

export function confidenceModelPath(appFolder: string): string {
  return join(appFolder, 'models', 'word-confidence.json');
}

export function createSpeechResources(setup: SpeechSetup): SpeechResources {
  const { appFolder, language, dictionary, threads } = setup;
  const { hasBuiltInScoring } = LANGUAGES[language];
  const wordLists = (): FeatureInput['lists'] => (hasBuiltInScoring ? builtInLists(appFolder) : null);
  return {
    setup,
    whisper: memoized((folder) => loadWhisper(folder, threads)),
    lexicon: lazy(async () => {
      const builtIn = await loadLexicon(appFolder, language);
      return withDictionary(builtIn, dictionary);
    }),
    phoneModel: lazy(() => readPhoneModel(phoneModelPath(appFolder, language))),
    soundSpace: lazy(() => readSoundSpace(appFolder)),
    confidenceModel: lazy(
      () => fromPackedJson(readFileSync(confidenceModelPath(appFolder), 'utf8')) as MultilayerPerceptron,
    ),
    pronunciationRater: lazy(() =>
      hasBuiltInScoring ? pronunciationRater(readPronunciationNetworks(appFolder)) : null,
    ),
    wordLists,
    fusionModel: createFusionModelCache(() => wordLists()?.spoken ?? null),
  };
}
