import { groupBy } from '../../../../core/collections';
import { soundsToWorkOn } from '../../../../core/pronunciation/sounds-to-work-on';
import type { Database } from '../../../database/database';
import type { RowBatches } from '../../../files/tables/write';
import { speakerOf } from '../../../scoring/examples';
import { judgedResponses, requireRatedSounds } from '../../../scoring/pronunciation';
import { responseOutlines } from '../../sql/responses';

/** For each speaker, the sounds to work on, the most pressing first. */
export async function* soundTable(db: Database): RowBatches {
  await requireRatedSounds(db);
  yield [['speaker_id', 'sound', 'count', 'weak', 'score', 'heard', 'examples']];
  const responses = await responseOutlines(db);
  const candidates = responses.filter(({ use }) => use === 'candidate');
  for (const [speaker, own] of groupBy(candidates, speakerOf)) {
    const keys = own.map(({ key }) => key);
    const sounds = soundsToWorkOn(await judgedResponses(db, keys));
    yield sounds.map(({ sound, count, weakCount, meanScore, heard, examples }) => {
      const words = examples.map(({ word, response }) => `${word} (${response.id})`).join('; ');
      return [speaker, sound, count, weakCount, meanScore, heard, words];
    });
  }
}
