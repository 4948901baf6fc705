export interface Rect {
  x0: number;
  z0: number;
  x1: number;
  z1: number;
}

/** A wall's top follows the ground, `height` above it. One low enough to step onto is a step. */
export interface Wall extends Rect {
  height: number;
}
