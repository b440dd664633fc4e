/**
 * The tables of words, phones and gaps. Their times are seconds from the start of the recording, to the
 * millisecond.
 */
import type { Timeline } from '../../../../core/alignment/timeline';
import { timelinesOf } from '../../../analysis/sql/analyses';
import type { Database } from '../../../database/database';
import type { RowBatches, SheetRow } from '../../../files/tables/write';
import { responsePages } from '../../sql/summaries';

/** Turns a time within a response into a time within its recording. */
type TimeCell = (seconds: number | undefined) => number | null;

/** Timelines are bulky, so fewer are read at a time than for other tables. */
const RESPONSES_AT_ONCE = 200;

export function wordTable(db: Database): RowBatches {
  const header = ['index', 'word', 'start', 'end', 'confidence', 'score', 'label', 'kind', 'stress'];
  return timelineTable(db, header, ({ words }, timeCell) =>
    words.map(({ text, time, confidence, score, label, kind, hasWrongStress }, index) => {
      const start = timeCell(time?.start);
      const end = timeCell(time?.end);
      return [index, text, start, end, confidence, score, label, kind, hasWrongStress ? 'wrong' : null];
    }),
  );
}

export function phoneTable(db: Database): RowBatches {
  const header = ['word_index', 'phone', 'start', 'end', 'score', 'heard'];
  return timelineTable(db, header, ({ words }, timeCell) =>
    words.flatMap(({ phones }, wordIndex) =>
      phones.map(({ phone, start, end, score, heard }) => [
        wordIndex,
        phone,
        timeCell(start),
        timeCell(end),
        score,
        heard ?? null,
      ]),
    ),
  );
}

export function gapTable(db: Database): RowBatches {
  const header = ['kind', 'start', 'end', 'text'];
  return timelineTable(db, header, ({ gaps }, timeCell) =>
    gaps.map(({ kind, start, end, text }) => [kind, timeCell(start), timeCell(end), text]),
  );
}

/** The rows of each response's timeline, after its id. A response without a current analysis has none. */
async function* timelineTable(
  db: Database,
  header: readonly string[],
  rowsOf: (timeline: Timeline, timeCell: TimeCell) => SheetRow[],
): RowBatches {
  yield [['response_id', ...header]];
  for await (const page of responsePages(db, {}, RESPONSES_AT_ONCE)) {
    const analysisKeys = page.map(({ analysis_key }) => analysis_key);
    const timelines = await timelinesOf(db, analysisKeys);

    yield page.flatMap(({ id, analysis_key, span_start }) => {
      const timeline = timelines.get(analysis_key)?.main;
      if (!timeline) return [];
      const rows = rowsOf(timeline, timeCellFrom(span_start ?? 0));
      return rows.map((row) => [id, ...row]);
    });
  }
}

function timeCellFrom(offset: number): TimeCell {
  return (seconds) => (seconds === undefined ? null : Math.round(1000 * (seconds + offset)) / 1000);
}
