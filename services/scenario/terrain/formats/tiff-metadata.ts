import type { GeoTIFFImage } from 'geotiff';
import type { HeightFile } from '../height-map.ts';
import { parseGeoKeys } from '../metadata/geo-keys.ts';
import type { GeoTransform, Metadata } from '../metadata/metadata.ts';

const PIXEL_IS_POINT = 2;

/** The tags that place the grid, as the 4 by 4 matrix that one of them is. */
function matrixOf(image: GeoTIFFImage): ArrayLike<number> | undefined {
  const tags = image.getFileDirectory();
  const scale = tags.getValue('ModelPixelScale');
  if (!scale) return tags.getValue('ModelTransformation');
  const [dx, dy, dz = 0] = scale;
  const [column = 0, row = 0, value = 0, x = 0, y = 0, z = 0] = tags.getValue('ModelTiepoint') ?? [];
  return [dx, 0, 0, x - column * dx, 0, -dy, 0, y + row * dy, 0, 0, dz, z - value * dz];
}

function transformOf(matrix: ArrayLike<number>, shift: number): GeoTransform {
  return [0, 4].flatMap((at) => [matrix[at + 3] - shift * (matrix[at] + matrix[at + 1]), matrix[at], matrix[at + 1]]);
}

export async function readTiffMetadata(file: HeightFile, image: GeoTIFFImage): Promise<Metadata> {
  const keys = image.getGeoKeys() ?? {};
  const items = Object.entries((await image.getGDALMetadata(0)) ?? {});
  const band = new Map(items.map(([name, value]) => [name.toLowerCase(), String(value).trim()]));
  const matrix = matrixOf(image);
  const metadata: Metadata = {
    ...parseGeoKeys(file.path, keys),
    transform: matrix && transformOf(matrix, keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0),
    bandUnit: band.get('unittype') || band.get('units') || undefined,
  };
  if (band.has('scale') || band.has('offset')) {
    return { ...metadata, gain: Number(band.get('scale') ?? 1), offset: Number(band.get('offset') ?? 0) };
  }
  const [gain, offset] = [matrix?.[10], matrix?.[11]];
  if (!gain || (gain === 1 && !offset)) return metadata;
  // As in GDAL. Without a vertical system, writers put all sorts of things there.
  if (keys.VerticalCSTypeGeoKey || keys.VerticalUnitsGeoKey) return { ...metadata, gain, offset };
  file.reporter.note(
    `its vertical scale of ${gain} and offset of ${offset} are ignored, as it has no vertical system.`,
  );
  return metadata;
}
