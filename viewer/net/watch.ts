import type { Rect } from '../../proto/messages.ts';

export interface Watch {
  rect: Rect;
  detail: 'creatures' | 'density';
}

/** The two differ, so that a camera resting near the boundary does not flip between pictures. */
const DENSITY_FROM_FEET_PER_PIXEL = 32;
const CREATURES_FROM_FEET_PER_PIXEL = 26;
/** Creatures this far off screen, as a share of it, are already there when the camera moves. */
const MARGIN = 0.2;
const NEARBY_FEET = 400;

/** A hidden tab looks well outside the world, and so is sent next to nothing. */
export const NOWHERE: Watch = { rect: [-9000, -9000, -8000, -8000], detail: 'creatures' };

function covers(outer: Rect, inner: Rect): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

function widen([x0, z0, x1, z1]: Rect, share: number): Rect {
  const east = (x1 - x0) * share;
  const south = (z1 - z0) * share;
  return [x0 - east, z0 - south, x1 + east, z1 + south];
}

/** Close up, a chase outruns the view, and what happens just off screen still matters. */
export function withMargin([x0, z0, x1, z1]: Rect): Rect {
  return [x0 - NEARBY_FEET, z0 - NEARBY_FEET, x1 + NEARBY_FEET, z1 + NEARBY_FEET];
}

/** What to ask the server for. Returns `current` itself while that still serves. */
export function watchFor(view: Rect, feetPerPixel: number, current: Watch | undefined): Watch {
  const boundary = current?.detail === 'density' ? CREATURES_FROM_FEET_PER_PIXEL : DENSITY_FROM_FEET_PER_PIXEL;
  const detail = feetPerPixel > boundary ? 'density' : 'creatures';
  const serves =
    current?.detail === detail &&
    covers(current.rect, widen(view, MARGIN / 4)) &&
    covers(widen(view, 3 * MARGIN), current.rect);
  return serves ? current : { rect: widen(view, MARGIN), detail };
}
