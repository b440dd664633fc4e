/** The second stage: the recognised text, and the evidence on each word of any text that is aligned. */
import { align } from '../../../core/alignment/align';
import type { Timeline, WordOverride } from '../../../core/alignment/timeline';
import {
  wordEvidenceOf,
  type RecognizerAlignment,
  type WordEvidence,
} from '../../../core/alignment/word-evidence';
import type { ScreeningEvidence } from '../../../core/features/unscorable';
import { lazy } from '../../../core/lazy';
import { phoneSoundsOf, type PhoneSound } from '../../../core/pronunciation/phone-sounds';
import { clippedShare, signalToNoise } from '../../../core/signal/levels';
import { FRAME_STEP } from '../../../core/signal/sampling';
import { tokenize } from '../../../core/text/tokens';
import type { Waveform } from '../audio/load';
import { withPronunciations, type Lexicon } from '../lexicons';
import { encodeAudio, speechFrameCount, type EncodedAudio } from './encoded-audio';
import { createForcedDecoder } from './forced-decoding';
import { languageLogProbability } from './language-identification';
import type { RecognizerConfig } from './recognizer-config';
import type { SpeechResources } from './resources';
import { transcribeVerbatim, type VerbatimTranscript } from './verbatim-transcript';

/** A text laid over the audio, before its words are scored. */
export interface AlignedText {
  readonly timeline: Timeline;
  /** For each word of the timeline. */
  readonly evidence: readonly (WordEvidence | null)[];
  /** For each word of the timeline, one for each of its phones. */
  readonly sounds: readonly (readonly PhoneSound[])[];
}

/** What a recording yields before any given text is looked at. */
export interface RecognizedAudio {
  readonly audio: EncodedAudio;
  readonly text: string;
  readonly recognized: AlignedText;
  /** What shows whether the recording is fit to score. */
  readonly signs: Pick<
    ScreeningEvidence,
    'speechSeconds' | 'clippedShare' | 'signalToNoise' | 'languageLogProbability'
  >;
  /** What decoding found: whether sound is lost, and whether there are other tracks. */
  readonly file: Pick<Waveform, 'damage' | 'trackCount'>;
  /** Aligns a transcript or a reference text with the recording. */
  alignText(
    text: string,
    source: Timeline['source'],
    overrides?: readonly WordOverride[],
  ): Promise<AlignedText>;
}

/**
 * Adapting to an accent must not excuse it. So an adaptation may choose the recognised words, but all words
 * are timed and judged by the built-in models alone.
 */
export async function recognizeAudio(
  resources: SpeechResources,
  waveform: Waveform,
  config: RecognizerConfig,
): Promise<RecognizedAudio> {
  const { measuringFolder, language } = resources.setup;
  const audio = await encodeAudio(resources, waveform);
  const lexicon = await resources.lexicon();
  const measuringModel = await resources.whisper(measuringFolder);
  const vocabulary = measuringModel.vocabulary();
  const decodeForced = createForcedDecoder(vocabulary, language, audio.windows);

  async function withEvidence(timeline: Timeline, recognition: RecognizerAlignment): Promise<AlignedText> {
    const logProbabilities = await decodeForced(timeline);
    const evidence = wordEvidenceOf(audio.model, timeline, logProbabilities, recognition);
    return { timeline, evidence, sounds: phoneSoundsOf(audio, timeline) };
  }

  const { means, unadapted } = config;
  const transcript = await transcribeVerbatim(resources, audio, config);
  const timeline = means ? realign(audio, lexicon, transcript.timeline) : transcript.timeline;
  const logProbabilities = unadapted ? [] : transcript.logProbabilities;
  const recognized = await withEvidence(timeline, wordsWithLogProbabilities({ timeline, logProbabilities }));

  // Only a given text needs this, so a response that has none is spared a second recognition.
  const unadaptedTranscript = lazy(async () =>
    unadapted ? transcribeVerbatim(resources, audio, { recognizer: unadapted }) : transcript,
  );

  const { text } = transcript;
  const signs = {
    speechSeconds: FRAME_STEP * speechFrameCount(audio.windows),
    clippedShare: waveform.clippedShare ?? clippedShare(waveform.samples),
    signalToNoise: signalToNoise(audio.levels),
    languageLogProbability: text ? await languageLogProbability(vocabulary, language, audio.windows) : 0,
  };

  return {
    audio: audio,
    text,
    recognized,
    signs,
    file: { damage: waveform.damage, trackCount: waveform.trackCount },
    async alignText(givenText, source, overrides) {
      const givenTimeline = align(audio, withPronunciations(lexicon, tokenize(givenText), overrides), source);
      const recognition = await unadaptedTranscript();
      return withEvidence(givenTimeline, wordsWithLogProbabilities(recognition));
    },
  };
}

function realign(audio: EncodedAudio, lexicon: Lexicon, { words }: Timeline): Timeline {
  const tokens = words.map(({ text, kind, form }) => ({ text, kind, form, offset: 0 }));
  return align(audio, withPronunciations(lexicon, tokens), 'recognized');
}

function wordsWithLogProbabilities(transcript: Omit<VerbatimTranscript, 'text'>): RecognizerAlignment {
  const words = transcript.timeline.words.map((word, index) => ({
    ...word,
    logProbability: transcript.logProbabilities[index] ?? null,
  }));
  return { words };
}
