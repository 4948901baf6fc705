import type { Projection } from './projections.ts';

export interface CoordinateSystem {
  isGeographic: boolean;
  /** The degrees in one unit of a geographic system, or the metres in one of any other. Undefined if it is not known. */
  unit?: number;
  /** Undefined if it is not known. */
  projection?: Projection;
  /** Set where the projection is not needed, because it is made to keep lengths true. */
  isTrueToScale?: boolean;
}

/** As GDAL orders it: x of the first corner, x by column, x by row, y of the first corner, y by column, y by row. */
export type GeoTransform = number[];

/** What a height file, or a file beside it, says about its values. A key that it does not give is absent or undefined. */
export interface Metadata {
  transform?: GeoTransform;
  system?: CoordinateSystem;
  /** The metres in the vertical system's unit: negative if it measures depth, and NaN if it is not known. */
  verticalUnit?: number;
  /** The band's own unit, by name. It outranks the vertical system's. */
  bandUnit?: string;
  /** A value times `gain`, plus `offset`, is a height in that unit. */
  gain?: number;
  offset?: number;
  noData?: number;
}

/** Later ones outrank earlier ones. */
export function mergeMetadata(...sources: Metadata[]): Metadata {
  return Object.fromEntries(sources.flatMap(Object.entries).filter(([, value]) => value !== undefined));
}
