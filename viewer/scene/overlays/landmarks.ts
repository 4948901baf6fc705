import { layoutOf } from '../../layout.ts';
import type { Landmark } from '../../play/landmarks.ts';
import type { Session } from '../../play/session.ts';
import { DARK_COLOR, LANDMARK_COLORS } from '../palette.ts';
import type { Box, OverlayCanvas } from './overlay-canvas.ts';

type Point = [x: number, y: number];

export const BADGE_RADIUS = 13;

/** Further out than this, the band's sight is a dot and the signs would only hide it. */
const LEAST_SIGHT_PIXELS = 25;
const LEAST_RING_PIXELS = 70;

/** Outlines, 16 pixels across. */
const GLYPHS: Record<Landmark['kind'], string> = {
  tracks: 'M-6 6v-4q2-4 4 0v4M2 -1v-4q2-4 4 0v4',
  smoke: 'M-5 7h10M-2 4q-4-3 0-6t0-6M3 4q-3-2 0-5t0-4',
  birds: 'M-8-2q3-4 5 0q2-4 5 0M-2 5q3-4 5 0q2-4 5 0',
  camp: 'M-8 6L2-8M8 6L-2-8M-8 6h16M0 6V1',
  quest: 'M0-7V2M0 6v.5',
  stray: 'M0-7v.5M-5-2H5M0-3V2L-4 7M0 2l4 5',
  hoard: 'M-7-1h14l-2 7h-10zM-4-1q4-10 8 0',
};

export interface DrawnLandmark {
  landmark: Landmark;
  at: Point;
}

export const colorOf = ({ kind, isDangerous }: Landmark): string => LANDMARK_COLORS[isDangerous ? 'danger' : kind];

/** The part of the screen that the panels leave free as a rule. */
function freeArea(): Box {
  const [width, height] = [innerWidth, innerHeight];
  const areas = {
    desktop: [295, 85, width - 320, height - 130],
    portrait: [30, 30, width - 30, height / 2 - 40],
    landscape: [30, 30, width / 2 - 10, height - 45],
  };
  return areas[layoutOf(width, height)] as Box;
}

const isInside = ([x, y]: Point, [left, top, right, bottom]: Box) => x >= left && x <= right && y >= top && y <= bottom;

/** With room for a badge on every side. */
const keptInside = ([x, y]: Point, [left, top, right, bottom]: Box): Point => [
  Math.max(left + LEAST_RING_PIXELS, Math.min(x, right - LEAST_RING_PIXELS)),
  Math.max(top + LEAST_RING_PIXELS, Math.min(y, bottom - LEAST_RING_PIXELS)),
];

/** How far it is from a point in the box to its edge, that way. */
function roomIn([left, top, right, bottom]: Box, [x, y]: Point, [east, south]: Point): number {
  const along = (room: number, share: number) => (share === 0 ? Infinity : room / share);
  return Math.min(along((east > 0 ? right : left) - x, east), along((south > 0 ? bottom : top) - y, south));
}

function drawBadge(canvas: CanvasRenderingContext2D, { landmark, at }: DrawnLandmark, pointsTo: number): void {
  const color = colorOf(landmark);
  canvas.save();
  canvas.translate(...at);
  Object.assign(canvas, { fillStyle: color, strokeStyle: DARK_COLOR, lineWidth: 2 });
  const shape = new Path2D();
  // Open on one side, where it comes to a point.
  shape.arc(0, 0, BADGE_RADIUS, pointsTo + 0.6, pointsTo + 2 * Math.PI - 0.6);
  shape.lineTo(1.7 * BADGE_RADIUS * Math.cos(pointsTo), 1.7 * BADGE_RADIUS * Math.sin(pointsTo));
  shape.closePath();
  canvas.fill(shape);
  canvas.stroke(shape);
  canvas.stroke(new Path2D(GLYPHS[landmark.kind]));
  canvas.restore();
}

/** Signs stand at the edge of the band's sight. Whatever would be off the screen is held at its edge, and points the way. */
export function drawLandmarks(
  overlay: OverlayCanvas,
  { landmarks, band, scene, camera, welcome }: Session,
): DrawnLandmark[] {
  const lead = scene.find.byId(band.lead) ?? band.place;
  if (!lead) return [];
  const [from, area, sightPixels] = [overlay.onScreen(lead), freeArea(), welcome.ranges.sight * camera.scale];
  const isOnScreen = isInside(from, [0, 0, innerWidth, innerHeight]);
  const hub = isOnScreen ? keptInside(from, area) : from;
  const drawn: DrawnLandmark[] = [];
  for (const landmark of landmarks.chosen.sort((a, b) => Number(b.isGoal ?? false) - Number(a.isGoal ?? false))) {
    if (landmark.isSign && sightPixels < LEAST_SIGHT_PIXELS) continue;
    const to = overlay.onScreen(landmark);
    const [angle, whole] = [Math.atan2(to[1] - from[1], to[0] - from[0]), Math.hypot(to[0] - from[0], to[1] - from[1])];
    const way: Point = [Math.cos(angle), Math.sin(angle)];
    const pointAt = (pixels: number): Point => [hub[0] + way[0] * pixels, hub[1] + way[1] * pixels];
    const isPointer = landmark.isSign || (isOnScreen && !isInside(to, area));
    const wanted = Math.max(LEAST_RING_PIXELS, landmark.isSign ? Math.min(sightPixels, whole) : whole);
    let pixels = isOnScreen ? Math.min(wanted, roomIn(area, hub, way)) : wanted;
    const isTaken = ([x, y]: Point) => drawn.some(({ at }) => Math.hypot(at[0] - x, at[1] - y) < 3 * BADGE_RADIUS);
    while (isPointer && pixels > 0 && isTaken(pointAt(pixels))) pixels -= BADGE_RADIUS;
    if (isPointer && pixels < 3 * BADGE_RADIUS) continue;
    // One at its own place stands above it as a pin does, and so hides nobody there.
    const one: DrawnLandmark = { landmark, at: isPointer ? pointAt(pixels) : [to[0], to[1] - 2 * BADGE_RADIUS] };
    drawn.push(one);
    drawBadge(overlay.canvas, one, isPointer ? angle : Math.PI / 2);
    if (landmark.isGoal) overlay.circle(overlay.inWorld(one.at), BADGE_RADIUS + 4, colorOf(landmark));
  }
  const bodyOf = ({ at }: DrawnLandmark) => ({ ...overlay.inWorld(at), radius: BADGE_RADIUS / 2 + 1 });
  overlay.avoid(drawn.map(bodyOf));
  for (const one of drawn) {
    const { title, distance } = one.landmark;
    const isThere = !one.landmark.isSign && isInside(overlay.onScreen(one.landmark), area);
    overlay.labelBeside(isThere ? title : `${title} · ${distance}`, [bodyOf(one)], colorOf(one.landmark), [
      area[0] - 30,
      area[2] + 30,
    ]);
  }
  return drawn;
}
