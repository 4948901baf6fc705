import type { Pointer } from '../../input/pointer.ts';
import type { Landmark } from '../../play/landmarks.ts';
import type { Session } from '../../play/session.ts';
import { doing } from '../../play/words.ts';
import type { Drawn } from '../creatures/finder.ts';
import { FIGURES_FROM_SCALE } from '../creatures/looks.ts';
import { BAND_COLOR, cssColor, LEAD_COLOR, LIGHT_COLOR, REJECTED_COLOR, TARGET_COLOR } from '../palette.ts';
import { Captions } from './captions.ts';
import { FogLayer } from './fog-layer.ts';
import { BADGE_RADIUS, type DrawnLandmark, drawLandmarks } from './landmarks.ts';
import { OverlayCanvas } from './overlay-canvas.ts';
import { drawShards } from './shards.ts';
import { drawSquares } from './squares.ts';

const [BAND, HELD, TARGET, REJECTED] = [BAND_COLOR, LEAD_COLOR, TARGET_COLOR, REJECTED_COLOR].map(cssColor);
const NAMES_FROM_SCALE = 3;

const outlineOf = ({ radius }: Drawn) => 2 * radius + 4;

function drawOrders(overlay: OverlayCanvas, { band, sender, scene, camera, welcome }: Session): void {
  const lead = scene.find.byId(band.lead);
  const range = welcome.ranges.party;
  if (lead && range * camera.scale > 40) {
    overlay.canvas.globalAlpha = 0.8;
    overlay.circle(lead, range * camera.scale, BAND, [2, 9]);
    overlay.labelBeside(`Orders carry ${Math.round(range)} ft`, [{ x: lead.x, z: lead.z + range, radius: 0 }], BAND);
    overlay.canvas.globalAlpha = 1;
  }
  for (const { creature, designated, orders } of band.members) {
    const me = scene.find.byId(creature);
    const marked = scene.find.byId(designated);
    if (marked) overlay.reticle(marked, outlineOf(marked), TARGET);
    for (const { at, target, status, do: verb } of orders) {
      const goal = at ? { x: at[0], z: at[1] } : scene.find.byId(target);
      if (!goal || status === 'done') continue;
      const color = status === 'waiting-for-signal' ? HELD : verb.endsWith('attack') ? TARGET : BAND;
      if (me) overlay.line([me, goal], color, [1, 6]);
      if (at) overlay.flag(goal, color);
    }
  }
  for (const flag of sender.flags) overlay.flag(flag, flag.rejected ? REJECTED : LIGHT_COLOR);
  for (const { creature, sneak } of camera.scale < FIGURES_FROM_SCALE ? [] : band.members) {
    const me = scene.find.byId(creature);
    if (!me) continue;
    if (band.selected.has(creature)) overlay.brackets(me, outlineOf(me), BAND);
    if (sneak === 'exposed') overlay.label('Seen!', me, -outlineOf(me) - 10, '#ffb199');
    if (camera.scale >= NAMES_FROM_SCALE) overlay.labelBeside(band.nameOf(creature), [me], BAND);
  }
}

function drawInspected(overlay: OverlayCanvas, { inspection, scene, band }: Session): void {
  const me = scene.find.byId(inspection.id);
  if (!me) return;
  const why = inspection.report?.why;
  const route = (why?.route ?? []).map(([x, z]) => ({ x, z }));
  if (route.length > 0) overlay.line([me, ...route], LIGHT_COLOR, [6, 5]);
  for (const point of route) overlay.circle(point, 2.5, LIGHT_COLOR);
  const target = scene.find.byId(inspection.report?.words.subject?.id ?? why?.quarry);
  if (target) {
    overlay.line([me, target], TARGET);
    overlay.reticle(target, outlineOf(target), TARGET);
  }
  if (!band.selected.has(me.id)) overlay.brackets(me, outlineOf(me), LIGHT_COLOR);
}

function drawPointer(overlay: OverlayCanvas, session: Session, { box, hovered }: Pointer): void {
  if (box) {
    const [x0, z0, x1, z1] = box;
    overlay.line(
      [
        { x: x0, z: z0 },
        { x: x1, z: z0 },
        { x: x1, z: z1 },
        { x: x0, z: z1 },
        { x: x0, z: z0 },
      ],
      BAND,
    );
  }
  const one = session.scene.find.byId(hovered);
  if (one) {
    const parts = [
      session.nameOf(one.id),
      one.alive && doing(session.welcome, one.action),
      session.odds.of(one.id)?.title,
    ];
    overlay.label(parts.filter(Boolean).join(' · '), one, -outlineOf(one) - 14);
  }
  if (session.menu.step === 'map') overlay.reticle(session.camera.aim, 7, LIGHT_COLOR);
}

/** Everything that is drawn over the picture to explain it. */
export class Overlays {
  readonly captions = new Captions();
  /** Those of the last frame. */
  labels: OverlayCanvas['labels'] = [];
  landmarks: DrawnLandmark[] = [];
  readonly fogLayer = new FogLayer();
  private readonly element = document.createElement('canvas');
  private readonly canvas = this.element.getContext('2d') as CanvasRenderingContext2D;

  constructor(
    parent: HTMLElement,
    private readonly resolution: number,
  ) {
    this.element.className = 'over';
    parent.append(this.element);
  }

  /** `slack` is how many pixels a press may miss it by. */
  landmarkAt(x: number, y: number, slack: number): Landmark | undefined {
    const apart = ({ at }: DrawnLandmark) => Math.hypot(at[0] - x, at[1] - y);
    return this.landmarks.filter((one) => apart(one) <= BADGE_RADIUS + slack).sort((a, b) => apart(a) - apart(b))[0]
      ?.landmark;
  }

  draw(session: Session, pointer: Pointer, now: number): void {
    const { element, canvas, resolution } = this;
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * resolution));
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    canvas.setTransform(resolution, 0, 0, resolution, 0, 0);
    canvas.clearRect(0, 0, innerWidth, innerHeight);
    this.fogLayer.draw(session);
    const overlay = new OverlayCanvas(canvas, session.camera);
    const { load, showsSquares } = session.stats;
    if (load && showsSquares) {
      drawSquares(overlay, load, session.camera);
      drawShards(overlay, load, session.camera);
    }
    this.captions.prepare(overlay, session, now);
    drawPointer(overlay, session, pointer);
    drawOrders(overlay, session);
    drawInspected(overlay, session);
    this.landmarks = drawLandmarks(overlay, session);
    this.captions.draw(overlay);
    this.labels = overlay.labels;
  }
}
