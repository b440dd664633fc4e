import { isUtf8 } from 'node:buffer';
import type { ParseResult } from 'papaparse';
import { groupBy } from '../../../core/collections';
import { refusalAt } from '../../../core/refusal';
import { countLineBreaks, decodeText } from '../text';
import { unescapeFormula } from './formulas';
import { SAMPLED_ROWS, type CellGrid, type InputRow } from './table';

/** In order of preference: commas also occur in numbers and prose. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLED_CHARACTERS = 100_000;
/** A first line such as `sep=;`, which tells Excel the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?[,;\t]*(?=\n)/i;
const WORD_BEYOND_ASCII = /[A-Za-z]{0,10}\P{ASCII}[\p{L}\P{ASCII}]{0,10}/u;

/** Splits text into rows of cells. A `rowLimit` of 0 reads them all. */
type SplitText = (text: string, delimiter: string, rowLimit: number) => ParseResult<string[]>;

/** Reads CSV, TSV and the like. */
export async function readDelimited(file: string, bytes: Uint8Array, encoding: string): Promise<CellGrid> {
  const split = await loadSplitter();
  const text = await decodeText(file, bytes, encoding);

  // The line break after a `sep=` line stays, so that later lines keep their numbers.
  const declared = DELIMITER_LINE.exec(text);
  const body = declared ? text.slice(declared[0].length) : text;
  const delimiter = declared?.[1] ?? guessDelimiter(body, split);

  const hasQuotes = body.includes('"');
  const tidied = hasQuotes ? dropSpacesBeforeQuotes(body, delimiter) : body;
  const parsed = split(tidied, delimiter, 0);
  const notes = isUtf8(bytes) ? [] : describeDecoding(text, encoding);
  return { rows: filledRows(file, parsed, hasQuotes), delimiter, notes };
}

/** A wrong encoding often gives text all the same. Only a person can tell, so the plan shows a word of it. */
function describeDecoding(text: string, encoding: string): string[] {
  const word = WORD_BEYOND_ASCII.exec(text)?.[0];
  if (word === undefined || encoding === 'utf-8') return [];
  return [`Read as ${encoding}, it has words such as "${word}". If that is garbled, name another encoding.`];
}

async function loadSplitter(): Promise<SplitText> {
  const { default: papa } = await import('papaparse');
  return (text, delimiter, rowLimit) =>
    papa.parse<string[]>(text, { delimiter, newline: '\n', preview: rowLimit });
}

/** The delimiter that gives the most rows the same number of cells. */
function guessDelimiter(text: string, split: SplitText): string {
  const sample = text.slice(0, SAMPLED_CHARACTERS);
  const counts = DELIMITERS.map((delimiter) => {
    const { data } = split(sample, delimiter, SAMPLED_ROWS);
    return countRowsOfUsualWidth(data);
  });
  const best = Math.max(...counts);
  return best > 0 ? DELIMITERS[counts.indexOf(best)] : ',';
}

/** The usual width is the commonest, and the wider of two that tie. A width of one cell counts for nothing. */
function countRowsOfUsualWidth(rows: readonly string[][]): number {
  const filled = rows.filter((cells) => cells.some(Boolean));
  const byWidth = groupBy(filled, (cells) => cells.length);
  const tallies = [...byWidth].map(([width, alike]) => ({ width, count: alike.length }));
  const [usual] = tallies.sort((a, b) => b.count - a.count || b.width - a.width);
  return usual && usual.width > 1 ? usual.count : 0;
}

/** People type `a, "b, c"`, where the space would keep the quote marks from working. */
function dropSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} "`)) return text;

  const delimiterCode = delimiter.charCodeAt(0).toString(16).padStart(2, '0');
  const cellEdge = `[\\x${delimiterCode}\\n]`;
  const quotedText = '"[^"]*(?:""[^"]*)*"';
  const quotedCell = new RegExp(`(?<=^|${cellEdge}) ?(${quotedText})(?= *(?:$|${cellEdge}))`, 'g');
  return text.replace(quotedCell, '$1');
}

/**
 * Numbers the rows by their lines, and drops the blank ones. A table can be large, so its cells are tidied in
 * place.
 */
function filledRows(file: string, { data, errors }: ParseResult<string[]>, hasQuotes: boolean): InputRow[] {
  const rows: InputRow[] = [];
  let line = 1;
  for (const [index, cells] of data.entries()) {
    if (errors[0]?.row === index) {
      throw refusalAt(file, line, 'a quote mark is not closed. Inside quotes, write a quote mark twice.');
    }

    let linesTaken = 1;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (hasQuotes && cell.includes('\n')) linesTaken += countLineBreaks(cell);
      cells[column] = unescapeFormula(cell.trim());
    }
    if (cells.some(Boolean)) rows.push({ line, cells });
    line += linesTaken;
  }
  return rows;
}
