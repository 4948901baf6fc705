import { clamp, FAR, FOOT, lengthOf } from '../math/units.ts';
import type { Rect } from '../terrain/rect.ts';
import { passesWalls } from '../terrain/straight-way.ts';
import type { Point } from '../terrain/terrain.ts';
import { depthInside, floorUnder, type WallIndex } from '../terrain/walls.ts';
import type { Walker } from './blocked-ground.ts';
import { Heap } from './heap.ts';

/**
 * Ways over the tops of walls. The walls' edges cut the ground into cells, in each of which a body stands at one height.
 * A search spreads from the goal to every cell from which a step or a drop leads nearer to it.
 */

/** How far from the goal, and from the walls round it, stairs are looked for. */
const RANGE = 200 * FOOT;
/** What a cell costs to search, in the planner's links. */
const CELL_WORK = 4;
/** Walking with its middle over the edge counts as this many times as far, since a slip there is a fall. */
const OVERHANG_COST = 8;
/** How far out from the lowest step a climb begins. */
const RUN_UP = 2 * FOOT;

/** A point on the way up. */
export interface Tread extends Point {
  floor: number;
  /** The cost of the way from here to the goal, which goes by `next`. */
  cost: number;
  next: Tread | null;
}

function cutsAlong(edges: [number, number][], radius: number): number[] {
  const cuts = edges.flatMap(([low, high]) => [
    low - radius - 2 * RUN_UP,
    low - radius,
    low,
    high,
    high + radius,
    high + radius + 2 * RUN_UP,
  ]);
  return [...new Set(cuts)].sort((a, b) => a - b);
}

export class StairSearch {
  work = 0;
  /** Where ways up leave the ground. */
  readonly feet: Tread[] = [];
  private readonly walls: WallIndex;
  private readonly walker: Walker;
  private readonly stepHeight: number;
  private readonly xs: number[];
  private readonly zs: number[];
  private readonly treads = new Map<number, Tread>();
  private readonly open = new Heap();

  constructor(walls: WallIndex, walker: Walker, stepHeight: number, top: Point) {
    [this.walls, this.walker, this.stepHeight] = [walls, walker, stepHeight];
    const wallsRound = ({ x0, z0, x1, z1 }: Rect) => walls.listFound(walls.findAlong(x0, z0, x1, z1, RANGE));
    const floor = floorUnder(walls, top.x, top.z, 0, FAR);
    const near = wallsRound({ x0: top.x, z0: top.z, x1: top.x, z1: top.z });
    const under = near.find((wall) => wall.height === floor && depthInside(wall, 0, top.x, top.z) > 0);
    const all = under ? wallsRound(under) : near;
    this.work = all.length;
    this.xs = cutsAlong(
      all.map(({ x0, x1 }) => [x0, x1]),
      walker.radius,
    );
    this.zs = cutsAlong(
      all.map(({ z0, z1 }) => [z0, z1]),
      walker.radius,
    );
    this.begin(top, floor);
  }

  /** Returns the tread that a walker at `from` is on, if it is already part way up. Otherwise it fills `feet`. */
  run(from: Point, allowance: number): Tread | 'too-far' | null {
    const { treads, open, stepHeight, xs, zs } = this;
    const start = this.cellAt(from.x, from.z);
    const done = new Set<number>();
    while (open.size > 0) {
      if (this.work > allowance) return 'too-far';
      const cell = open.pop();
      const tread = treads.get(cell) as Tread;
      if (done.has(cell)) continue;
      done.add(cell);
      this.work += CELL_WORK;
      if (tread.floor === 0) {
        this.feet.push(tread);
        continue;
      }
      if (cell === start && tread.floor <= this.walker.stepsOver) return tread;
      const [column, row] = [cell % xs.length, Math.floor(cell / xs.length)];
      for (const [east, south] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        if (xs[column + east] === undefined || xs[column + east + 1] === undefined) continue;
        if (zs[row + south] === undefined || zs[row + south + 1] === undefined) continue;
        const before = this.treadOf(column + east, row + south);
        if (tread.floor - before.floor > stepHeight) continue;
        const overhangs = floorUnder(this.walls, before.x, before.z, 0, FAR) < before.floor - 2 * stepHeight;
        const length = lengthOf(before.x - tread.x, before.z - tread.z);
        const cost = tread.cost + length * (overhangs ? OVERHANG_COST : 1);
        this.offer(cell + east + south * xs.length, { ...before, cost, next: tread });
      }
    }
    return null;
  }

  /** The points from a tread to the top, without those that a straight line can leave out. */
  wayUp(first: Tread): Point[] {
    const { walls, walker, stepHeight } = this;
    const points: Point[] = [];
    let corner = first;
    for (let tread = first.next; tread; tread = tread.next) {
      const { next } = tread;
      if (next && passesWalls(walls, walker.radius, corner.floor, stepHeight, corner.x, corner.z, next.x, next.z))
        continue;
      points.push(tread);
      corner = tread;
    }
    return points;
  }

  /** The body may not fit at the goal itself, beside a higher wall, so it starts from each cell near that is on its level. */
  private begin(top: Point, floor: number): void {
    const { xs, zs } = this;
    const reach = this.walker.radius + FOOT;
    for (let row = 0; row + 1 < zs.length; row++) {
      if (zs[row] > top.z + reach || zs[row + 1] < top.z - reach) continue;
      for (let column = 0; column + 1 < xs.length; column++) {
        if (xs[column] > top.x + reach || xs[column + 1] < top.x - reach) continue;
        const tread = this.treadOf(column, row);
        if (Math.abs(tread.floor - floor) > this.stepHeight) continue;
        const [x, z] = [clamp(top.x, xs[column] + 1, xs[column + 1] - 1), clamp(top.z, zs[row] + 1, zs[row + 1] - 1)];
        const cost = 2 * OVERHANG_COST * lengthOf(x - top.x, z - top.z);
        this.offer(row * xs.length + column, { ...tread, cost, next: { ...tread, x, z } });
      }
    }
  }

  private cellAt(x: number, z: number): number {
    const [column, row] = [this.xs.findLastIndex((cut) => cut <= x), this.zs.findLastIndex((cut) => cut <= z)];
    return column < 0 || row < 0 ? -1 : row * this.xs.length + column;
  }

  private treadOf(column: number, row: number): Tread {
    const [x, z] = [(this.xs[column] + this.xs[column + 1]) >> 1, (this.zs[row] + this.zs[row + 1]) >> 1];
    return { x, z, floor: floorUnder(this.walls, x, z, this.walker.radius, FAR), cost: 0, next: null };
  }

  private offer(cell: number, tread: Tread): void {
    if ((this.treads.get(cell)?.cost ?? FAR) <= tread.cost) return;
    this.treads.set(cell, tread);
    this.open.push(cell, tread.cost);
  }
}
