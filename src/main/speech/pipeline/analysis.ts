/** What the pipeline is given for a response, and what it gives back. Using these loads no model. */
import type { AlignedWord, Timeline, WordOverride } from '../../../core/alignment/timeline';
import type { FeatureValues } from '../../../core/features/feature';
import type { UtteranceDistances } from '../../../core/passages/distances';
import { tokenize } from '../../../core/text/tokens';

export interface ResponseTexts {
  /** A person's transcript, with the times and labels that they set by hand. */
  readonly corrected: { readonly text: string; readonly overrides: readonly WordOverride[] } | null;
  /** The text that the candidate was asked to read. */
  readonly reference: string | null;
  /** The prompt and its stimulus. */
  readonly prompt: string;
  readonly promptId: string | null;
}

/** One text of a response, with its times and its features. */
export interface MeasuredText {
  readonly timeline: Timeline;
  readonly features: FeatureValues;
  /** The forms of the candidate's words, joined by spaces. */
  readonly words: string;
}

export interface Analysis {
  readonly status: 'analyzed' | 'unscorable' | 'failed';
  /** Why it is unscorable or failed, for the user to read. */
  readonly reason: string | null;
  /** In seconds. */
  readonly duration: number | null;
  /** From the corrected transcript, else the reference text, else the recognised text. */
  readonly main: MeasuredText;
  readonly recognized: (MeasuredText & { readonly text: string; readonly confidence: number | null }) | null;
  /** The text that was to be read, where a transcript has taken its place in `main`. */
  readonly asked?: Timeline;
  readonly embedding: Float32Array | null;
  /** With the analysis of the standard reading that has this key, if one was given. */
  readonly comparison?: { readonly standardKey: number; readonly utterances: readonly UtteranceDistances[] };
}

/** It keeps the words of the text, so that each still has its row in an export. */
export function failedAnalysis(texts: ResponseTexts, reason: string): Analysis {
  const main = { timeline: untimedTimeline(texts, 'omitted'), features: {}, words: '' };
  return { status: 'failed', reason, duration: null, main, recognized: null, embedding: null };
}

/** The words of the transcript, or else of the reference text, where there is no audio to time them by. */
export function untimedTimeline(
  { corrected, reference }: ResponseTexts,
  label: 'read' | 'omitted',
): Timeline {
  const tokens = tokenize(corrected?.text ?? reference ?? '');
  const words = tokens.map(({ text, kind, form }): AlignedWord => ({
    text,
    kind,
    form,
    label,
    time: null,
    confidence: null,
    score: null,
    phones: [],
  }));
  return { source: corrected ? 'corrected' : 'reference', words, gaps: [] };
}
