const FEET_PER_MILE = 5280;
const LONGEST_PIXELS = 140;

/** The longest round length that fits, in feet or miles. */
export function scaleBarFor(pixelsPerFoot: number): { pixels: number; label: string } {
  const mostFeet = LONGEST_PIXELS / pixelsPerFoot;
  const [unit, unitFeet] = mostFeet >= FEET_PER_MILE ? ['mi', FEET_PER_MILE] : ['ft', 1];
  const most = mostFeet / unitFeet;
  const decade = 10 ** Math.floor(Math.log10(most));
  const length = decade * ([5, 2].find((step) => step * decade <= most) ?? 1);
  return { pixels: Math.round(length * unitFeet * pixelsPerFoot), label: `${length.toLocaleString('en')} ${unit}` };
}
