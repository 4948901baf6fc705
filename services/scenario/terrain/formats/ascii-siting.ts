import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { readBytes } from '../../text-file.ts';
import { siteInDegrees, siteInWebMercator, WEB_MERCATOR_NAME } from '../earth.ts';
import { type CellSize, type HeightFile, refuse, type Siting, spell } from '../height-map.ts';

/** By key, in lower case. */
export type AsciiHeader = Partial<Record<string, number>>;

const MAX_PROJECTION_BYTES = 64 * 1024;
/** A projected grid's corner is farther than this from the origin. One that is not was probably made up. */
const MIN_PROJECTED_DISTANCE = 10_000;

/** The well-known text of the .prj file beside a grid, if there is one. */
async function projectionBeside(path: string): Promise<string> {
  const stem = path.slice(0, path.length - extname(path).length);
  const found = [`${stem}.prj`, `${stem}.PRJ`].find((candidate) => existsSync(candidate));
  return found ? (await readBytes(found, MAX_PROJECTION_BYTES)).toString() : '';
}

/** Whether the grid fits on the globe, in cells too small to be metres. At 0, 0 they must be smaller still. */
function looksLikeDegrees(west: number, south: number, cell: CellSize, columns: number, rows: number): boolean {
  const fitsEast = west >= -181 && west + columns * cell[0] <= 361;
  const fitsNorth = south >= -91 && south + rows * cell[1] <= 91;
  return fitsEast && fitsNorth && Math.max(...cell) < (west === 0 && south === 0 ? 0.01 : 0.25);
}

export async function siteAsciiGrid(
  file: HeightFile,
  header: AsciiHeader,
  columns: number,
  rows: number,
): Promise<Siting> {
  const [dx, dy] = [header.dx ?? header.cellsize, header.dy ?? header.cellsize];
  if (dx === undefined || dy === undefined) return {};
  if (!(dx > 0 && dy > 0)) refuse(file, `its header gives a cell size of ${Math.min(dx, dy)}. It must be above 0.`);
  const west = header.xllcorner ?? header.xllcenter ?? 0;
  const south = header.yllcorner ?? header.yllcenter ?? 0;
  const middle = south + (dy * (header.yllcenter === undefined ? rows : rows - 1)) / 2;

  const projection = await projectionBeside(file.path);
  if (/PROJCS\[/i.test(projection)) {
    if (WEB_MERCATOR_NAME.test(projection)) return siteInWebMercator([dx, dy], middle);
    // The earlier units are those of the angles, and any after VERTCS are those of the heights.
    const units = [...projection.split(/VERT_?CS/i)[0].matchAll(/UNIT\["[^"]*",\s*([\d.]+)/gi)];
    const metres = Number(units.at(-1)?.[1] ?? 1);
    return { cell: [dx * metres, dy * metres], isOnEarth: true };
  }
  if (/GEOGCS\[/i.test(projection)) return siteInDegrees([dx, dy], middle);
  if (looksLikeDegrees(west, south, [dx, dy], columns, rows)) {
    const note = `its coordinates are taken as degrees. If they are not, give ${spell(file, 'cell')}.`;
    if (!file.scale.cell) file.reporter.note(note);
    return siteInDegrees([dx, dy], middle);
  }
  return { cell: [dx, dy], isOnEarth: Math.abs(west) + Math.abs(south) > MIN_PROJECTED_DISTANCE };
}
