import { toProj4 } from 'geotiff-geokeys-to-proj4';
import { type CoordinateSystem, type Metadata, mergeMetadata } from './metadata.ts';
import { parseCoordinateSystem } from './prj.ts';
import { loadProjection, metresIn } from './projections.ts';

/** By name. Citations are text, and the rest are numbers. */
type Keys = Partial<Record<string, number>>;

const USER_DEFINED = 32_767;
const PROJECTED_MODEL = 1;
const GEOGRAPHIC_MODEL = 2;
const POLAR_STEREOGRAPHIC = 15;

const isCode = (value?: number) => value !== undefined && value > 0 && value !== USER_DEFINED;

/** An explicit unit outranks the system's own, because surveys in feet often name a system that is in metres. */
function verticalUnitOf({ VerticalUnitsGeoKey, VerticalCSTypeGeoKey, ...keys }: Keys): number | undefined {
  for (const key of [{ VerticalUnitsGeoKey }, { VerticalCSTypeGeoKey }]) {
    if (!isCode(Object.values(key)[0])) continue;
    const { conversionParameters, errors } = toProj4(key);
    if (Object.keys(errors).length === 0) return conversionParameters.z;
  }
  const name = keys.VerticalCitationGeoKey ?? String(keys.GTCitationGeoKey).split(' + ')[1] ?? '';
  return metresIn(String(name)) ?? (VerticalUnitsGeoKey ? Number.NaN : undefined);
}

function projectedSystemOf(keys: Keys): CoordinateSystem {
  // Given both codes, the library would take the geographic one.
  const own = isCode(keys.ProjectedCSTypeGeoKey) ? { ...keys, GeographicTypeGeoKey: undefined } : keys;
  const { proj4, isGCS } = toProj4(own);
  // It also takes a polar projection's latitude of true scale for its centre.
  const latitude = keys.ProjCoordTransGeoKey === POLAR_STEREOGRAPHIC && keys.ProjNatOriginLatGeoKey;
  const pole = latitude ? ` +lat_0=${90 * Math.sign(latitude)} +lat_ts=${latitude}` : '';
  // And it can leave +lat_ts without a value, which proj4 would read as 1.
  const projection = isGCS ? undefined : loadProjection(proj4.replace('+lat_ts ', '') + pole);
  if (keys.ProjLinearUnitsGeoKey === USER_DEFINED) {
    return { isGeographic: false, unit: keys.ProjLinearUnitSizeGeoKey, projection };
  }
  const stated = verticalUnitOf({ VerticalUnitsGeoKey: keys.ProjLinearUnitsGeoKey });
  const implied = isGCS ? metresIn(String(keys.GTCitationGeoKey)) : Number(/to_meter=(\S+)/.exec(proj4)?.[1] ?? 1);
  return { isGeographic: false, unit: stated || implied, projection };
}

function systemOf(keys: Keys): CoordinateSystem | undefined {
  const model = keys.GTModelTypeGeoKey;
  const isProjected = model === PROJECTED_MODEL || (keys.ProjectedCSTypeGeoKey ?? keys.ProjLinearUnitsGeoKey);
  if (model !== GEOGRAPHIC_MODEL && isProjected) return projectedSystemOf(keys);
  if (model !== GEOGRAPHIC_MODEL && !keys.GeographicTypeGeoKey) return undefined;
  const { proj4, conversionParameters } = toProj4(keys);
  return { isGeographic: true, unit: conversionParameters.x, projection: loadProjection(proj4) };
}

/** What a GeoTIFF's keys say. A system that they cannot express is in a citation, as well-known text. */
export function parseGeoKeys(path: string, keys: Keys): Metadata {
  const text = /ESRI PE String = (.*\])/s.exec(`${keys.PCSCitationGeoKey}\n${keys.GTCitationGeoKey}`)?.[1];
  const cited = text && !isCode(keys.ProjectedCSTypeGeoKey) ? parseCoordinateSystem(path, text) : {};
  return mergeMetadata({ system: systemOf(keys) }, cited, { verticalUnit: verticalUnitOf(keys) });
}
