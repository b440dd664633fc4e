/** The spellings of one English word: British and American, and with or without accents. */

const OUR_STEMS = `arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc rig
  rum sav savi splend tum val vap vig`;
const RE_STEMS = 'calib cent fib lit lust meag met sab somb spect theat';
/** Their final l is doubled before an ending in British spelling. */
const DOUBLED_L_STEMS = `cancel channel counsel dial equal fuel jewel label level marvel model panel quarrel rival signal
  total travel tunnel`;

/** British, then American. Each may take a common ending. */
const WORD_PAIRS = `aeroplane:airplane ageing:aging aluminium:aluminum anaemia:anemia anaesthetic:anesthetic
  archaeology:archeology artefact:artifact axe:ax cheque:check chilli:chili cosy:cozy defence:defense
  diarrhoea:diarrhea doughnut:donut draught:draft encyclopaedia:encyclopedia enrol:enroll enrolment:enrollment
  foetus:fetus fulfil:fulfill fulfilment:fulfillment grey:gray instalment:installment jewellery:jewelry
  judgement:judgment kerb:curb licence:license manoeuvre:maneuver mediaeval:medieval mould:mold moustache:mustache
  offence:offense omelette:omelet paediatrician:pediatrician plough:plow practise:practice practis:practic
  pretence:pretense programme:program pyjama:pajama sceptic:skeptic sceptical:skeptical skilful:skillful storey:story
  storeys:stories sulphur:sulfur tyre:tire whisky:whiskey wilful:willful woollen:woolen yoghurt:yogurt`;

const AMERICAN_WORDS = new Map(wordsOf(WORD_PAIRS).map((pair) => pair.split(':') as [string, string]));
const ENDINGS = ['', 's', 'ed', 'ing', "'s"];

/** Each turns a British spelling into the American one. */
const RULES: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  // colour, favourite, neighbourhood
  [new RegExp(`(${anyOf(OUR_STEMS)})our`), '$1or'],
  // centre, kilometres, centred
  [new RegExp(`(${anyOf(RE_STEMS)})re(s?)$`), '$1er$2'],
  [new RegExp(`(${anyOf(RE_STEMS)})r(ed|ing)$`), '$1er$2'],
  // travelled, counsellor
  [new RegExp(`(${anyOf(DOUBLED_L_STEMS)})l(ed|ing|ers?|ors?|ous)$`), '$1$2'],
  // realise, organisation
  [/(?<=[a-z]{3})is(e[sdr]?|ers|ing|ations?|ational|able)$/, 'iz$1'],
  // analyse
  [/lys(e[sdr]?|ing)$/, 'lyz$1'],
  // catalogue, dialogues
  [/(?<=[a-z]{3})logue(s?)$/, 'log$1'],
];

/**
 * What the spellings of a lower-case word have in common. It is the American spelling where there is one, but need not
 * be a word: "surprise" becomes "surprize".
 */
export function spellingKey(word: string): string {
  const plain = withoutAccents(word);
  for (const ending of ENDINGS) {
    const listed = plain.endsWith(ending) && AMERICAN_WORDS.get(plain.slice(0, plain.length - ending.length));
    if (listed) return listed + ending;
  }
  return RULES.reduce((key, [pattern, replacement]) => key.replace(pattern, replacement), plain);
}

/** Only Latin letters lose theirs. In other scripts the marks tell words apart. */
export function withoutAccents(word: string): string {
  return word
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
}

function wordsOf(list: string): string[] {
  return list.split(/\s+/);
}

function anyOf(list: string): string {
  return wordsOf(list).join('|');
}
