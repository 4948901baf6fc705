/** On a phone the panels share one dock: at the bottom when it is upright, and at the right when it lies on its side. */
export type Layout = 'desktop' | 'portrait' | 'landscape';

export function layoutOf(width: number, height: number): Layout {
  if (width > 760 && height > 480) return 'desktop';
  return width > height ? 'landscape' : 'portrait';
}

/** The middle of the map that the dock leaves, as shares of the screen. It is fixed, so the map stays still as panels change. */
export const MAP_CENTRES: Record<Layout, [x: number, y: number]> = {
  desktop: [0.5, 0.5],
  portrait: [0.5, 0.28],
  landscape: [0.28, 0.5],
};
