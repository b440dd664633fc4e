/** The one step from what any file holds to a transcript: words only, with other people's turns marked as theirs. */
import { joinTokens, REPETITION_MARK, tokenize, UTTERANCE_BREAK } from '../text/tokens';
import {
  joinLabels,
  latestEnd,
  likeliestTier,
  oneLine,
  type Tier,
  speechTiers,
  wordLabels,
  type Annotation,
  type Label,
} from './annotation';
import { tiersBySpeaker } from './speaker-tiers';
import { speakerOf } from './speakers';

const SILENT_MARKS = [REPETITION_MARK, UTTERANCE_BREAK];

/**
 * What everyone says, in time order and in Earmark's conventions. The labels name their speakers only if there are
 * several. A tier with one of the `preferred` names comes before any other.
 */
export function turnsOf(annotation: Annotation, ...preferred: readonly string[]): Label[] {
  const turns = labelsOfTranscript(annotation, preferred);
  const isConversation = new Set(turns.map(speakerOf)).size > 1;
  return isConversation ? turns : turns.map(({ start, end, text }) => ({ start, end, text }));
}

/** As `turnsOf`. But where the candidate is known, nobody is named, and the others' turns are `[other: …]`. */
export function transcriptLabels(annotation: Annotation, ...preferred: readonly string[]): Label[] {
  const turns = turnsOf(annotation, ...preferred);
  const { candidate } = annotation;
  if (candidate === undefined || turns.every(({ speaker }) => speaker === undefined)) return turns;

  const runs: Label[][] = [];
  const isOthers = (turn: Label): boolean => speakerOf(turn) !== candidate;
  turns.forEach((turn, index) => {
    if (index > 0 && isOthers(turn) && isOthers(turns[index - 1])) runs[runs.length - 1].push(turn);
    else runs.push([turn]);
  });
  return runs.flatMap((run) => {
    const [{ start, end, text }] = run;
    return isOthers(run[0]) ? othersLabel(run) : [{ start, end, text }];
  });
}

/** For the formats that write a name before the words. */
export function namedText({ speaker, text }: Label): string {
  return speaker === undefined ? text : `${speaker}: ${text}`;
}

/** Without other people's turns, and without the marks for repetitions and breaks. */
export function candidateText(text: string): string {
  const tokens = tokenize(text);
  const dropped = tokens.filter(
    ({ kind, text: piece }) => kind === 'other-speaker' || SILENT_MARKS.includes(piece),
  );
  const kept = dropped.reduceRight(
    (rest, { offset, text: piece }) => rest.slice(0, offset) + rest.slice(offset + piece.length),
    text,
  );
  return oneLine(kept);
}

function labelsOfTranscript(annotation: Annotation, preferred: readonly string[]): Label[] {
  const tiers = speechTiers(annotation);
  const { transcriptTier } = annotation;
  const named = (name: string | undefined): Tier[] => tiers.filter((tier) => tier.name === name);
  // If the tier that was chosen holds no speech, the transcript is empty: no other tier stands in for it.
  if (transcriptTier !== undefined) {
    const [chosen] = [...preferred, transcriptTier].flatMap(named);
    return chosen ? wordLabels(chosen) : [];
  }

  const bySpeaker = [...tiersBySpeaker(annotation)];
  if (bySpeaker.length > 0) {
    const turns = bySpeaker.flatMap(([speaker, tier]) =>
      wordLabels(tier).map((label) => ({ ...label, speaker })),
    );
    return turns.sort((a, b) => a.start - b.start);
  }
  const tier = preferred.flatMap(named)[0] ?? likeliestTier(tiers);
  return tier ? wordLabels(tier) : [];
}

/** Brackets do not nest, so only the words are kept. None if there were only noises. */
function othersLabel(run: readonly Label[]): Label[] {
  const tokens = tokenize(joinLabels(run));
  if (tokens.every(({ kind }) => kind === 'event' || kind === 'mark')) return [];
  const words = joinTokens(tokens.filter(({ form }) => form !== '')).replace(/[[\]]/g, '');
  return [{ start: run[0].start, end: latestEnd(run), text: words ? `[other: ${words}]` : '[other]' }];
}
