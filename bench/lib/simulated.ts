import { join } from 'node:path';
import { normal, seededRandom } from '../../src/core/random';
import { clamp } from '../../src/core/summary';
import { builtInLists } from '../../src/main/speech/word-lists';
import { APP_FOLDER } from '../../scripts/lib/corpora';
import { earmark, SCRATCH, seconds, show, tableFile } from './run';

const random = seededRandom(1);
const WORDS = [...builtInLists(APP_FOLDER).spoken.entries]
  .sort(([, a], [, b]) => a.rank - b.rank)
  .map(([word]) => word);
const RATERS = ['A', 'B', 'C', 'D', 'E'];

/** A word drawn by Zipf's law from the commonest ones. */
export function simulatedWord(vocabulary: number): string {
  return WORDS[Math.floor(Math.min(vocabulary, WORDS.length) ** random()) - 1];
}

/** Better speakers say more, and rarer, words. */
export function simulated(count: number): Record<string, string | number>[] {
  return Array.from({ length: count }, (_, index) => {
    const truth = 3.5 + normal(random);
    const rating = (): number => clamp(Math.round(truth + 0.5 * normal(random)), 1, 6);
    const vocabulary = 2000 * rating();
    return {
      response_id: `r${index}`,
      speaker_id: `s${index >> 2}`,
      ...Object.fromEntries(RATERS.map((rater) => [rater, rating()])),
      M: truth + 0.4 * normal(random),
      group: `g${(index >> 2) % 5}`,
      transcript: Array.from({ length: 25 * rating() }, () => simulatedWord(vocabulary)).join(' '),
    };
  });
}

export function projectOf(count: number, raters: number): string {
  const [rows, project] = [simulated(count), join(SCRATCH, `project-${count}`)];
  const responses = tableFile(
    'responses',
    rows.map(({ response_id, speaker_id, transcript }) => ({ response_id, speaker_id, transcript })),
  );
  const ratings = tableFile(
    'ratings',
    rows.flatMap((row) =>
      RATERS.slice(0, raters).map((rater_id) => ({
        response_id: row.response_id,
        rater_id,
        overall: row[rater_id],
      })),
    ),
  );
  show(
    `Import of ${count} responses and ${raters * count} ratings, seconds`,
    seconds(() => earmark('import', project, responses, ratings)),
  );
  return project;
}
