/** Word forms with their counts in some corpus. */
export interface WordList {
  /** Ranks start at 1. */
  readonly entries: ReadonlyMap<string, { readonly count: number; readonly rank: number }>;
  readonly highestRank: number;
}

/** The highest ranks of the bands `TOP1` to `TOP6` (Yoon, Bhat and Zechner, 2012). */
export const BAND_LIMITS = [100, 300, 700, 1500, 3000, Infinity] as const;

export function wordListOf(counts: Iterable<readonly [form: string, count: number]>): WordList {
  const totals = new Map<string, number>();
  for (const [form, count] of counts) totals.set(form, (totals.get(form) ?? 0) + count);
  const ranked = [...totals].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  return {
    entries: new Map(ranked.map(([form, count], index) => [form, { count, rank: index + 1 }])),
    highestRank: ranked.length,
  };
}

export function countsOf(forms: Iterable<string>, counts = new Map<string, number>()): Map<string, number> {
  for (const form of forms) counts.set(form, (counts.get(form) ?? 0) + 1);
  return counts;
}

/** Some lists split words at the apostrophe, so `it's` is then looked up as `it`. */
export function entryOf({ entries }: WordList, form: string): { count: number; rank: number } | undefined {
  return entries.get(form) ?? (form.includes("'") ? entries.get(form.split("'")[0]) : undefined);
}

/** From 1 to 6, or null for a word that the list lacks. */
export function bandOf(list: WordList, form: string): number | null {
  const entry = entryOf(list, form);
  return entry ? BAND_LIMITS.findIndex((limit) => entry.rank <= limit) + 1 : null;
}

/** The closed classes of English: articles, pronouns, prepositions, conjunctions, auxiliaries and wh-words. */
const FUNCTION_WORDS = new Set(
  `a an the this that these those some any each every either neither no all both few many much more most other another such
  i me my mine myself you your yours yourself he him his himself she her hers herself it its itself we us our ours ourselves
  they them their theirs themselves one someone something anyone anything everyone everything nothing there here
  about above across after against along among around as at before behind below between beyond by down during for from in
  inside into like near of off on onto out over since through to toward towards under until up upon with within without
  and but or nor so yet because although though if unless while whereas than whether then also too very just not
  am is are was were be been being do does did have has had having can could may might must shall should will would
  don't doesn't didn't isn't aren't wasn't weren't can't cannot couldn't won't wouldn't shouldn't haven't hasn't hadn't
  who whom whose what which when where why how`.split(/\s+/),
);

export function isContentWord(form: string): boolean {
  return !FUNCTION_WORDS.has(form) && !FUNCTION_WORDS.has(form.split("'")[0]);
}
