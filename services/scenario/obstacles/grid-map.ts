import { InputError } from '../../input-error.ts';
import { quote, readText } from '../input/text-file.ts';

const MAX_BYTES = 40 * 1024 * 1024;
const MAX_SIDE = 4096;
const PASSABLE = '.GS';
const BLOCKED = '@OTW';

/** A Moving AI map: 1 where a cell is blocked, row by row from the north. */
export interface GridMap {
  width: number;
  height: number;
  blocked: Uint8Array;
}

/** The lines that are not blank, each with its number. */
export async function readLines(file: string): Promise<{ text: string; fail: (message: string) => never }[]> {
  const lines = (await readText(file, MAX_BYTES)).split('\n').map((text, index) => ({
    text: text.trim(),
    fail(message: string): never {
      throw new InputError(`${file}:${index + 1}: ${message}`);
    },
  }));
  const filled = lines.filter(({ text }) => text !== '');
  if (filled.length === 0) throw new InputError(`${file}: is empty.`);
  return filled;
}

export async function readGridMap(file: string): Promise<GridMap> {
  const lines = await readLines(file);
  const start = lines.slice(0, 8).findIndex(({ text }) => text.toLowerCase() === 'map');
  if (start < 0)
    lines[0].fail(
      'is not a Moving AI map, which begins with the lines "type octile", "height N", "width N" and "map".',
    );
  const [width, height] = ['width', 'height'].map((key) => {
    const line = lines.slice(0, start).find(({ text }) => text.toLowerCase().startsWith(key));
    if (!line) return lines[start].fail(`the header has no ${key}. Add a line such as "${key} 64" before "map".`);
    const side = Number(line.text.slice(key.length));
    return Number.isInteger(side) && side >= 1 && side <= MAX_SIDE
      ? side
      : line.fail(`give the ${key} as a whole number from 1 to ${MAX_SIDE}.`);
  });
  const rows = lines.slice(start + 1);
  if (rows.length !== height)
    lines[lines.length - 1].fail(`the header promises ${height} rows, and there are ${rows.length}.`);
  const blocked = new Uint8Array(width * height);
  rows.forEach(({ text, fail }, row) => {
    if (text.length !== width) fail(`the header promises ${width} cells a row, and this one has ${text.length}.`);
    for (let column = 0; column < width; column++) {
      const cell = text[column].toUpperCase();
      if (BLOCKED.includes(cell)) blocked[row * width + column] = 1;
      else if (!PASSABLE.includes(cell))
        fail(
          `column ${column + 1} has ${quote(text[column])}. Use one of ${PASSABLE} for open ground, or of ${BLOCKED} for a wall.`,
        );
    }
  });
  return { width, height, blocked };
}

/** Merges blocked cells into rectangles: each run along a row is extended down while the rows below repeat it. */
export function blocksOf({ width, height, blocked }: GridMap) {
  const blocks: { x0: number; z0: number; x1: number; z1: number }[] = [];
  const lastFrom = new Map<number, (typeof blocks)[number]>();
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (blocked[row * width + column] === 0) continue;
      const x0 = column;
      while (column < width && blocked[row * width + column] === 1) column++;
      const above = lastFrom.get(x0);
      if (above?.z1 === row && above.x1 === column) above.z1++;
      else lastFrom.set(x0, blocks[blocks.push({ x0, z0: row, x1: column, z1: row + 1 }) - 1]);
    }
  }
  return blocks;
}
