import type { Rect, Wall } from './rect.ts';
import { findAdded, foundAdded, MAX_ADDED_WALLS, noWallEdits, type WallEdits } from './wall-edits.ts';

export type { Wall };

export interface NumberedWall extends Wall {
  id: number;
}

/** The one that was last read, by `WallIndex.read`. */
export const wall: Wall = { x0: 0, z0: 0, x1: 0, z1: 0, height: 0 };

/** How many numbers hold one of the first walls. */
const SHAPE = 5;

/** Buckets are 32 ft a side, in blocks of 32 by 32 that exist only where there is a wall. */
const BUCKET_SHIFT = 13;
const BLOCK_SHIFT = 5;
const BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;

const BLOCK_SIZE = 1 << (2 * BLOCK_SHIFT);

export function bucketsUnder({ x0, z0, x1, z1 }: Rect): number {
  return ((x1 >> BUCKET_SHIFT) - (x0 >> BUCKET_SHIFT) + 1) * ((z1 >> BUCKET_SHIFT) - (z0 >> BUCKET_SHIFT) + 1);
}

/** Walls by place. Each thread builds its own index of those that the world began with, and all share the edits. */
export class WallIndex {
  /** What the last search found, as places. The first walls have the lowest, and the added ones follow. */
  readonly found: Int32Array;
  private readonly edits: WallEdits;
  private readonly firstCount: number;
  private readonly shapes: Int32Array;
  private readonly lastColumn: number;
  private readonly lastRow: number;
  private readonly blocksEast: number;
  /** These three hold places plus one: of a block's buckets, of a bucket's first entry, and of the next entry. */
  private readonly blocks: Int32Array;
  private readonly buckets: Int32Array;
  private readonly nextEntry: Int32Array;
  private readonly wallOfEntry: Int32Array;
  private readonly seenIn: Float64Array;
  private searches = 0;

  constructor(walls: readonly Wall[], width: number, depth: number, edits = noWallEdits(walls.length)) {
    this.edits = edits;
    this.firstCount = walls.length;
    this.shapes = new Int32Array(SHAPE * walls.length);
    this.found = new Int32Array(walls.length + MAX_ADDED_WALLS);
    this.seenIn = new Float64Array(walls.length);
    this.lastColumn = width >> BUCKET_SHIFT;
    this.lastRow = depth >> BUCKET_SHIFT;
    this.blocksEast = (this.lastColumn >> BLOCK_SHIFT) + 1;
    this.blocks = new Int32Array(walls.length === 0 ? 0 : this.blocksEast * ((this.lastRow >> BLOCK_SHIFT) + 1));
    this.nextEntry = new Int32Array(walls.reduce((sum, one) => sum + bucketsUnder(one), 0));
    this.wallOfEntry = new Int32Array(this.nextEntry.length);
    const heads: Int32Array[] = [];
    let entry = 0;
    walls.forEach(({ x0, z0, x1, z1, height }, index) => {
      this.shapes.set([x0, z0, x1, z1, height], SHAPE * index);
      for (let row = z0 >> BUCKET_SHIFT; row <= z1 >> BUCKET_SHIFT; row++) {
        for (let column = x0 >> BUCKET_SHIFT; column <= x1 >> BUCKET_SHIFT; column++) {
          const block = (row >> BLOCK_SHIFT) * this.blocksEast + (column >> BLOCK_SHIFT);
          this.blocks[block] ||= heads.push(new Int32Array(BLOCK_SIZE));
          const ofBlock = heads[this.blocks[block] - 1];
          const bucket = ((row & BLOCK_MASK) << BLOCK_SHIFT) | (column & BLOCK_MASK);
          this.wallOfEntry[entry] = index;
          this.nextEntry[entry] = ofBlock[bucket];
          ofBlock[bucket] = ++entry;
        }
      }
    });
    this.buckets = new Int32Array(heads.length * BLOCK_SIZE);
    for (const [block, ofBlock] of heads.entries()) this.buckets.set(ofBlock, block * BLOCK_SIZE);
  }

  /** False if the world has never had a wall. */
  mayHaveAny(): boolean {
    return this.firstCount > 0 || this.edits.totals.wallsEverAdded[0] > 0;
  }

  /** Describes the wall at a place in `wall`. */
  read(place: number): void {
    const { shapes, firstCount } = this;
    const added = this.edits.addedWalls;
    const isFirst = place < firstCount;
    wall.x0 = isFirst ? shapes[SHAPE * place] : added.x0[place - firstCount];
    wall.z0 = isFirst ? shapes[SHAPE * place + 1] : added.z0[place - firstCount];
    wall.x1 = isFirst ? shapes[SHAPE * place + 2] : added.x1[place - firstCount];
    wall.z1 = isFirst ? shapes[SHAPE * place + 3] : added.z1[place - firstCount];
    wall.height = isFirst ? shapes[SHAPE * place + 4] : added.height[place - firstCount];
  }

  /** Copies of the first `count` that were found. This and the next two make objects, so they are not for the compiled phases. */
  listFound(count: number): NumberedWall[] {
    return Array.from(this.found.subarray(0, count), (place) => this.copyOf(place));
  }

  /** Those that touch a rectangle, in id order. Over miles, going through them all is quicker than a search. */
  listIn({ x0, z0, x1, z1 }: Rect): NumberedWall[] {
    const walls: NumberedWall[] = [];
    for (let place = 0; place < this.firstCount + this.edits.totals.addedWalls[0]; place++) {
      if (place < this.firstCount && this.edits.firstWalls.isRemoved[place] === 1) continue;
      this.read(place);
      if (wall.x0 <= x1 && wall.x1 >= x0 && wall.z0 <= z1 && wall.z1 >= z0) walls.push(this.copyOf(place));
    }
    return walls;
  }

  /** Null unless it is standing. */
  withId(id: number): NumberedWall | null {
    const { firstWalls, addedWalls, totals } = this.edits;
    if (firstWalls.isRemoved[id - 1] === 0) return this.copyOf(id - 1);
    const row = addedWalls.id.subarray(0, totals.addedWalls[0]).indexOf(id);
    return row < 0 ? null : this.copyOf(this.firstCount + row);
  }

  private copyOf(place: number): NumberedWall {
    this.read(place);
    return { id: place < this.firstCount ? place + 1 : this.edits.addedWalls.id[place - this.firstCount], ...wall };
  }

  /** Finds the walls that touch a rectangle, always in the same order, and returns how many. */
  find(x0: number, z0: number, x1: number, z1: number): number {
    const count = this.findFirst(x0, z0, x1, z1);
    return this.edits.totals.wallsEdition[0] === 0 ? count : this.applyEdits(count, x0, z0, x1, z1);
  }

  private applyEdits(first: number, x0: number, z0: number, x1: number, z1: number): number {
    const { found, edits } = this;
    let count = 0;
    for (let index = 0; index < first; index++)
      if (edits.firstWalls.isRemoved[found[index]] === 0) found[count++] = found[index];
    const added = findAdded(edits, x0, z0, x1, z1);
    for (let index = 0; index < added; index++) found[count++] = this.firstCount + foundAdded[index];
    return count;
  }

  /** As `find`, among the walls that the world began with, whether or not they still stand. */
  findFirst(x0: number, z0: number, x1: number, z1: number): number {
    if (this.firstCount === 0) return 0;
    const { shapes } = this;
    const search = ++this.searches;
    const east = Math.min(this.lastColumn, x1 >> BUCKET_SHIFT);
    const south = Math.min(this.lastRow, z1 >> BUCKET_SHIFT);
    let count = 0;
    for (let row = Math.max(0, z0 >> BUCKET_SHIFT); row <= south; row++) {
      for (let column = Math.max(0, x0 >> BUCKET_SHIFT); column <= east; column++) {
        const block = this.blocks[(row >> BLOCK_SHIFT) * this.blocksEast + (column >> BLOCK_SHIFT)];
        if (block === 0) {
          column |= BLOCK_MASK;
          continue;
        }
        const first =
          this.buckets[(block - 1) * BLOCK_SIZE + (((row & BLOCK_MASK) << BLOCK_SHIFT) | (column & BLOCK_MASK))];
        for (let entry = first - 1; entry >= 0; entry = this.nextEntry[entry] - 1) {
          const index = this.wallOfEntry[entry];
          const at = SHAPE * index;
          if (this.seenIn[index] === search) continue;
          if (shapes[at + 2] < x0 || shapes[at] > x1 || shapes[at + 3] < z0 || shapes[at + 1] > z1) continue;
          this.seenIn[index] = search;
          this.found[count++] = index;
        }
      }
    }
    return count;
  }

  /** Finds at least the walls within `margin` of a line. */
  findAlong(ax: number, az: number, bx: number, bz: number, margin: number): number {
    return this.find(
      Math.min(ax, bx) - margin,
      Math.min(az, bz) - margin,
      Math.max(ax, bx) + margin,
      Math.max(az, bz) + margin,
    );
  }
}

/** Where the last line that crossed a rectangle entered and left it, from 0 at its start to 1 at its end. */
export const crossing = new Float64Array(2);

/** Whether a line touches a rectangle grown by `margin`. Only setting out from its face, or ending there, does not count. */
export function crosses(rect: Rect, margin: number, ax: number, az: number, bx: number, bz: number): boolean {
  let enter = Number.NEGATIVE_INFINITY;
  let leave = Number.POSITIVE_INFINITY;
  for (let axis = 0; axis < 2; axis++) {
    const low = axis === 0 ? rect.x0 - margin - ax : rect.z0 - margin - az;
    const high = axis === 0 ? rect.x1 + margin - ax : rect.z1 + margin - az;
    const run = axis === 0 ? bx - ax : bz - az;
    if (run === 0) {
      if (low >= 0 || high <= 0) return false;
      continue;
    }
    enter = Math.max(enter, (run > 0 ? low : high) / run);
    leave = Math.min(leave, (run > 0 ? high : low) / run);
  }
  crossing[0] = Math.max(0, enter);
  crossing[1] = Math.min(1, leave);
  return enter <= leave && leave > 0 && enter < 1;
}

/** How far inside a rectangle grown by `margin` a point is. Negative outside. */
export function depthInside(rect: Rect, margin: number, x: number, z: number): number {
  return Math.min(x - rect.x0, rect.x1 - x, z - rect.z0, rect.z1 - z) + margin;
}

/** The top of the highest wall, up to `ceiling`, under any part of a body. To a wall, a body is a square. */
export function floorUnder(walls: WallIndex, x: number, z: number, radius: number, ceiling: number): number {
  const count = walls.find(x - radius, z - radius, x + radius, z + radius);
  let floor = 0;
  for (let index = 0; index < count; index++) {
    walls.read(walls.found[index]);
    if (wall.height <= ceiling && depthInside(wall, radius, x, z) > 0) floor = Math.max(floor, wall.height);
  }
  return floor;
}
