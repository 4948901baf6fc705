import { quote } from '../../input/text-file.ts';
import { type Decoded, type HeightFile, METRES_PER_FOOT, optionName } from '../height-map.ts';
import type { Metadata } from './metadata.ts';
import { metresIn } from './projections.ts';

/** Metres for each unit of a value, and for 0. */
export type VerticalScale = readonly [gain: number, base: number];

const COLOUR_SCALES = { 'terrain-rgb': [0.1, -10_000], terrarium: [1 / 256, -32_768] } as const;

function metresPerUnit(file: HeightFile, { bandUnit, verticalUnit, system }: Metadata): number {
  if (file.scale.heightUnit) return file.scale.heightUnit === 'ft' ? METRES_PER_FOOT : 1;
  const { note } = file.reporter;
  const unit = metresIn(bandUnit) ?? verticalUnit;
  if (unit && unit < 0) note('its vertical system measures depth, but its values are taken as heights.');
  if (unit) return Math.abs(unit);
  const assumption = `so they are taken as metres. If they are feet, give ${optionName(file, 'heightUnit', 'ft')}.`;
  if (bandUnit || unit !== undefined) {
    note(`the unit of its heights${bandUnit ? `, ${quote(bandUnit)},` : ''} is not known, ${assumption}`);
  } else if (system && !system.isGeographic && (system.unit ?? 1) !== 1) {
    note(`its cells are not in metres, and it gives no unit for its heights, ${assumption}`);
  }
  return 1;
}

/** Undefined if neither the file nor the user gives one. */
export function verticalScaleOf(file: HeightFile, { holds, fullScale, metadata }: Decoded): VerticalScale | undefined {
  const { encoding, range, heightUnit } = file.scale;
  if (encoding) return COLOUR_SCALES[encoding];
  if (range && fullScale) return [(range[1] - range[0]) / fullScale, range[0]];
  if (holds !== 'heights' && !heightUnit) return undefined;
  const unit = metresPerUnit(file, metadata);
  return [(metadata.gain ?? 1) * unit, (metadata.offset ?? 0) * unit];
}
