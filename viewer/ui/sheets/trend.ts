/** A sparkline's points, in a box of 100 by 20. Samples are not evenly spaced in time, so each is placed by its tick. */
export function trendPoints(ticks: number[], counts: number[]): [x: number, y: number][] {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  // A wobble of a few in a thousand must not look like a crash.
  const span = Math.max(most - least, most / 10, 1);
  const duration = ticks[ticks.length - 1] - ticks[0] || 1;
  return counts.map((count, place) => [
    (100 * (ticks[place] - ticks[0])) / duration,
    10 - (16 * (count - (least + most) / 2)) / span,
  ]);
}
