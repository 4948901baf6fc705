import { TILE_FEET } from '../../../proto/tile.ts';
import { clamp, FOOT, MAP_SQUARE } from '../../../workers/sim/engine/math/units.ts';

const WORLD = MAP_SQUARE / FOOT;

/** The few hundred feet in which everything is put, so that everyone meets. */
export class Arena {
  readonly side: number;
  private readonly west: number;
  private readonly north: number;

  /** It lies against an edge of the world, across a border of the stream's tiles, or anywhere. */
  constructor(chance) {
    this.side = chance.pick([150, 300, 600, 1200]);
    const start = () =>
      chance.pick([0, WORLD - this.side, chance.between(1, 5) * TILE_FEET - this.side / 2, chance.between(0, 25_000)]);
    this.west = start();
    this.north = start();
  }

  point(chance): [number, number] {
    return [this.west + chance.figure(0, this.side), this.north + chance.figure(0, this.side)];
  }

  pointNear(chance, point, range): [number, number] {
    return point.map((along) => clamp(along + chance.figure(-range, range), 0, WORLD));
  }

  rect(chance, width, depth): [number, number, number, number] {
    const [x, z] = this.point(chance).map((along) => Math.min(along, WORLD - 1));
    return [x, z, Math.min(WORLD, x + width), Math.min(WORLD, z + depth)];
  }
}
