import type { Rect } from '../../../proto/messages.ts';

/** Steps that spread any number of points evenly over a square, and of headings round a circle. */
const SPREAD = [0.754_877_666_2, 0.569_840_291, 0.618_033_988_7];
/** The share of its side that a view moves at each pan. */
const PAN = 0.05;

/** Folds a distance into 0 to `room`, as a ball between two walls. */
function bounce(distance: number, room: number): number {
  return room <= 0 ? 0 : room - Math.abs((Math.abs(distance) % (2 * room)) - room);
}

/** A square view that drifts over the world. The same `index` always takes the same path. */
export class Camera {
  private readonly side: number;
  private readonly size: readonly number[];
  private readonly start: number[];
  private pans = 0;

  constructor(index: number, side: number, size: readonly number[]) {
    this.side = side;
    this.size = size;
    this.start = SPREAD.map((step) => (0.5 + index * step) % 1);
  }

  get rect(): Rect {
    const heading = 2 * Math.PI * this.start[2];
    const [x, z] = [Math.cos(heading), Math.sin(heading)].map((share, axis) => {
      const room = this.size[axis] - this.side;
      return Math.round(bounce(this.start[axis] * room + share * this.pans * PAN * this.side, room));
    });
    return [x, z, x + this.side, z + this.side];
  }

  pan(): Rect {
    this.pans++;
    return this.rect;
  }
}
