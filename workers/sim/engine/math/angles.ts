/**
 * Headings are integers, 65,536 to the turn, clockwise from north (-z). The engine's own trigonometry differs between
 * versions, so everything here is made of operations that IEEE 754 fixes exactly.
 */
export const TURN = 65_536;
export const HALF_TURN = TURN / 2;
export const QUARTER_TURN = TURN / 4;

const SINE_STEPS = 4096;
const SINE_SHIFT = 4;
const SINE_ONE = 16_384;

function taylorSine(radians: number): number {
  let term = radians;
  let sum = radians;
  for (let power = 3; power < 40; power += 2) {
    term *= (-radians * radians) / (power * (power - 1));
    sum += term;
  }
  return sum;
}

const SINES = Int16Array.from({ length: SINE_STEPS }, (_, step) =>
  Math.round(taylorSine((2 * Math.PI * step) / SINE_STEPS) * SINE_ONE),
);

/** How far east a move of `length` along `heading` goes. */
export function eastOf(heading: number, length: number): number {
  return Math.floor((SINES[((heading + 8) >> SINE_SHIFT) & (SINE_STEPS - 1)] * length + SINE_ONE / 2) / SINE_ONE) | 0;
}

/** How far south a move of `length` along `heading` goes. */
export function southOf(heading: number, length: number): number {
  return eastOf(heading - QUARTER_TURN, length);
}

/** The heading that points along (dx, dz), to within 0.02 degrees. North when both are zero. */
export function headingOf(dx: number, dz: number): number {
  const across = Math.abs(dx);
  const along = Math.abs(dz);
  if (across + along === 0) return 0;
  const t = Math.min(across, along) / Math.max(across, along);
  // A least-squares fit of the arctangent on 0..1, exact at both ends, scaled to an eighth of a turn.
  const octant = (t * (8192 + (1 - t) * (2220 + t * (2479 + t * (-2276 + t * 546)))) + 0.5) | 0;
  const fromAxis = across > along ? QUARTER_TURN - octant : octant;
  const fromNorth = dz > 0 ? HALF_TURN - fromAxis : fromAxis;
  return (dx < 0 ? TURN - fromNorth : fromNorth) & (TURN - 1);
}

/** The short way round from one heading to another: positive is clockwise. */
export function turnBetween(from: number, to: number): number {
  return ((to - from) << 16) >> 16;
}

export function angleBetween(a: number, b: number): number {
  return Math.abs(turnBetween(a, b));
}

export function fromDegrees(degrees: number): number {
  return Math.round((degrees * TURN) / 360);
}

export function toDegrees(heading: number): number {
  return (heading * 360) / TURN;
}
