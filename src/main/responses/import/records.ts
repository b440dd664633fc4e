/** An import has two stages: every input is read into these records, and only then is anything stored. */
import type { WordOverride } from '../../../core/alignment/timeline';
import type { Annotation } from '../../../core/formats/annotation';
import type { Speaker, SpeakerChoice } from '../../../core/formats/speakers';
import type { TraitRange } from '../../../core/rating/inferred-rubric';
import type { SelectionReason } from '../../../core/rating/purpose';
import type { Rubric, Scores } from '../../../core/rating/rubric';
import type { Scale } from '../../../core/rating/scale';
import type { TaskType } from '../../../core/rating/task-types';
import type { Interval } from '../../../core/time';
import type { TableReading } from '../../files/tables/choices';

interface IncomingRecord {
  /** Where it came from, for messages: "responses.csv, line 3". */
  readonly place: string;
}

export interface Conversation {
  /** Each with the start of what they say. */
  readonly speakers: readonly Speaker[];
  /** Undefined until the user says who it is. */
  readonly candidate: string | undefined;
}

/** A field that is absent leaves the project's value as it is. */
export interface IncomingResponse extends IncomingRecord {
  readonly id: string;
  /** The path of its recording. */
  readonly audio?: string;
  readonly speaker?: string;
  readonly prompt?: string;
  readonly taskType?: TaskType;
  /** The text that was to be read aloud. */
  readonly reference?: string;
  readonly transcript?: string;
  /** Where the transcript has several speakers. */
  readonly conversation?: Conversation;
  /** Word times that came with the transcript. */
  readonly overrides?: readonly WordOverride[];
  /** The transcript's whole file, if it has tiers to write back on export. */
  readonly annotation?: Annotation;
  /** Whether it is a standard reading of its reference text, and not a candidate's. */
  readonly isStandard?: boolean;
  /** From 1, as users count. */
  readonly channel?: number;
  readonly span?: Interval;
  readonly groups: Readonly<Record<string, string>>;
}

/** What a rater could see, and why the response was chosen. Agreement leaves out ratings that are not independent. */
export interface RatingConditions {
  readonly saw_machine_score?: 0 | 1;
  readonly saw_other_ratings?: 0 | 1;
  readonly chosen_because?: SelectionReason;
}

export interface IncomingRating extends IncomingRecord {
  readonly response: string;
  readonly rater: string;
  readonly scores: Scores;
  /** Why it has no scores. */
  readonly code: string | null;
  readonly comment: string | null;
  /** ISO 8601. */
  readonly ratedAt: string | null;
  /** Where the table says how it was given, as `export ratings` does. */
  readonly conditions?: RatingConditions;
}

/** A field that is absent leaves the project's value as it is. */
export interface IncomingPrompt extends IncomingRecord {
  readonly id: string;
  readonly taskType?: TaskType;
  readonly text?: string;
  readonly notes?: string;
  readonly stimulusText?: string;
  /** The path of a picture or a sound. */
  readonly stimulusFile?: string;
  readonly weight?: number;
}

/** What one table, file or folder holds. */
export interface ParsedInput {
  /** Its path, and its sheet if it has one. */
  readonly source: string;
  readonly kind: 'responses' | 'ratings' | 'prompts' | 'audio' | 'transcripts';
  readonly responses: readonly IncomingResponse[];
  readonly ratings: readonly IncomingRating[];
  readonly prompts: readonly IncomingPrompt[];
  /** The paths of the transcript files that were left out because they hold nothing. */
  readonly emptyFiles?: readonly string[];
  /** The ends of each scale that is known apart from the scores that were given on it. */
  readonly ranges: readonly TraitRange[];
}

export interface ImportOptions extends TableReading, SpeakerChoice {
  /** Reads speakers, prompts and groups from file names: `{speaker}_{prompt}`. */
  readonly pattern?: string;
  /** From 1. It is for the recordings whose rows name no channel. */
  readonly channel?: number;
  /** For ratings with a column for each rater: those columns, and the trait that they score. */
  readonly raters?: readonly string[];
  readonly trait?: string;
  /** The scale of every trait, in a project with no rubric. A step of 0 stands for the step that the ratings use. */
  readonly scale?: Scale;
  /** The project's, by which traits, levels and codes are known. */
  readonly rubric?: Rubric | null;
  /** Whether a folder's transcript files are read along with its recordings. */
  readonly transcripts?: boolean;
  /** The tier of transcript files that holds the words. */
  readonly tier?: string;
  /** Who the candidate is in single responses. */
  readonly candidates?: readonly { readonly id: string; readonly name: string }[];
}

export function parsedInput(
  source: string,
  kind: ParsedInput['kind'],
  contents: Partial<Omit<ParsedInput, 'source' | 'kind'>>,
): ParsedInput {
  const { responses = [], ratings = [], prompts = [], ranges = [] } = contents;
  return { source, kind, responses, ratings, prompts, ranges };
}

/**
 * The same record without the keys whose values are undefined, so that spreading it overwrites nothing with a
 * blank.
 */
export function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Fields;
}
