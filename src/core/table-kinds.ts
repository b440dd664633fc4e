/** What `earmark export` can print. It stands apart so that `--help` and the window can list it cheaply. */
export const TABLE_KINDS = [
  'responses',
  'transcripts',
  'words',
  'phones',
  'gaps',
  'sounds',
  'features',
  'recognized-features',
  'feature-catalogue',
  'scores',
  'score-details',
  'ratings',
  'all-ratings',
  'results',
  'speakers',
  'comparisons',
  'audit',
] as const;

export type TableKind = (typeof TABLE_KINDS)[number];
