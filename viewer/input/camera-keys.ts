import type { Camera } from '../scene/camera.ts';

type Push = readonly [right: number, down: number, closer: number];

/** By position on the keyboard, so that a key is released under the name it was pressed by, whatever Shift does. */
const PUSHES: Record<string, Push | undefined> = {
  ArrowLeft: [-1, 0, 0],
  KeyA: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  KeyW: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  KeyS: [0, 1, 0],
};

/** By character, because layouts put these signs in different places. */
const ZOOMS: Record<string, Push | undefined> = { '+': [0, 0, 1], '=': [0, 0, 1], '-': [0, 0, -1], _: [0, 0, -1] };

const PIXELS_PER_MS = 0.8;
const DOUBLINGS_PER_MS = 0.003;
/** A tap between two frames still counts for this long. */
const TAP_MS = 50;

export function isBrowserShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/** In a slider, a menu or a list that scrolls, the arrows belong to that. */
function isForPanel({ key, target }: KeyboardEvent): boolean {
  return (
    key.startsWith('Arrow') && target instanceof Element && target.closest('input, select, .sheet, .menu') !== null
  );
}

/** Moves the camera for as long as keys are held. */
export class CameraKeys {
  private readonly held = new Map<string, Push>();

  constructor(private readonly camera: Camera) {
    addEventListener('keydown', (event) => {
      const push = ZOOMS[event.key] ?? PUSHES[event.code];
      if (!push || isBrowserShortcut(event) || event.defaultPrevented || isForPanel(event)) return;
      event.preventDefault();
      if (!this.held.has(event.code)) this.push(push, TAP_MS);
      this.held.set(event.code, push);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
  }

  advance(elapsedMs: number): void {
    for (const push of this.held.values()) this.push(push, elapsedMs);
  }

  private push([right, down, closer]: Push, ms: number): void {
    this.camera.nudge(right * PIXELS_PER_MS * ms, down * PIXELS_PER_MS * ms, 2 ** (closer * DOUBLINGS_PER_MS * ms));
  }
}
