import { quote, readText } from '../../input/text-file.ts';
import { checkSize, type Decoded, type HeightFile, readRaster, refuse } from '../height-map.ts';
import type { GeoTransform } from '../metadata/metadata.ts';
import { readPrj } from '../metadata/sidecars.ts';

/** By key, in lower case. */
type AsciiHeader = Partial<Record<string, number>>;

/** V8's longest string is a little over this. */
const MAX_BYTES = 500_000_000;
const KEYS = /^(ncols|nrows|[xy]ll(corner|center)|cellsize|dx|dy|nodata_value)$/;
const SPELLINGS = new Map([
  ['xllcentre', 'xllcenter'],
  ['yllcentre', 'yllcenter'],
  ['nodata', 'nodata_value'],
]);
const NOT_A_NUMBER = /^[+-]?(nan|null|na)$/i;
/** Any comma but one like that of 1,200, which could separate thousands. */
const DECIMAL_COMMA = /\d\d,|0,|,\d{1,2}(?!\d)|,\d{4}|,\d+e/i;

/** The words of a text, one at a time. Rows may be wrapped anywhere, so line ends matter only to messages. */
class Tokenizer {
  private readonly text: string;
  private start = 0;
  private end = 0;
  private isCommaDecimal: boolean | undefined;

  constructor(text: string) {
    this.text = text;
  }

  /** Empty at the end. */
  next(): string {
    let at = this.end;
    while (at < this.text.length && this.isGap(at)) at++;
    this.start = at;
    while (at < this.text.length && !this.isGap(at)) at++;
    this.end = at;
    return this.text.slice(this.start, at);
  }

  putBack(): void {
    this.end = this.start;
  }

  get isAtEnd(): boolean {
    return this.end === this.text.length;
  }

  get hasDecimalCommas(): boolean {
    this.isCommaDecimal ??= DECIMAL_COMMA.test(this.text);
    return this.isCommaDecimal;
  }

  get line(): number {
    let line = 1;
    for (let at = this.text.indexOf('\n'); at >= 0 && at < this.start; at = this.text.indexOf('\n', at + 1)) line++;
    return line;
  }

  private isGap(at: number): boolean {
    const code = this.text.charCodeAt(at);
    return code <= 0x20 || code === 0xa0;
  }
}

function numberOf(file: HeightFile, words: Tokenizer, word: string): number {
  const value = Number(word);
  if (Number.isFinite(value) || NOT_A_NUMBER.test(word)) return value;
  const fail = (cause: string) => refuse({ path: `${file.path}:${words.line}` }, `${quote(word)} ${cause}`);
  // ArcGIS writes the locale's decimal comma.
  if (!/^[+-]?\d+,\d+(e[+-]?\d+)?$/i.test(word)) fail('is not a number.');
  if (!words.hasDecimalCommas) fail('could be thousands or a decimal. Remove the commas, or change them to points.');
  return Number(word.replace(',', '.'));
}

function readHeader(file: HeightFile, words: Tokenizer): AsciiHeader {
  const header: AsciiHeader = {};
  for (let word = words.next(); /^[a-z#]/i.test(word) && !NOT_A_NUMBER.test(word); word = words.next()) {
    const key = SPELLINGS.get(word.toLowerCase()) ?? word.toLowerCase();
    if (!KEYS.test(key) || key in header) {
      const fault = key in header ? 'is in the header twice' : 'is not a key of an ESRI ASCII header';
      refuse({ path: `${file.path}:${words.line}` }, `${quote(word)} ${fault}. Remove the line.`);
    }
    header[key] = numberOf(file, words, words.next());
  }
  words.putBack();
  return header;
}

function transformOf(file: HeightFile, header: AsciiHeader, rows: number): GeoTransform | undefined {
  const [dx, dy] = [header.dx ?? header.cellsize, header.dy ?? header.cellsize];
  if (dx === undefined || dy === undefined) return undefined;
  if (!(dx > 0 && dy > 0)) refuse(file, `its header gives a cell size of ${Math.min(dx, dy)}. It must be above 0.`);
  const west = header.xllcorner ?? (header.xllcenter ?? dx / 2) - dx / 2;
  const south = header.yllcorner ?? (header.yllcenter ?? dy / 2) - dy / 2;
  return [west, dx, 0, south + rows * dy, 0, -dy];
}

export async function readAsciiGrid(file: HeightFile): Promise<Decoded> {
  const text = await readText(file.path, MAX_BYTES);
  const words = new Tokenizer(text);
  const header = readHeader(file, words);
  const { ncols: columns, nrows: rows, nodata_value: noData } = header;
  if (columns === undefined || rows === undefined) {
    refuse(file, `its header has no ${columns === undefined ? 'ncols' : 'nrows'}. Add that line.`);
  }
  checkSize(file, columns, rows);
  const expected = `its header promises ${columns} by ${rows}, or ${columns * rows}`;
  if (text.length < 2 * columns * rows) refuse(file, `is truncated: it is too short for its heights, as ${expected}.`);
  const metadata = { ...(await readPrj(file.path)), transform: transformOf(file, header, rows) };

  // Writers round a float's nodata value differently in the header and in the rows.
  const voidValue = Math.fround(noData ?? Number.NaN);
  const raster = readRaster(file, columns, rows, (cell) => {
    const word = words.next();
    const isCutShort = words.isAtEnd && (word === '' || cell < columns * rows - 1);
    if (isCutShort) refuse(file, `is truncated: it has ${cell} heights, and ${expected}.`);
    const value = Math.fround(numberOf(file, words, word));
    return value === voidValue ? Number.NaN : value;
  });
  if (words.next() !== '') {
    refuse({ path: `${file.path}:${words.line}` }, `there are too many heights: ${expected}. Check ncols and nrows.`);
  }
  return { format: 'ESRI ASCII grid', ...raster, holds: 'heights', metadata };
}
