/**
 * `search_index` records which responses hold each trigram, or run of three characters. Triggers keep it up
 * to date.
 */
import { sql, type RawBuilder } from 'kysely';
import { inBatches, type Database } from '../../database/database';

const TRIGRAM_LENGTH = 3;
const NON_ASCII_LETTER_WITH_CASE = /(?!\p{ASCII})\p{Cased}/u;

/** Whether any of these columns of a response holds the text, in any case and however its accents are encoded. */
export function containsText(columns: readonly string[], text: string): RawBuilder<boolean> {
  const spellings = [...new Set([text.normalize('NFC'), text.normalize('NFD')])];
  const comparisons = spellings.flatMap((spelling) => columns.map((column) => holds(column, spelling)));
  const isMatch = sql<boolean>`(${sql.join(comparisons, sql` OR `)})`;

  const trigramLists = spellings.map(trigramsOf);
  if (trigramLists.some((trigrams) => trigrams.length === 0)) return isMatch;

  // The index knows no positions, so it only narrows the rows to those that hold every trigram somewhere.
  const quoted = (trigram: string): string => `"${trigram.replaceAll('"', '""')}"`;
  const query = trigramLists.map((trigrams) => `(${trigrams.map(quoted).join(' ')})`).join(' OR ');
  return sql`responses.key IN (SELECT rowid FROM search_index(${query})) AND ${isMatch}`;
}

/** LIKE is quick, but knows the case of ASCII letters only. GLOB can be given both cases of any letter. */
function holds(column: string, text: string): RawBuilder<boolean> {
  if (!NON_ASCII_LETTER_WITH_CASE.test(text)) {
    const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`;
    return sql`${sql.ref(column)} LIKE ${pattern} ESCAPE '\\'`;
  }
  const pattern = `*${[...text].map(inAnyCase).join('')}*`;
  return sql`${sql.ref(column)} GLOB ${pattern}`;
}

/** A GLOB pattern for one character. Within brackets, its wildcards are plain text. */
function inAnyCase(character: string): string {
  const upper = character.toUpperCase();
  const forms = new Set([character, upper, character.toLowerCase(), upper.toLowerCase()]);
  if (upper === 'Σ') forms.add('ς');
  // The capital of ß is two letters, which brackets cannot hold.
  const letters = [...forms].filter((form) => [...form].length === 1);
  return letters.length > 1 || '*?['.includes(character) ? `[${letters.join('')}]` : character;
}

/**
 * Runs `write` without the triggers that index row by row, then indexes the responses whose keys it returns, which is
 * six times as fast. Run it in a transaction, so that nobody else finds the triggers gone.
 */
export async function withDeferredIndexing(
  db: Database,
  write: () => Promise<readonly number[]>,
): Promise<void> {
  const { rows: triggers } = await sql<{ name: string; definition: string }>`
    SELECT name, sql AS definition FROM sqlite_schema WHERE name IN ('index_response', 'index_change')`.execute(
    db,
  );
  for (const { name } of triggers) await sql`DROP TRIGGER ${sql.id(name)}`.execute(db);

  const keys = await write();
  await indexResponses(db, keys);

  for (const { definition } of triggers) await sql.raw(definition).execute(db);
}

/** The trigrams of deleted responses linger in the index until it is rewritten. */
export async function purgeSearchIndex(db: Database): Promise<void> {
  await sql`INSERT INTO search_index (search_index) VALUES ('optimize')`.execute(db);
}

/** It must index the same text as the triggers do. A migration that changes them changes this too. */
async function indexResponses(db: Database, keys: readonly number[]): Promise<void> {
  await inBatches(keys, async (batch) => {
    const { rows } = await sql`
      INSERT OR REPLACE INTO search_index (rowid, text)
      SELECT responses.key, concat_ws(' ', responses.id, speaker_id, reference_text, recognized, revision.text)
      FROM responses
      LEFT JOIN analyses ON analyses.response_key = responses.key
      LEFT JOIN transcript_revisions AS revision ON revision.id = responses.revision_id
      WHERE responses.key IN (${sql.raw(batch.join())})`.execute(db);
    return rows;
  });
}

/** A null character would end the index's query early, so it is left out. */
function trigramsOf(text: string): string[] {
  const characters = [...text.replaceAll('\0', '')];
  const trigrams: string[] = [];
  for (let end = TRIGRAM_LENGTH; end <= characters.length; end++) {
    trigrams.push(characters.slice(end - TRIGRAM_LENGTH, end).join(''));
  }
  return trigrams;
}
