import type { Area, Creature, World } from '../sim/index.ts';
import { addToIndex, CELL_SHIFT, isHeld, kindOf, Life, NOBODY, NONE, RouteStatus, tileOfCell } from '../sim/index.ts';
import type { Records } from './records.ts';
import { asIs, unpackRecords } from './records.ts';

function findZeros(column: Uint8Array, rows: number, found: Set<Creature>): void {
  const bytes = Buffer.from(column.buffer, column.byteOffset, rows);
  for (let row = bytes.indexOf(0); row >= 0; row = bytes.indexOf(0, row + 1)) found.add(row);
}

/**
 * The creatures that a coordinator holds for the moment, and which of them it has changed. It runs no phases, so its
 * countdowns are free to serve as marks: they stand at one, and whatever wakes a creature sets them to zero.
 */
export class LoadedRows {
  /** Whether it holds everyone, as it does before the first step. */
  isWhole = true;
  private readonly world: World;
  private rows: Creature[] = [];
  private areas: Area[] = [];
  /** For each index cell, the kinds of creature that have been loaded there. */
  private readonly kindsByCell: Int32Array;
  private readonly changed = new Set<Creature>();

  constructor(world: World) {
    this.world = world;
    this.kindsByCell = new Int32Array(world.cellsEast * world.cellsSouth);
    this.resetMarks();
  }

  /** Removed ones too, which a shard must not send again. */
  get keys(): Int32Array {
    return Int32Array.from(this.rows);
  }

  isAbsent(me: Creature): boolean {
    return me !== NOBODY && this.world.creatures.life[me] === Life.Absent;
  }

  covers(area: Area): boolean {
    let kinds = area.kinds;
    this.forEachCell(area, (cell) => {
      kinds &= this.kindsByCell[cell];
    });
    return this.isWhole || kinds === area.kinds;
  }

  add(records: Records): void {
    const { world } = this;
    for (const me of unpackRecords(world, records, asIs)) {
      addToIndex(world, me, kindOf(world, me));
      // The shards' counts have it already.
      world.tiles.count[tileOfCell(world, world.listing.cell[me])]--;
      this.rows.push(me);
    }
  }

  addAreas(areas: Area[]): void {
    for (const area of areas) {
      this.areas.push(area);
      this.forEachCell(area, (cell) => {
        this.kindsByCell[cell] |= area.kinds;
      });
    }
  }

  markChanged(me: Creature): void {
    if (me !== NOBODY) this.changed.add(me);
  }

  /** Since the last step. Those that were only woken are absent, and no more than their world-wide columns has changed. */
  takeChanges(): { changed: Int32Array; woken: Int32Array } {
    const { creatures, totals } = this.world;
    for (const column of [creatures.moveIn, creatures.thinkIn]) findZeros(column, totals.rows[0], this.changed);
    const marked = Int32Array.from(this.changed).sort();
    for (const me of marked) creatures.moveIn[me] = creatures.thinkIn[me] = 1;
    this.changed.clear();
    return { changed: marked.filter((me) => !this.isAbsent(me)), woken: marked.filter((me) => this.isAbsent(me)) };
  }

  /** Makes everyone absent. `changed` has those that were born here. */
  release(changed: Int32Array): void {
    const { creatures, routes, cells, listing, totals } = this.world;
    const release = (me: Creature) => {
      if (!isHeld(creatures.life[me])) return;
      creatures.life[me] = Life.Absent;
      cells.entries[2 * listing.cell[me]] = cells.entries[2 * listing.cell[me] + 1] = 0;
      // Or the serial steps would plan it, or take it back, by what it once was.
      const route = creatures.route[me];
      if (route !== NONE) [routes.status[route], routes.isTemporary[route]] = [RouteStatus.Idle, 0];
    };
    if (this.isWhole) for (let me = 0; me < totals.rows[0]; me++) release(me);
    else for (const rows of [this.rows, changed]) rows.forEach(release);
    for (const area of this.areas)
      this.forEachCell(area, (cell) => {
        this.kindsByCell[cell] = 0;
      });
    [this.rows, this.areas, this.isWhole] = [[], [], false];
  }

  private resetMarks(): void {
    const { creatures, totals } = this.world;
    for (const column of [creatures.moveIn, creatures.thinkIn]) column.fill(1, 0, totals.rows[0]);
  }

  private forEachCell({ x0, z0, x1, z1 }: Area, visit: (cell: number) => void): void {
    const { cellsEast, cellsSouth } = this.world;
    const [west, east] = [Math.max(0, x0 >> CELL_SHIFT), Math.min(cellsEast - 1, x1 >> CELL_SHIFT)];
    const [north, south] = [Math.max(0, z0 >> CELL_SHIFT), Math.min(cellsSouth - 1, z1 >> CELL_SHIFT)];
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) visit(row * cellsEast + column);
  }
}
