/** The last stage: word scores, features, and whether the response can be scored. */
import type { Timeline, WordOverride } from '../../../core/alignment/timeline';
import { withWordScores } from '../../../core/alignment/word-scores';
import { isJudgedByReference } from '../../../core/features/catalogue';
import { computeFeatures, meanOf, type FeatureValues } from '../../../core/features/feature';
import type { AcousticEvidence, FeatureInput } from '../../../core/features/input';
import { lexicalCountsOf } from '../../../core/features/lexical-counts';
import { measureFeatures } from '../../../core/features/measure';
import { READING_FEATURES } from '../../../core/features/reading';
import { unscorableReason } from '../../../core/features/unscorable';
import { withMisreadings } from '../../../core/pronunciation/misreadings';
import { phoneTableOf } from '../../../core/pronunciation/phone-table';
import { ratingsByWord, withRatings } from '../../../core/pronunciation/rated-timeline';
import { SAMPLE_RATE } from '../../../core/signal/sampling';
import { LANGUAGES } from '../../../core/text/language';
import { wordForms } from '../../../core/text/tokens';
import { untimedTimeline, type Analysis, type MeasuredText, type ResponseTexts } from './analysis';
import type { AlignedText, RecognizedAudio } from './recognized-audio';
import type { SpeechResources } from './resources';

interface RecordedResponse {
  readonly resources: SpeechResources;
  readonly recording: RecognizedAudio;
  readonly texts: ResponseTexts;
}

interface ScoredText extends MeasuredText {
  readonly sound: AcousticEvidence;
}

/** The two texts that no edit of the transcript can change. */
interface FixedTexts {
  readonly reference: ScoredText | null;
  readonly recognized: ScoredText;
}

/** One recording's fixed texts, under the reference text and the prompt that they were last measured with. */
export type FixedTextCache = Map<string, FixedTexts>;

/** A judgement: a transcript with a smaller share of its words in the audio belongs to another recording. */
const LEAST_FOUND_SHARE = 0.5;

/** A response that is only a transcript gets the features that need only text. */
export function analyzeText(resources: SpeechResources, texts: ResponseTexts): Analysis {
  const main = measureText(resources, texts, untimedTimeline(texts, 'read'), null);
  const reason = main.words ? null : 'The transcript has no words of the candidate.';
  return { status: statusFor(reason), reason, duration: null, main, recognized: null, embedding: null };
}

/** Give the same `cache` again to analyse the same recording quickly after an edit. */
export async function analyzeRecording(
  resources: SpeechResources,
  recording: RecognizedAudio,
  texts: ResponseTexts,
  cache: FixedTextCache = new Map(),
): Promise<Analysis> {
  const response = { resources, recording, texts };
  const { reference, recognized } = await scoreFixedTexts(response, cache);
  const corrected = await scoreTranscript(response);
  const { main, asked } =
    corrected && reference
      ? judgeTranscribedReading(response, reference, corrected)
      : { main: corrected ?? reference ?? recognized, asked: undefined };

  // How well the reference text was read does not depend on which text the other features come from.
  const readingFeatures = computeFeatures(
    READING_FEATURES,
    reference && { timeline: reference.timeline, evidence: reference.sound.evidence },
  );
  const withReadingFeatures = ({ timeline, features, words }: MeasuredText): MeasuredText => ({
    timeline,
    features: { ...features, ...readingFeatures },
    words,
  });

  const reason =
    unscorableRecordingReason(response, { ...reference?.features, ...readingFeatures }) ??
    transcriptMismatchReason(main.timeline);
  return {
    status: statusFor(reason),
    reason,
    duration: recording.audio.samples.length / SAMPLE_RATE,
    main: withReadingFeatures(main),
    recognized: {
      ...withReadingFeatures(recognized),
      text: recording.text,
      confidence: meanConfidence(recognized.timeline),
    },
    asked,
    embedding: recording.audio.embedding,
  };
}

async function scoreFixedTexts(response: RecordedResponse, cache: FixedTextCache): Promise<FixedTexts> {
  const { recording, texts } = response;
  const key = JSON.stringify([texts.reference, texts.prompt]);
  const cached = cache.get(key);
  if (cached) return cached;

  const reference = texts.reference === null ? null : await recording.alignText(texts.reference, 'reference');
  const fixedTexts = {
    reference: reference && (await scoreText(response, reference)),
    recognized: await scoreText(response, recording.recognized),
  };
  cache.clear();
  cache.set(key, fixedTexts);
  return fixedTexts;
}

async function scoreTranscript(response: RecordedResponse): Promise<ScoredText | null> {
  const { corrected } = response.texts;
  if (!corrected) return null;
  const aligned = await response.recording.alignText(corrected.text, 'corrected', corrected.overrides);
  return scoreText(response, aligned, corrected.overrides);
}

async function scoreText(
  { resources, recording, texts }: RecordedResponse,
  aligned: AlignedText,
  overrides?: readonly WordOverride[],
): Promise<ScoredText> {
  const { model, pitch, levels } = recording.audio;
  const unrated = { model, pitch: pitch(), levels, evidence: aligned.evidence };
  const { timeline, sound } = await ratePronunciation(resources, aligned, unrated);
  const scored = withWordScores(timeline, aligned.evidence, resources.confidenceModel(), overrides);
  return { ...measureText(resources, texts, scored, sound), sound };
}

async function ratePronunciation(
  resources: SpeechResources,
  aligned: AlignedText,
  sound: AcousticEvidence,
): Promise<Pick<ScoredText, 'timeline' | 'sound'>> {
  const rate = resources.pronunciationRater();
  if (!rate) return { timeline: aligned.timeline, sound };

  const alignment = { ...aligned, ...sound };
  const rows = phoneTableOf(alignment);
  const ratings = ratingsByWord(aligned.timeline, rows, await rate(rows, aligned.timeline.source));
  return { timeline: withRatings(alignment, ratings), sound: { ...sound, ratings } };
}

/** The transcript gives the words and their counts. How well they were said is judged by the text that was asked for. */
function judgeTranscribedReading(
  { resources, texts }: RecordedResponse,
  reference: ScoredText,
  corrected: ScoredText,
): { main: MeasuredText; asked: Timeline } {
  const timelines = { asked: reference.timeline, said: corrected.timeline };
  const { asked, said } = withMisreadings(timelines, texts.corrected?.overrides ?? []);
  const ofReference = measureText(resources, texts, asked, reference.sound).features;
  const features = Object.fromEntries([
    ...Object.entries(corrected.features).filter(([name]) => !isJudgedByReference(name)),
    ...Object.entries(ofReference).filter(([name]) => isJudgedByReference(name)),
  ]);
  return { main: { timeline: said, features, words: corrected.words }, asked };
}

function measureText(
  { setup, wordLists }: SpeechResources,
  texts: ResponseTexts,
  timeline: Timeline,
  sound: FeatureInput['sound'],
): MeasuredText {
  const features = measureFeatures({
    timeline,
    sound,
    language: LANGUAGES[setup.language],
    pauses: setup.pauses,
    // Only an open answer can borrow its words from the prompt.
    prompt: texts.reference === null ? wordForms(texts.prompt) : [],
    lists: wordLists(),
  });
  return { timeline, features, words: lexicalCountsOf(timeline).words.join(' ') };
}

function unscorableRecordingReason(
  { recording, texts }: RecordedResponse,
  referenceFeatures: FeatureValues,
): string | null {
  const { damage, trackCount = 1 } = recording.file;
  if (damage) return damage;

  const reason = unscorableReason({
    ...recording.signs,
    words: wordForms(recording.text).length,
    askedWords: texts.reference === null ? null : wordForms(texts.reference).length,
    languageName: recording.audio.language.name,
    reading: referenceFeatures,
  });
  if (reason === null || trackCount === 1) return reason;
  return `${reason} The file has ${trackCount} audio tracks: the candidate may be on a channel of another.`;
}

function transcriptMismatchReason(timeline: Timeline): string | null {
  if (timeline.source !== 'corrected') return null;
  const words = timeline.words.filter(({ kind }) => kind === 'word');
  const found = words.filter(({ time }) => time).length;
  if (found > 0 && found >= LEAST_FOUND_SHARE * words.length) return null;
  return `The transcript does not fit the recording: ${found} of its ${words.length} words were found.`;
}

function meanConfidence({ words }: Timeline): number | null {
  const confidences = words.flatMap(({ confidence }) => confidence ?? []);
  return meanOf(confidences, (confidence) => confidence);
}

function statusFor(unscorableBecause: string | null): Analysis['status'] {
  return unscorableBecause ? 'unscorable' : 'analyzed';
}
