/** Finds the size of a grid's middle cell on the ground. */

import { type CellSize, type HeightFile, type Location, optionName, type Raster, refuse } from '../height-map.ts';
import type { CoordinateSystem, GeoTransform, Metadata } from './metadata.ts';

type Ellipsoid = { a: number; b: number };
/** Longitude and latitude, in radians. */
type Angles = { x: number; y: number };

const WGS_84: Ellipsoid = { a: 6_378_137, b: 6_356_752.314_245 };
const RADIANS_PER_DEGREE = Math.PI / 180;
/** Long enough to hide a projection's rounding, and short enough to be straight. */
const PROBE_METRES = 100;
/** A projection that is this close to true, as UTM and national grids are, is taken at its stated size. */
const TRUE_TO_SCALE = 0.005;
/** A projected grid's corner is farther than this from the origin. One that is not was probably made up. */
const MIN_PROJECTED_DISTANCE = 10_000;

/** To a tenth of a millimetre: the last bits of a sine differ between Node versions, and must not reach a world. */
const rounded = (value: number) => Math.round(value * 10_000) / 10_000;
const lengthOf = (vector: number[]) => Math.sqrt(vector.reduce((sum, part) => sum + part * part, 0));

function pointOn({ a, b }: Ellipsoid, { x, y }: Angles): number[] {
  const scale = 1 / lengthOf([a * Math.cos(y), b * Math.sin(y)]);
  const fromAxis = a * a * scale * Math.cos(y);
  return [fromAxis * Math.cos(x), fromAxis * Math.sin(x), b * b * scale * Math.sin(y)];
}

function statedCell([, xByColumn, xByRow, , yByColumn, yByRow]: GeoTransform, unit: number): CellSize {
  return [lengthOf([xByColumn, yByColumn]) * unit, lengthOf([xByRow, yByRow]) * unit];
}

/** Undefined if the projection is not known, or the grid lies outside it. */
function measure(grid: Raster, transform: GeoTransform, system: CoordinateSystem): Required<Location> | undefined {
  const { isGeographic, projection, unit = 1 } = system;
  const isOnEarth = !projection || Math.abs(projection.a / WGS_84.a - 1) < 0.01;
  const body = isOnEarth ? WGS_84 : projection;
  const anglesAt = (column: number, row: number): Angles => {
    const [x, y] = [0, 3].map((at) => {
      const [corner, byColumn, byRow] = transform.slice(at);
      return (corner + (grid.columns / 2 + column) * byColumn + (grid.rows / 2 + row) * byRow) * unit;
    });
    if (isGeographic) return { x: x * RADIANS_PER_DEGREE, y: y * RADIANS_PER_DEGREE };
    return projection?.inverse({ x, y }) ?? { x: Number.NaN, y: Number.NaN };
  };
  const cell = statedCell(transform, unit * (isGeographic ? body.a * RADIANS_PER_DEGREE : 1)).map((side, axis) => {
    const cells = PROBE_METRES / side;
    const [from, to] = [-cells / 2, cells / 2].map((step) =>
      pointOn(body, axis ? anglesAt(0, step) : anglesAt(step, 0)),
    );
    return rounded(lengthOf(from.map((part, index) => part - to[index])) / cells);
  }) as CellSize;
  const latitude = rounded(anglesAt(0, 0).y / RADIANS_PER_DEGREE);
  return Math.abs(latitude) <= 90 && cell.every((side) => side > 0) ? { cell, latitude, isOnEarth } : undefined;
}

/** Whether the grid fits on the globe, in cells too small to be metres. At 0, 0 they must be smaller still. */
function looksLikeDegrees({ columns, rows }: Raster, [west, dx, , top, , dy]: GeoTransform): boolean {
  const edges = [top, top + rows * dy].map(Math.abs);
  const side = Math.max(Math.abs(dx), Math.abs(dy));
  const isAtOrigin = Math.abs(west) < side && Math.min(...edges) < side;
  return west >= -181 && west + columns * dx <= 361 && Math.max(...edges) <= 91 && side < (isAtOrigin ? 0.01 : 0.25);
}

export function locate(file: HeightFile, grid: Raster, { transform, system }: Metadata): Location {
  if (!transform || !statedCell(transform, 1).every((side) => side > 0 && Number.isFinite(side))) return {};
  const assume = (what: string) => {
    if (!file.scale.cell) file.reporter.note(`${what}. If that is wrong, give ${optionName(file, 'cell')}.`);
  };
  if (system?.unit === undefined) {
    const isGeographic = system?.isGeographic ?? looksLikeDegrees(grid, transform);
    assume(`gives no known unit for its coordinates, so they are taken as ${isGeographic ? 'degrees' : 'metres'}`);
    if (isGeographic) return locate(file, grid, { transform, system: { ...system, isGeographic, unit: 1 } });
    const isFar = Math.abs(transform[0]) + Math.abs(transform[3] + grid.rows * transform[5]) > MIN_PROJECTED_DISTANCE;
    return { cell: statedCell(transform, 1), isOnEarth: isFar || system !== undefined };
  }
  const cell = statedCell(transform, system.unit);
  if (system.isTrueToScale) return { cell, isOnEarth: true };
  const measured = measure(grid, transform, system);
  if (system.isGeographic) {
    if (measured || file.scale.cell) return measured ?? {};
    refuse(file, `says that it is in degrees, but lies beyond a pole. Give ${optionName(file, 'cell', '30m')}.`);
  }
  if (measured?.cell.some((side, axis) => Math.abs(side - cell[axis]) > TRUE_TO_SCALE * side + 1e-4)) return measured;
  if (!measured)
    assume('its projection is not known or does not reach it, so its cells are taken at their stated size');
  return { cell, isOnEarth: measured?.isOnEarth ?? true };
}
