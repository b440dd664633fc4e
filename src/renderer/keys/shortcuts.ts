interface Shortcut {
  readonly description: string;
  /** The usual keys. A key of the user's own takes the place of the first. */
  readonly keys: readonly string[];
}

/** The user's own keys are saved under these names. A key that types a character works only outside text fields. */
export const SHORTCUTS = {
  play: { description: 'Play or pause', keys: ['F4', 'Space'] },
  back: { description: 'Jump back', keys: ['F3', 'ArrowLeft'] },
  forward: { description: 'Jump forward', keys: ['Shift+F3', 'ArrowRight'] },
  slower: { description: 'Slower', keys: ['F5', '['] },
  faster: { description: 'Faster', keys: ['F6', ']'] },
  loop: { description: 'Loop', keys: ['F7', 'L'] },
  submit: { description: 'Submit or finish, and go on', keys: ['Control+Enter', 'Enter'] },
  flag: { description: 'Flag for the leader', keys: ['Alt+F', 'F'] },
  code: { description: 'Cannot be scored: the next reason', keys: ['Alt+C', 'C'] },
  reopen: { description: 'Reopen your last rating', keys: ['Alt+U', 'U'] },
  pin: { description: 'Pin a comment to this moment', keys: ['Alt+N', 'N'] },
  next: { description: 'Next response', keys: ['Alt+ArrowDown', 'J'] },
  previous: { description: 'Previous response', keys: ['Alt+ArrowUp', 'K'] },
  hearWord: { description: 'Hear the word at the caret', keys: ['F2'] },
  hearPhrase: { description: 'Hear the selection or the phrase', keys: ['Shift+F2'] },
  nextDoubt: { description: 'Next doubtful word', keys: ['F8'] },
  save: { description: 'Save the transcript', keys: ['Control+S'] },
  signOff: { description: "Sign off a colleague's transcript", keys: ['Alt+Enter'] },
  filler: { description: 'Filler', keys: ['Alt+1'] },
  cutoff: { description: 'Cut-off word', keys: ['Alt+2'] },
  repetition: { description: 'Repetition', keys: ['Alt+3'] },
  unintelligible: { description: 'Unintelligible', keys: ['Alt+4'] },
  noise: { description: 'Noise', keys: ['Alt+5'] },
  foreign: { description: 'Other language', keys: ['Alt+6'] },
  other: { description: 'Other speaker', keys: ['Alt+7'] },
  utteranceBreak: { description: 'Utterance break', keys: ['Alt+8'] },
  hearReading: { description: 'Hear the reading', keys: ['R'] },
  hearStandard: { description: 'Hear the standard', keys: ['S'] },
  keys: { description: 'Show the keys', keys: ['?'] },
} satisfies Record<string, Shortcut>;

export type ShortcutName = keyof typeof SHORTCUTS;
export const SHORTCUT_NAMES = Object.keys(SHORTCUTS) as ShortcutName[];

/** Keys that the user has put in place of the usual ones. */
export type CustomKeys = Readonly<Partial<Record<ShortcutName, string>>>;

/** What these keys do cannot be given away. */
const RESERVED_KEYS: readonly (readonly [RegExp, string])[] = [
  [/^[\d.,-]$/, 'types a score'],
  [/^(ArrowUp|ArrowDown|(Shift\+)?Tab)$/, 'moves from one score to the next'],
  [/^(Backspace|Delete|Escape)$/, 'clears a score'],
  [/^Control\+[ACVXYZ]$/, 'edits text'],
];

/** Why a chord cannot be a shortcut's key, or null if it can. */
export function refusalOfKey(chord: string): string | null {
  const reserved = RESERVED_KEYS.find(([pattern]) => pattern.test(chord));
  return reserved ? `${chord} ${reserved[1]}, so it cannot be a shortcut. Press another key.` : null;
}

/** No two shortcuts share a key: one that the user has given away is taken from the shortcut that had it. */
export function boundKeys(name: ShortcutName, custom: CustomKeys): readonly string[] {
  const taken = Object.values(custom);
  const isFree = (key: string): boolean => !taken.includes(key);
  const usual = SHORTCUTS[name].keys;
  const own = custom[name];
  const hasOwn = own !== undefined && refusalOfKey(own) === null;
  return hasOwn ? [own, ...usual.slice(1).filter(isFree)] : usual.filter(isFree);
}

/** Any other shortcut that the user had given this chord goes back to its usual keys. */
export function withCustomKey(custom: CustomKeys, name: ShortcutName, chord: string): CustomKeys {
  const others = Object.entries(custom).filter(([, key]) => key !== chord);
  return { ...Object.fromEntries(others), [name]: chord };
}
