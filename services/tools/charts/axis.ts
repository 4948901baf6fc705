import { scaleLinear, scaleLog } from 'd3-scale';

export interface Axis {
  label?: string;
  /** Values of zero or less are left out on a log axis. */
  log?: boolean;
  /** Values that the axis must reach, beside the data's. A linear y axis reaches 0 unless this is given. */
  include?: number[];
  /** Where to put the ticks, instead of at round numbers. */
  ticks?: number[];
  format?: (value: number) => string;
}

export interface Scale {
  toPixel(value: number): number;
  ticks: { at: number; label: string }[];
}

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });
const TICK_COUNT = 5;

export const fitsAxis = (axis: Axis, value: number): boolean => Number.isFinite(value) && (!axis.log || value > 0);

function extent(axis: Axis, values: number[]): [number, number] {
  const all = [...values, ...(axis.include ?? []), ...(axis.ticks ?? [])].filter((value) => fitsAxis(axis, value));
  if (all.length === 0) return axis.log ? [1, 10] : [0, 1];
  const low = all.reduce((a, b) => Math.min(a, b));
  const high = all.reduce((a, b) => Math.max(a, b));
  if (low < high) return [low, high];
  return axis.log ? [low / 2, high * 2] : [low, high + Math.max(1, Math.abs(high))];
}

/** Powers of ten, with twos and fives between them where there is room. */
function logTicks(candidates: number[]): number[] {
  const leading = (digits: string) => candidates.filter((value) => digits.includes(value.toExponential()[0]));
  return leading('125').length <= 2 * TICK_COUNT - 2 ? leading('125') : leading('1');
}

/** Maps `values` to the pixels of `range`. */
export function createScale(axis: Axis, values: number[], range: [number, number]): Scale {
  const scale = (axis.log ? scaleLog() : scaleLinear()).domain(extent(axis, values)).range(range);
  if (!axis.ticks) scale.nice(TICK_COUNT);
  const ticks = axis.ticks ?? (axis.log ? logTicks(scale.ticks()) : scale.ticks(TICK_COUNT));
  const format = axis.format ?? compact.format;
  return {
    toPixel: scale,
    ticks: ticks.filter((value) => fitsAxis(axis, value)).map((value) => ({ at: scale(value), label: format(value) })),
  };
}
