import type { Camera } from '../scene/camera.ts';

type Motion = readonly [right: number, down: number, closer: number];

/** By character, as the hotkeys are. By place, some layouts would have one key both pan and give an order. */
const MOTIONS: Record<string, Motion | undefined> = {
  arrowleft: [-1, 0, 0],
  a: [-1, 0, 0],
  arrowright: [1, 0, 0],
  d: [1, 0, 0],
  arrowup: [0, -1, 0],
  w: [0, -1, 0],
  arrowdown: [0, 1, 0],
  s: [0, 1, 0],
  '+': [0, 0, 1],
  '=': [0, 0, 1],
  '-': [0, 0, -1],
  _: [0, 0, -1],
};

const PIXELS_PER_MS = 0.8;
const DOUBLINGS_PER_MS = 0.003;
/** A tap between two frames still counts for this long. */
const TAP_MS = 50;

/** A shortcut, or typing. */
export function isForBrowser({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const type = (target as HTMLInputElement | null)?.type;
  return ctrlKey || metaKey || altKey || type === 'text' || type === 'textarea';
}

/** In a slider, a menu or a list that scrolls, the arrows belong to that. */
function isForPanel({ key, target }: KeyboardEvent): boolean {
  return (
    key.startsWith('Arrow') && target instanceof Element && target.closest('input, select, .sheet, .menu') !== null
  );
}

/** Moves the camera for as long as keys are held. */
export class CameraKeys {
  /** By place on the keyboard, so that a key is released under the name it was pressed by, whatever Shift does. */
  private readonly held = new Map<string, Motion>();

  constructor(private readonly camera: Camera) {
    addEventListener('keydown', (event) => {
      const push = MOTIONS[event.key.toLowerCase()];
      if (!push || isForBrowser(event) || event.defaultPrevented || isForPanel(event)) return;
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

  private push([right, down, closer]: Motion, ms: number): void {
    this.camera.nudge(right * PIXELS_PER_MS * ms, down * PIXELS_PER_MS * ms, 2 ** (closer * DOUBLINGS_PER_MS * ms));
  }
}
