import { expect, test } from 'vitest';
import { watchFor } from '../../viewer/net/watch.ts';
import { scaleBarFor } from '../../viewer/ui/scale-bar.ts';

test('a small pan asks for nothing new, and a longer pan or a deep zoom does', () => {
  const watch = watchFor([0, 0, 1000, 1000], 1, undefined);
  expect(watchFor([50, 0, 1050, 1000], 1, watch)).toBe(watch);
  expect(watchFor([300, 0, 1300, 1000], 1, watch).rect[2]).toBeGreaterThan(1300);
  expect(watchFor([450, 450, 550, 550], 0.1, watch).rect).toEqual([430, 430, 570, 570]);
});

test('near the boundary, the picture stays what it was', () => {
  const view = [0, 0, 30_000, 30_000] as [number, number, number, number];
  expect(watchFor(view, 30, watchFor(view, 10, undefined)).detail).toBe('creatures');
  expect(watchFor(view, 30, watchFor(view, 50, undefined)).detail).toBe('density');
});

test('the scale bar is a round length, in miles once one fits', () => {
  expect(scaleBarFor(2)).toEqual({ pixels: 100, label: '50 ft' });
  expect(scaleBarFor(1 / 20)).toEqual({ pixels: 100, label: '2,000 ft' });
  expect(scaleBarFor(1 / 300)).toEqual({ pixels: 88, label: '5 mi' });
});
