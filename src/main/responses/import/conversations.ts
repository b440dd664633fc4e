/** Transcripts in which several people speak. Only the candidate's words may be measured. */
import { joinLabels, type Annotation, type Label } from '../../../core/formats/annotation';
import { turnsOfText } from '../../../core/formats/plain-text';
import { findCandidate, speakersOf, unknownCandidate } from '../../../core/formats/speakers';
import { transcriptLabels, turnsOf } from '../../../core/formats/transcript';
import { counted } from '../../../core/report/format';
import { inEarmarkMarks } from '../../../core/text/foreign-marks';
import type { Conversation, ImportOptions, IncomingResponse, ParsedInput } from './records';

interface CandidateTranscript {
  readonly annotation: Annotation;
  readonly labels: readonly Label[];
  readonly transcript: string;
  readonly conversation?: Conversation;
}

const QUOTED_CHARACTERS = 60;
const MOST_CHOICES_SHOWN = 5;

export function candidateTranscript(
  id: string,
  asRead: Annotation,
  options: ImportOptions,
): CandidateTranscript {
  const turns = turnsOf(asRead);
  const speakers = speakersOf(turns).map(({ name, text }) => ({
    name,
    text: text.slice(0, QUOTED_CHARACTERS),
  }));
  if (speakers.length < 2) return { annotation: asRead, labels: turns, transcript: joinLabels(turns) };

  const chosen = options.candidates?.find((choice) => choice.id === id);
  const candidate = findCandidate(turns, id, chosen ? { candidate: [chosen.name] } : options);
  const annotation = { ...asRead, candidate };
  const labels = transcriptLabels(annotation);
  return { annotation, labels, transcript: joinLabels(labels), conversation: { speakers, candidate } };
}

/** The transcripts in a table or a Kaldi folder take the same step as those in files of their own. */
export function withWordsOnly(input: ParsedInput, options: ImportOptions): ParsedInput {
  const responses = input.responses.map((response): IncomingResponse => {
    const hasTakenStep = response.overrides !== undefined;
    if (response.transcript === undefined || hasTakenStep) return response;

    const { transcript, conversation } = candidateTranscript(
      response.id,
      turnsOfText(response.transcript),
      options,
    );
    return {
      ...response,
      conversation,
      transcript: conversation ? transcript : inEarmarkMarks(response.transcript),
    };
  });
  return { ...input, responses };
}

/** Refuses a conversation whose candidate is unknown. Gives a sentence on what was taken for granted or left out. */
export function checkTranscripts(inputs: readonly ParsedInput[]): string[] {
  const choices: string[] = [];
  for (const { id, place, conversation } of inputs.flatMap(({ responses }) => responses)) {
    if (!conversation) continue;
    if (conversation.candidate === undefined) throw unknownCandidate(place, conversation.speakers);
    choices.push(`${conversation.candidate} in "${id}"`);
  }

  const sentences: string[] = [];
  if (choices.length > 0) {
    const unshown = choices.length - MOST_CHOICES_SHOWN;
    const rest = unshown > 0 ? `, and ${unshown} more` : '';
    sentences.push(
      `Where several people speak, the candidate is ${choices.slice(0, MOST_CHOICES_SHOWN).join(', ')}${rest}.`,
    );
  }
  const emptyFiles = inputs.flatMap((input) => input.emptyFiles ?? []);
  if (emptyFiles.length > 0) {
    sentences.push(`Left out: ${counted(emptyFiles.length, 'empty transcript')}, such as ${emptyFiles[0]}.`);
  }
  return sentences;
}
