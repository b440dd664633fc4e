/** How likely Whisper's decoder finds each word of a given text. A window takes one pass, and no search. */
import type { AlignedWord, Timeline } from '../../../core/alignment/timeline';
import type { DecoderEvidence } from '../../../core/alignment/word-evidence';
import { LANGUAGES, type LanguageCode } from '../../../core/text/language';
import { capitalized, takesCapital } from '../../../core/text/tokens';
import type { TokenPrediction } from '../whisper/decoding';
import type { WhisperVocabulary } from '../whisper/vocabulary';
import type { EncodedWindow } from './encoded-audio';

/** Gives a result for each word of the timeline that has a time and phones. */
type ForcedDecoder = (timeline: Timeline) => Promise<(DecoderEvidence | undefined)[]>;

interface ForcedToken {
  readonly wordIndex: number;
  readonly token: number;
  /**
   * At the start of a word, the token that would stand there if its case were the other. Else the same
   * token.
   */
  readonly otherCaseToken: number;
}

/** A longer text takes several passes, each after some of the tokens before it. Both leave room for the prompt. */
const PASS_TOKENS = { judged: 300, before: 100 };
/**
 * In nats. It keeps one very unlikely word from outweighing the rest. The word models were trained with
 * it.
 */
const LARGEST_WORD_COST = 15;

/** It remembers each window's latest text, since an edit changes one window and leaves the others alone. */
export function createForcedDecoder(
  vocabulary: WhisperVocabulary,
  language: LanguageCode,
  windows: readonly EncodedWindow[],
): ForcedDecoder {
  const latest = new Map<EncodedWindow, { text: string; results: DecoderEvidence[] }>();

  async function decodeWindow(window: EncodedWindow, forms: readonly string[]): Promise<DecoderEvidence[]> {
    const text = forms.join(' ');
    const cached = latest.get(window);
    if (cached?.text === text) return cached.results;
    const results = await forcedLogProbabilities(vocabulary, language, window, forms);
    latest.set(window, { text, results });
    return results;
  }

  return async ({ words }) => {
    const results = new Array<DecoderEvidence | undefined>(words.length);
    for (const window of windows) {
      const indices = [...words.keys()].filter((index) => isSpokenIn(window, words[index]));
      if (indices.length === 0) continue;
      const forms = indices.map((index) => words[index].form);
      const windowResults = await decodeWindow(window, forms);
      for (const [position, index] of indices.entries()) results[index] = windowResults[position];
    }
    return results;
  };
}

function isSpokenIn(window: EncodedWindow, { time, phones }: AlignedWord): boolean {
  if (!time || phones.length === 0) return false;
  const middle = (time.start + time.end) / 2;
  return middle >= window.start && middle < window.end;
}

/**
 * For each word: the sum of its tokens' log probabilities, and of the leads of the decoder's first
 * choices.
 */
async function forcedLogProbabilities(
  vocabulary: WhisperVocabulary,
  language: LanguageCode,
  window: EncodedWindow,
  forms: readonly string[],
): Promise<DecoderEvidence[]> {
  const forced = forcedTokens(vocabulary, language, forms);
  const bias = vocabulary.biases.letters;
  const predictions: TokenPrediction[] = [];
  for (let first = 0; first < forced.length; first += PASS_TOKENS.judged) {
    const judged = forced.slice(first, first + PASS_TOKENS.judged);
    const given = forced.slice(Math.max(0, first - PASS_TOKENS.before), first + judged.length - 1);
    const tokens = [...vocabulary.prompt(language), ...given.map(({ token }) => token)];
    const step = await window.startDecoding();
    const pass = await step([{ history: [], tokens }], {
      bias,
      bestCount: 1,
      predictionCount: judged.length,
      targets: judged.map(({ token, otherCaseToken }) => [token, otherCaseToken]),
    });
    predictions.push(...pass.predictions);
  }

  const results = forms.map(() => ({ logProbability: 0, rivalLead: 0 }));
  for (const [index, forcedToken] of forced.entries()) {
    // Digits and signs are suppressed, so they give no evidence.
    if (bias[forcedToken.token] < 0) continue;
    const logProbability = caselessLogProbability(forcedToken, predictions[index]);
    const lead = Math.max(0, predictions[index].bestLogProbabilities[0] - logProbability);
    const word = results[forcedToken.wordIndex];
    word.logProbability = Math.max(-LARGEST_WORD_COST, word.logProbability + logProbability);
    word.rivalLead = Math.min(LARGEST_WORD_COST, word.rivalLead + lead);
  }
  return results;
}

function forcedTokens(
  vocabulary: WhisperVocabulary,
  language: LanguageCode,
  forms: readonly string[],
): ForcedToken[] {
  const { separator } = LANGUAGES[language];
  return forms.flatMap((form, wordIndex) => {
    const isCapitalized = takesCapital(form, wordIndex === 0);
    const written = isCapitalized ? capitalized(form) : form;
    const inOtherCase = isCapitalized ? form : capitalized(form);
    const [otherFirstToken] = vocabulary.encode(separator + inOtherCase);
    return vocabulary.encode(separator + written).map((token, index) => ({
      wordIndex,
      token,
      otherCaseToken: index === 0 ? otherFirstToken : token,
    }));
  });
}

/** Case cannot be heard, so the probabilities of both spellings are added. */
function caselessLogProbability({ token, otherCaseToken }: ForcedToken, prediction: TokenPrediction): number {
  const [asWritten, inOtherCase] = prediction.targetLogProbabilities;
  if (token === otherCaseToken) return asWritten;
  return Math.log(Math.exp(asWritten) + Math.exp(inOtherCase));
}
