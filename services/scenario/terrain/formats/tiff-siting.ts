import type { GeoTIFFImage } from 'geotiff';
import { siteInDegrees, siteInWebMercator, WEB_MERCATOR_NAME } from '../earth.ts';
import { type CellSize, type HeightFile, METRES_PER_FOOT, refuse, type Siting, spell } from '../height-map.ts';

const SURVEY_FOOT = 1200 / 3937;
/** These are EPSG codes. */
const METRES_IN_UNIT: Record<number, number> = { 9001: 1, 9002: METRES_PER_FOOT, 9003: SURVEY_FOOT, 9036: 1000 };
const DEGREES_IN_UNIT: Record<number, number> = { 9101: 180 / Math.PI, 9103: 1 / 60, 9104: 1 / 3600, 9105: 0.9 };
const WEB_MERCATOR = [3857, 3785];
const GEOGRAPHIC_MODEL = 2;
const PIXEL_IS_POINT = 2;

export interface TiffSiting extends Siting {
  /** The first row is the southern one. */
  isSouthUp: boolean;
  isEastFirst: boolean;
  /** Of the heights, if the file says. */
  metresPerUnit?: number;
}

/** From a band's unit, or the name of a coordinate system, which is all that GeoTIFF 1.1 gives. */
function metresInNamedUnit(name = ''): number | undefined {
  if (/ftUS|us.?survey.?f|foot.us|us-ft/i.test(name)) return SURVEY_FOOT;
  if (/\b(ft|foot|feet)\b/i.test(name)) return METRES_PER_FOOT;
  if (/^(cm|centimet(re|er)s?)$/i.test(name)) return 0.01;
  return /^(m|met(re|er)s?)$/i.test(name) ? 1 : undefined;
}

/** The map's step for a column and for a row, and the northing of a row. */
function transformOf(image: GeoTIFFImage) {
  const tags = image.getFileDirectory();
  const scale = tags.getValue('ModelPixelScale');
  const matrix = tags.getValue('ModelTransformation');
  if (scale) {
    const [, tieRow = 0, , , tieNorthing = 0] = tags.getValue('ModelTiepoint') ?? [];
    return { column: [scale[0], 0], row: [0, -scale[1]], top: tieNorthing + tieRow * scale[1] };
  }
  return matrix && { column: [matrix[0], matrix[4]], row: [matrix[1], matrix[5]], top: matrix[7] };
}

export function siteTiff(file: HeightFile, image: GeoTIFFImage, bandUnit: string | undefined): TiffSiting {
  const keys = image.getGeoKeys() ?? {};
  const [mapName, heightName] = String(keys.GTCitationGeoKey ?? keys.PCSCitationGeoKey ?? '').split(' + ');
  const metresPerUnit =
    METRES_IN_UNIT[keys.VerticalUnitsGeoKey] ??
    metresInNamedUnit(bandUnit) ??
    metresInNamedUnit(heightName ?? keys.VerticalCitationGeoKey);
  const transform = transformOf(image);
  if (!transform) return { isSouthUp: false, isEastFirst: false, metresPerUnit };

  const { column, row, top } = transform;
  const facing = { isSouthUp: row[1] > 0, isEastFirst: column[0] < 0, metresPerUnit };
  const cell = [column, row].map(([x, y]) => Math.sqrt(x * x + y * y)) as CellSize;
  if (!cell.every((side) => side > 0 && Number.isFinite(side))) return facing;
  if (column[1] !== 0 || row[0] !== 0) file.reporter.note('is a rotated grid, so the top of the world is not north.');
  const middle = top + (row[1] * (image.getHeight() - (keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 1 : 0))) / 2;
  const inUnit = (unit: number): CellSize => [cell[0] * unit, cell[1] * unit];

  const isProjected = keys.ProjectedCSTypeGeoKey !== undefined || keys.ProjLinearUnitsGeoKey !== undefined;
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC_MODEL || (keys.GeographicTypeGeoKey && !isProjected)) {
    const degrees = DEGREES_IN_UNIT[keys.GeogAngularUnitsGeoKey] ?? 1;
    if (Math.abs(middle * degrees) < 90) return { ...facing, ...siteInDegrees(inUnit(degrees), middle * degrees) };
    if (file.scale.cell) return facing;
    refuse(file, `says that it is in degrees, but lies at latitude ${middle}. Give ${spell(file, 'cell', '30m')}.`);
  }
  if (WEB_MERCATOR.includes(keys.ProjectedCSTypeGeoKey) || WEB_MERCATOR_NAME.test(mapName)) {
    return { ...facing, ...siteInWebMercator(cell, middle) };
  }
  const unit =
    METRES_IN_UNIT[keys.ProjLinearUnitsGeoKey] ?? keys.ProjLinearUnitSizeGeoKey ?? metresInNamedUnit(mapName);
  // With no coordinate system, so small a cell is more likely degrees than metres.
  if (!isProjected && cell[0] < 0.01) return facing;
  if ((unit ?? 1) < 1 && metresPerUnit === undefined && !file.scale.heightUnit) {
    const fix = `If they are feet too, give ${spell(file, 'heightUnit', 'ft')}.`;
    file.reporter.note(
      `its cells are in feet, but it gives no unit for its heights, so they are taken as metres. ${fix}`,
    );
  }
  return { ...facing, cell: inUnit(unit ?? 1), isOnEarth: isProjected };
}
