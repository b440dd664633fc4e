import type { AdapterWeights } from '../../../core/adaptation/adapter';
import { SAMPLE_RATE } from '../../../core/signal/sound';
import { LANGUAGES, type LanguageCode } from '../../../core/text/language';
import { tokenize } from '../../../core/text/tokens';
import type { Tensor } from '../onnx/runtime';
import type { Whisper } from '../whisper/model';
import { search, type Fusion, type Hypothesis } from '../whisper/search';
import type { Vocabulary } from '../whisper/vocabulary';
import type { Window } from './hearing';

export interface HeardWord {
  readonly text: string;
  /** Null where the recogniser gives none. */
  readonly logProbability: number | null;
}

export interface Candidate {
  readonly words: readonly HeardWord[];
  readonly score: number;
}

/**
 * The texts that a stretch of audio may hold, best first. `decode` is there if the measuring model has heard it.
 * With `isPlain`, the recogniser is given no hint of style.
 */
export type Recognizer = (
  audio: Pick<Window, 'samples' | 'start' | 'end'> & Partial<Window>,
  isPlain?: boolean,
) => Promise<Candidate[]>;

export interface WhisperSettings {
  readonly language: LanguageCode;
  readonly beam: number;
  /** Whether this is the measuring model, whose frames are already there. */
  readonly isMeasuring: boolean;
  readonly fusion?: Fusion;
  readonly adapter?: AdapterWeights;
}

/** Nobody says more word pieces in a second, so a longer text is a loop. */
const MOST_TOKENS_PER_SECOND = 12;

export function whisperRecognizer(
  whisper: Whisper,
  { language, beam, isMeasuring, fusion, adapter }: WhisperSettings,
): Recognizer {
  const vocabulary = whisper.vocabulary();
  const [styled, plain] = [LANGUAGES[language].style, ''].map((style) => vocabulary.prompt(language, style));
  return async (audio, isPlain) => {
    const { samples, decode } = audio;
    const step =
      isMeasuring && decode && !adapter
        ? await decode()
        : (await whisper.attend(await encodedBy(whisper, isMeasuring, audio), adapter))();
    const mostTokens = Math.ceil((MOST_TOKENS_PER_SECOND * samples.length) / SAMPLE_RATE) + 4;
    const hypotheses = await search(step, {
      prompt: isPlain ? plain : styled,
      bias: vocabulary.biases.transcript,
      beam,
      mostTokens,
      fusion,
    });
    return hypotheses.map((hypothesis) => ({
      words: wordsOf(vocabulary, hypothesis),
      score: hypothesis.score,
    }));
  };
}

export async function encodedBy(
  whisper: Whisper,
  isMeasuring: boolean,
  { samples, encoded }: Parameters<Recognizer>[0],
): Promise<Tensor> {
  return isMeasuring && encoded ? encoded : (await whisper.encode(samples)).layers.encoded;
}

function wordsOf(vocabulary: Vocabulary, { tokens, logProbabilities }: Hypothesis): HeardWord[] {
  // One character may take several tokens, so they are decoded in runs that end on a whole one.
  const runs: { start: number; text: string; logProbability: number }[] = [];
  let [whole, first, logProbability] = ['', 0, 0];
  tokens.forEach((_, index) => {
    logProbability += logProbabilities[index];
    const text = vocabulary.decode(tokens.slice(first, index + 1));
    if (text.endsWith('\uFFFD')) return;
    runs.push({ start: whole.length, text, logProbability });
    [whole, first, logProbability] = [whole + text, index + 1, 0];
  });
  const spoken = runs.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  return tokenize(whole).map(({ text, offset }) => ({
    text,
    logProbability: spoken
      .filter((run) => run.start < offset + text.length && run.start + run.text.length > offset)
      .reduce((total, run) => total + run.logProbability, 0),
  }));
}
