import type { CellSize, Siting } from './height-map.ts';

/** WGS 84. */
const RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_379_990_14;
const RADIANS_PER_DEGREE = Math.PI / 180;

/** To a tenth of a millimetre: the last bits of a sine differ between Node versions, and must not reach a world. */
function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}

/** The ground size of a cell in degrees, at the latitude of the grid's centre. */
export function siteInDegrees([east, south]: CellSize, latitude: number): Siting {
  const sine = Math.sin(latitude * RADIANS_PER_DEGREE);
  const bulge = 1 - ECCENTRICITY_SQUARED * sine * sine;
  const parallel = (RADIUS / Math.sqrt(bulge)) * Math.cos(latitude * RADIANS_PER_DEGREE);
  const meridian = (RADIUS * (1 - ECCENTRICITY_SQUARED)) / (bulge * Math.sqrt(bulge));
  return {
    cell: [rounded(east * RADIANS_PER_DEGREE * parallel), rounded(south * RADIANS_PER_DEGREE * meridian)],
    latitude: rounded(latitude),
    isOnEarth: true,
  };
}

/** A Web Mercator metre is a metre only at the equator: at 60° it is half of one. */
export function siteInWebMercator([east, south]: CellSize, northing: number): Siting {
  const latitude = Math.atan(Math.sinh(northing / RADIUS));
  const degreesPerUnit = 1 / RADIUS / RADIANS_PER_DEGREE;
  const cell: CellSize = [east * degreesPerUnit, south * degreesPerUnit * Math.cos(latitude)];
  return siteInDegrees(cell, latitude / RADIANS_PER_DEGREE);
}

export const WEB_MERCATOR_NAME = /pseudo.mercator|web.mercator|mercator.auxiliary.sphere/i;
