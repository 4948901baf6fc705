import { parse } from 'csv-parse/sync';
import { quote, readText } from '../input/text-file.ts';
import { refuse } from './height-map.ts';

const MAX_BYTES = 64 * 1024 * 1024;
const PAIR_COLUMNS = ['observer_col', 'observer_row', 'target_col', 'target_row'];

/** A line that starts with #, unless that is a spreadsheet's #DIV/0!, #N/A or ### at the start of a row of numbers. */
const COMMENT = /^#(?!(?:[\p{Lu}¡¿][\p{Lu}/0_.]*[!?]?|#+)[,;\t| ]+["#\d]).*/gmu;

/** In the order of `PAIR_COLUMNS`. */
export type Pair = number[];

/** "Observer Col", "observerCol" and "observer_column" are all one name. */
function normalizeName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z]/g, '')
    .replace('column', 'col');
}

/** The header is the first line that names every column, which skips a title or Excel's `sep=` line. */
function findHeader(path: string, lines: string[]): { line: number; delimiter: string } {
  const line = lines.findIndex((text) =>
    PAIR_COLUMNS.every((name) => normalizeName(text).includes(normalizeName(name))),
  );
  if (line < 0) refuse({ path }, `has no header that names the columns. Start it with ${PAIR_COLUMNS.join(',')}.`);
  const count = (delimiter: string) => lines[line].split(delimiter).length;
  const [mostFrequent] = [',', ';', '\t', '|'].sort((a, b) => count(b) - count(a));
  return { line, delimiter: count(mostFrequent) > 1 ? mostFrequent : ' ' };
}

function recordsOf(path: string, text: string): { record: string[]; info: { lines: number } }[] {
  const opening = text.split('\n', 100);
  const { line, delimiter } = findHeader(path, opening);
  // What is above the header need not be CSV. Its lines are left blank, so that line numbers hold.
  const [heading, body] = [opening[line], text.slice(opening.slice(0, line + 1).join('\n').length)];
  // NumPy writes the header as a comment.
  const table = '\n'.repeat(line) + heading.replace(/^# +/, '') + body.replace(COMMENT, '');
  try {
    return parse(delimiter === ' ' ? table.replace(/^ +| +(?= )/gm, '') : table, {
      delimiter,
      skip_empty_lines: true,
      info: true,
      relax_column_count: true,
      relax_quotes: true,
    }) as never;
  } catch (error) {
    return refuse({ path }, `is not valid CSV. ${(error as Error).message.replace(/\p{Cc}/gu, '?')}.`);
  }
}

/** NaN if it is none. Three digits after the point could be thousands, so 1.000 is not taken for 1. */
function wholeNumberOf(field: string): number {
  if (!/^\+?\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(field) || /[.,]\d{3}$/.test(field)) return Number.NaN;
  const value = Number(field.replace(',', '.'));
  return Number.isInteger(value) ? value : Number.NaN;
}

/** The cells between which sight is asked for, each checked against a grid of this size. */
export async function readPairs(path: string, grid: { columns: number; rows: number }): Promise<Pair[]> {
  const [header, ...records] = recordsOf(path, await readText(path, MAX_BYTES));
  const names = header?.record.map(normalizeName) ?? [];
  const places = PAIR_COLUMNS.map((name) => {
    const place = names.indexOf(normalizeName(name));
    if (place >= 0 && place === names.lastIndexOf(normalizeName(name))) return place;
    return refuse({ path }, `its header must name ${name} once.`);
  });
  const filled = records.filter(({ record }) => record.some((field) => field.trim() !== ''));
  return filled.map(({ record, info }) =>
    places.map((place, index) => {
      const field = (record[place] ?? '').trim().replace(/^"(.*)"$/, '$1');
      const value = wholeNumberOf(field);
      const count = index % 2 === 0 ? grid.columns : grid.rows;
      if (value < count) return value;
      const found = `${PAIR_COLUMNS[index]} is ${field ? quote(field) : 'empty'}`;
      return refuse({ path: `${path}:${info.lines}` }, `${found}. Give a whole number from 0 to ${count - 1}.`);
    }),
  );
}
