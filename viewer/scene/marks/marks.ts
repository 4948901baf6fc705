import type { Pointer } from '../../input/pointer.ts';
import type { Visit } from '../../play/visit.ts';
import { doing } from '../../play/words.ts';
import type { Drawn } from '../creatures/finder.ts';
import { FIGURES_FROM_SCALE } from '../creatures/looks.ts';
import { BAND_COLOR, cssColor, LEAD_COLOR, PARCHMENT, REJECTED_COLOR, TARGET_COLOR } from '../palette.ts';
import { Captions } from './captions.ts';
import { Quill } from './quill.ts';
import { drawSquares } from './squares.ts';
import { Veil } from './veil.ts';

const [BAND, HELD, TARGET, REJECTED] = [BAND_COLOR, LEAD_COLOR, TARGET_COLOR, REJECTED_COLOR].map(cssColor);
const NAMES_FROM_SCALE = 3;

const outlineOf = ({ radius }: Drawn) => 2 * radius + 4;

function drawOrders(quill: Quill, { band, commander, scene, camera, welcome }: Visit): void {
  const lead = scene.find.byId(band.lead);
  const range = welcome.ranges.party;
  if (lead && range * camera.scale > 40) {
    quill.canvas.globalAlpha = 0.8;
    quill.circle(lead, range * camera.scale, BAND, [2, 9]);
    quill.label(`Orders carry ${Math.round(range)} ft`, { x: lead.x, z: lead.z + range }, 0, BAND);
    quill.canvas.globalAlpha = 1;
  }
  for (const { creature, designated, orders } of band.members) {
    const me = scene.find.byId(creature);
    if (me) quill.reserve(me, me.radius);
    const marked = scene.find.byId(designated);
    if (marked) quill.reticle(marked, outlineOf(marked), TARGET);
    for (const { at, target, status, do: verb } of orders) {
      const goal = at ? { x: at[0], z: at[1] } : scene.find.byId(target);
      if (!goal || status === 'done') continue;
      const color = status === 'waiting-for-signal' ? HELD : verb.endsWith('attack') ? TARGET : BAND;
      if (me) quill.line([me, goal], color, [1, 6]);
      if (at) quill.flag(goal, color);
    }
  }
  for (const flag of commander.flags) quill.flag(flag, flag.rejected ? REJECTED : PARCHMENT);
  for (const { creature, sneak } of camera.scale < FIGURES_FROM_SCALE ? [] : band.members) {
    const me = scene.find.byId(creature);
    if (!me) continue;
    if (band.selected.has(creature)) quill.brackets(me, outlineOf(me), BAND);
    if (sneak === 'exposed') quill.label('Seen!', me, -outlineOf(me) - 10, '#ffb199');
    if (camera.scale >= NAMES_FROM_SCALE) quill.label(band.nameOf(creature), me, outlineOf(me) + 9, BAND);
  }
}

function drawInspected(quill: Quill, { inspection, scene, band }: Visit): void {
  const me = scene.find.byId(inspection.id);
  if (!me) return;
  quill.reserve(me, me.radius);
  const why = inspection.report?.why;
  const route = (why?.route ?? []).map(([x, z]) => ({ x, z }));
  if (route.length > 0) quill.line([me, ...route], PARCHMENT, [6, 5]);
  for (const point of route) quill.circle(point, 2.5, PARCHMENT);
  const target = scene.find.byId(why?.quarry ?? why?.target);
  if (target) {
    quill.line([me, target], TARGET);
    quill.reticle(target, outlineOf(target), TARGET);
  }
  if (!band.selected.has(me.id)) quill.brackets(me, outlineOf(me), PARCHMENT);
}

function drawPointer(quill: Quill, visit: Visit, { box, hovered }: Pointer): void {
  if (box) {
    const [x0, z0, x1, z1] = box;
    quill.line(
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
  const one = visit.scene.find.byId(hovered);
  if (one) quill.label(`${visit.nameOf(one.id)} · ${doing(one.action)}`, one, -outlineOf(one) - 14);
  if (visit.menu.step === 'map') quill.reticle(visit.camera.aim, 7, PARCHMENT);
}

/** Everything that is drawn over the picture to explain it. */
export class Marks {
  showsCaptions = true;
  readonly veil = new Veil();
  private readonly element = document.createElement('canvas');
  private readonly canvas = this.element.getContext('2d') as CanvasRenderingContext2D;
  private readonly captions = new Captions();

  constructor(
    parent: HTMLElement,
    private readonly resolution: number,
  ) {
    this.element.className = 'over';
    parent.append(this.element);
  }

  draw(visit: Visit, pointer: Pointer, now: number): void {
    const { element, canvas, resolution } = this;
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * resolution));
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    canvas.setTransform(resolution, 0, 0, resolution, 0, 0);
    canvas.clearRect(0, 0, innerWidth, innerHeight);
    this.veil.draw(visit);
    const quill = new Quill(canvas, visit.camera);
    const { load, showsSquares } = visit.almanac;
    if (load && showsSquares) drawSquares(quill, load, visit.camera);
    drawPointer(quill, visit, pointer);
    drawOrders(quill, visit);
    drawInspected(quill, visit);
    if (this.showsCaptions) this.captions.draw(quill, visit, now);
  }
}
