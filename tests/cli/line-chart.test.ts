import { expect, test } from 'vitest';
import { lineChart, type Panel } from '../../services/tools/charts/line-chart.ts';

const chartOf = (...panels: Panel[]) => lineChart({ title: 'Test', panels });
const linesOf = (svg: string) =>
  Array.from(svg.matchAll(/<polyline points="([^"]*)"[^>]* stroke="([^"]*)"/g), ([, points, colour]) => ({
    colour,
    x: points.split(' ').map((point) => Number(point.split(',')[0])),
  }));

test('words stay words', () => {
  const name = '<script>"a" & \u0000</script>';
  const series = [name, 'other'].map((each) => ({ name: each, points: [] }));
  const svg = lineChart({ title: name, subtitle: name, panels: [{ title: name, x: { label: name }, series }] });
  expect(svg).not.toMatch(/<script|"a"|& |\0/);
  expect(svg.split('&#60;script&#62;')).toHaveLength(7);
});

test('a log axis spaces powers evenly, and leaves out what it cannot show', () => {
  const points = [0, 1, 10, 100, Number.NaN].map((x) => [x, 1] as const);
  const [{ x }] = linesOf(chartOf({ x: { log: true }, series: [{ name: 'a', points }] }));
  expect(x).toHaveLength(3);
  expect(x[1] - x[0]).toBeCloseTo(x[2] - x[1], 0);
});

test('a name keeps its colour across panels, and one point or none still draws', () => {
  const series = (name: string) => ({ name, points: [[5, 5] as const] });
  const svg = chartOf({ series: [series('a'), series('b')] }, { series: [series('b')] }, { series: [] });
  const [a, b, again] = linesOf(svg);
  expect(a.colour).not.toBe(b.colour);
  expect(again.colour).toBe(b.colour);
  expect(svg).not.toMatch(/NaN|Infinity/);
});
