import type { Rect } from '../../proto/messages.ts';
import type { EditTools } from '../play/edit-tools.ts';
import type { Landmark } from '../play/landmarks.ts';
import type { Session } from '../play/session.ts';
import type { Camera } from '../scene/camera.ts';

/** A press that moves further than this is a drag. A finger is less exact than a mouse in both. */
const SLOP_PIXELS = { mouse: 5, touch: 10 };
const AIM_PIXELS = { mouse: 5, touch: 18 };
const LONG_PRESS_MS = 550;

interface PointerTarget {
  camera: Camera;
  session: Session | undefined;
  editTools: EditTools | undefined;
  overlays: { landmarkAt(x: number, y: number, slack: number): Landmark | undefined };
  pick(id: number | undefined): void;
}

const kindOf = ({ pointerType }: PointerEvent) => (pointerType === 'touch' ? 'touch' : 'mouse');

/** Clicks, taps, long presses and the selection box. Panning and zooming are the camera's. */
export class Pointer {
  /** In feet. */
  box: Rect | undefined;
  hovered: number | undefined;
  private press: { start: PointerEvent; isClick: boolean; draws: boolean } | undefined;
  private resting: PointerEvent | undefined;

  constructor(
    private readonly viewer: PointerTarget,
    private readonly canvas: HTMLCanvasElement,
  ) {
    // On the window and captured, to come before the camera's own listeners.
    addEventListener('pointerdown', (event) => event.target === canvas && this.down(event), true);
    addEventListener('pointermove', (event) => this.move(event));
    addEventListener('pointerup', (event) => this.up(event));
    addEventListener('pointercancel', () => this.release());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** Creatures move under a pointer that is still. */
  refresh(): void {
    this.hovered = this.resting && this.aimOf(this.resting).under[0]?.id;
    const isPicking = this.viewer.session?.menu.step === 'map' || this.viewer.editTools !== undefined;
    this.canvas.dataset.cursor = isPicking
      ? 'aim'
      : this.hovered === undefined && !(this.resting && this.landmarkUnder(this.resting))
        ? ''
        : 'pick';
  }

  private aimOf(event: PointerEvent) {
    const { x, y: z } = this.viewer.camera.viewport.toWorld(event.clientX, event.clientY);
    return { x, z, under: this.viewer.session?.scene.find.under(x, z, AIM_PIXELS[kindOf(event)]) ?? [] };
  }

  /** A creature on the same spot comes first, so that one in camp or on a hoard can be picked. */
  private landmarkUnder(event: PointerEvent): Landmark | undefined {
    const { overlays, session, editTools } = this.viewer;
    if (!session?.canCommand || editTools || event.shiftKey || this.aimOf(event).under.length > 0) return undefined;
    return overlays.landmarkAt(event.clientX, event.clientY, AIM_PIXELS[kindOf(event)] / 2);
  }

  private down(event: PointerEvent): void {
    // A second finger makes a pinch.
    this.release();
    if (!event.isPrimary) return;
    const draws = (event.shiftKey || this.viewer.editTools?.tool === 'wall') && event.button === 0;
    this.press = { start: event, isClick: true, draws };
    if (draws) this.viewer.camera.viewport.plugins.pause('drag');
  }

  private move(event: PointerEvent): void {
    this.resting = event.target === this.canvas && kindOf(event) === 'mouse' ? event : undefined;
    if (!this.press) return;
    const { start, draws } = this.press;
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLOP_PIXELS[kindOf(event)])
      this.press.isClick = false;
    if (!draws || this.press.isClick) return;
    const [from, to] = [this.aimOf(start), this.aimOf(event)];
    this.box = [Math.min(from.x, to.x), Math.min(from.z, to.z), Math.max(from.x, to.x), Math.max(from.z, to.z)];
  }

  private up(event: PointerEvent): void {
    const { press, box } = this;
    const { session, editTools } = this.viewer;
    this.release();
    if (!press || !session) return;
    if (box && editTools?.tool === 'wall') editTools.drawWall(box);
    else if (box) session.band.select(session.scene.find.inside(box).map(({ id }) => id));
    if (!press.isClick || event.button === 1) return;
    const { x, z, under } = this.aimOf(event);
    const isLong = kindOf(event) === 'touch' && event.timeStamp - press.start.timeStamp >= LONG_PRESS_MS;
    // A sign may float over a herd, so an order that just misses an animal must not set off along it.
    const [landmark, isOrder] = [this.landmarkUnder(event), event.button === 2 || isLong];
    if (session.menu.step === 'map') {
      if (event.button === 2) session.menu.back();
      else if (!session.menu.point(x, z, under))
        session.notices.say('Nobody is there. Pick a creature, or choose the closest.');
    } else if (landmark && !(landmark.isSign && isOrder)) landmark.go();
    else if (isOrder) session.sender.giveAt(x, z, under, event.shiftKey);
    else if (editTools) editTools.point(x, z, under[0]?.id);
    else if (event.shiftKey) under[0] && session.band.toggle(under[0].id);
    else this.viewer.pick(under[0]?.id);
  }

  private release(): void {
    this.press = undefined;
    this.box = undefined;
    this.viewer.camera.viewport.plugins.resume('drag');
  }
}
