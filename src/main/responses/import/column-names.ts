/** What a column's header says about it, in the words that testing programmes use. */

/** `spkitemid` is RSMTool's name for it. */
export const RESPONSE_ID_COLUMNS = ['response_id', 'spkitemid'];
export const SPEAKER_ALIASES = ['speaker', 'candidate_id', 'candidate', 'student_id', 'participant_id'];
/** These name the rater only in a table that has no columns of raters. Beside those, an `examiner` may be the interviewer. */
export const LOOSE_RATER_ALIASES = [
  'rater_name',
  'raters',
  'judge',
  'marker',
  'scorer',
  'grader',
  'assessor',
  'examiner',
  'reviewer',
  'idreviewer',
  'idrater',
  'judge_id',
  'marker_id',
  'examiner_id',
];

function anyOf(words: string): RegExp {
  return new RegExp(`(^| )(${words.trim().split(/\s+/).join('|')})s?( |$)`);
}

/** What is recorded about a rating or its candidate, in numbers or codes. */
const RECORD_WORD = anyOf(`
  id idx index key no nr num number count row line order seq sequence serial version attempt round wave session sitting
  batch day week month year term semester date timestamp minute min second sec ms hour duration elapsed age gender sex
  class group cohort room site centre center school campus region country city zip postcode l1 team unnamed
  system sys machine engine model predicted prediction auto automated flag flagged
`);
const TRAIT_WORD = anyOf(`
  score rating mark band overall holistic global total cefr proficiency fluency accuracy pronunciation prosody prosodic
  intonation stress rhythm delivery grammar grammatical syntax vocabulary vocab lexis lexical language content topic
  coherence cohesion discourse organi[sz]ation interaction interactive communication comprehensibility intelligibility
  accent accentedness completeness range complexity relevance achievement fulfil+ment mechanics convention phraseology
  completion development structure choice resource control clarity trait crit criterion
`);
/** Each of these is a trait in one rubric, and a record in another table. */
const TWO_WAY_WORD = anyOf(
  'task part item question prompt level grade length time word speed confidence form set weight',
);
/** Beside a trait's word, these may say something about the trait: `completion time`, `max score`. */
const QUALIFIER_WORD = anyOf('time confidence weight code max maximum possible');
/** What a spreadsheet works out from the traits. A `total` may also be a judgement of its own. */
const DERIVED_WORD = anyOf(
  'sum mean average avg weighted rounded scaled percent percentage pct pass passed fail result rank difference diff',
);
const MACHINE_WORD = anyOf('system sys machine engine model predicted prediction auto automated');
const TEXT_WORD = anyOf('comment note remark feedback reason why language topic accent');
const SOLE_SCORE_NAME = /^(score|rating|mark)s?$/;
const SUM_WORD = anyOf('total sum mean average avg');
const LIKELY_ID =
  /^(id.*|.* id|response|clip|recording|sample|file|file ?name|item|subjects?|units?|essay|script)$/;

const RATER_WORD = 'rater|human|expert|judge|observer|marker|examiner|scorer|grader';
/** `rater1`, `sc2`, `Judge B` and `Rater 3 (Kim)`. */
const RATER_COLUMN = new RegExp(
  `^(?:(?:${RATER_WORD}|sc|score|r|j|h) ?(?<number>\\d{1,3})|(?:${RATER_WORD}) (?<letter>[a-z]))(?: ?[(（:].*)?$`,
);
const NUMBERED_RATER = String.raw`(?<rater>(?:${RATER_WORD}|r)[ _-]?\d{1,3})`;
/** `rater1_fluency`, `Rater 1 (fluency)` and `Fluency R1`. */
const RATER_AND_TRAIT = [
  String.raw`${NUMBERED_RATER}[ _.:(-]+(?<trait>\p{L}[^()]*)\)?`,
  String.raw`(?<trait>\p{L}[^()]*?)[ _.:(-]+${NUMBERED_RATER}\)?`,
].map((form) => new RegExp(`^${form}$`, 'iu'));

const POSITION = String.raw`(\d{1,3}|[a-e])`;
const SCORE_WORD = 'score|rating|mark|band|level|grade';
/** `Rater 1`, `rater1_id` and `Marker name B`. */
const RATER_NAME_COLUMN = new RegExp(
  `^(?:${RATER_WORD}|assessor|r) ?(?:id |name )?${POSITION}(?: id| name)?$`,
);
/** `Score 1` and `Rater 1 score`. */
const PAIRED_SCORE_COLUMN = new RegExp(
  `^(?:(?:${SCORE_WORD}) ${POSITION}|(?:${RATER_WORD}|assessor|r) ?${POSITION} (?:${SCORE_WORD}))$`,
);

/** In lower case, with a space between words, however the header joins them. */
function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.-]+/g, ' ')
    .trim();
}

/** As `wordsOf`, with no punctuation, and with a number parted from a word of several letters. */
function bareWordsOf(name: string): string {
  return wordsOf(name)
    .replace(/(\p{L}{2})(\d)/gu, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

export type NameHint = 'trait' | 'record' | 'either' | 'none';

/** What the header of a column of numbers suggests. One that has words of both kinds, as `word order score` has, could be either. */
export function hintOfName(name: string): NameHint {
  const words = bareWordsOf(name);
  if (MACHINE_WORD.test(words)) return 'record';
  const isTrait = TRAIT_WORD.test(words);
  if (RECORD_WORD.test(words)) return isTrait || words === 'word order' ? 'either' : 'record';
  if (namesDerived(name) || (isTrait && QUALIFIER_WORD.test(words)) || words === 'topic') return 'either';
  if (isTrait || words === 'task response') return 'trait';
  // `Part 2` holds the score for that part, where `part` says which one a row is of.
  return TWO_WAY_WORD.test(words) && !/\d$/.test(words) ? 'either' : 'none';
}

/** A column that is called just `score` is not one of several traits. */
export function namesSoleScore(name: string): boolean {
  return SOLE_SCORE_NAME.test(bareWordsOf(name));
}

/** Whether words are to be expected under this header, even if it names a trait too: `fluency notes`, `language`. */
export function namesText(name: string): boolean {
  return TEXT_WORD.test(bareWordsOf(name));
}

export function namesSumOrMean(name: string): boolean {
  return SUM_WORD.test(bareWordsOf(name));
}

function namesDerived(name: string): boolean {
  return DERIVED_WORD.test(bareWordsOf(name)) || (name.includes('%') && !TRAIT_WORD.test(bareWordsOf(name)));
}

export function namesLikelyId(name: string): boolean {
  return LIKELY_ID.test(bareWordsOf(name));
}

/** The number or letter of the rater whom a column is named for. Undefined for any other column. */
export function raterPositionOf(name: string): string | undefined {
  const { number, letter } = RATER_COLUMN.exec(wordsOf(name))?.groups ?? {};
  return number ?? letter;
}

/** The number or letter in the header of a column that may name raters. */
export function positionOfRaterName(name: string): string | undefined {
  return RATER_NAME_COLUMN.exec(bareWordsOf(name))?.[1];
}

/** The number or letter in the header of a column that may hold the scores of such raters. */
export function positionOfScore(name: string): string | undefined {
  return PAIRED_SCORE_COLUMN.exec(bareWordsOf(name))?.slice(1).find(Boolean);
}

/** As the header spells them. Undefined unless it names both. */
export function raterAndTraitOf(name: string): { rater: string; trait: string } | undefined {
  const groups = RATER_AND_TRAIT.map((form) => form.exec(name)?.groups).find(Boolean);
  return groups && { rater: groups.rater, trait: groups.trait };
}
