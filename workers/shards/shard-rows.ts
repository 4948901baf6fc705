import type { Columns, Creature, Crew, World } from '../sim/index.ts';
import {
  addToIndex,
  CREATURE_COLUMNS,
  claimRow,
  DEFERRED_SLOTS,
  isHeld,
  kindOf,
  Life,
  NOBODY,
  NONE,
  removeFromIndex,
  resetBoundsAround,
  resetRows,
  scatter,
  sortRows,
  WORLD_WIDE_COLUMNS,
  wakeWatchersOf,
} from '../sim/index.ts';
import { blankLike, markDifferences, valuesAt } from './patches.ts';
import type { Records, Rows, Translate } from './records.ts';
import { columnsOf, holdsRows, placesWhere, translated, unpackRecords } from './records.ts';

/** So far off that a creature which is absent is out of every range. */
const NOWHERE = -(2 ** 28);

const CACHES = Object.entries(CREATURE_COLUMNS as Columns).filter(([, { isState }]) => !isState);
const REFERRING_TABLES = ['creatures', 'orders', 'deferred'] as const;

/** A key that has no row here, written as a row. No key gives NOBODY. */
const farReference = (key: number) => -2 - key;

/** A shard's creatures: which row each key has, and which of them are held, and which only referred to. */
export class ShardRows {
  private readonly world: World;
  /** Plus one, so that untouched memory is a key with no row. */
  private readonly rowsByKey: Int32Array;
  private readonly keysByRow: Int32Array;
  private readonly lifeWhenReleased: Uint8Array;
  private released: Creature[] = [];
  private readonly staleHerds: number[] = [];

  constructor(world: World) {
    this.world = world;
    this.rowsByKey = new Int32Array(world.plan.capacity);
    this.keysByRow = new Int32Array(world.plan.capacity);
    this.lifeWhenReleased = new Uint8Array(world.plan.capacity);
  }

  readonly keyOf: Translate = (me) => (me < 0 ? farReference(me) : this.keysByRow[me]);

  /** NOBODY if it has no row. */
  readonly find: Translate = (key) => this.rowsByKey[key] - 1;

  /** It gets a row, as an absent creature, if it has none. */
  readonly rowOf: Translate = (key) => (this.rowsByKey[key] - 1 >= 0 ? this.rowsByKey[key] - 1 : this.add(key));

  readonly referenceTo: Translate = (key) => (this.holds(this.find(key)) ? this.find(key) : farReference(key));

  readonly holds = (me: Creature): boolean => me >= 0 && isHeld(this.world.creatures.life[me]);

  keysOf(rows: Int32Array): Int32Array {
    return valuesAt(this.keysByRow, rows) as Int32Array;
  }

  /** Takes in whole creatures, none of which may be held. */
  hold(records: Records): void {
    const rows = unpackRecords(this.world, records, this.rowOf);
    this.resetCaches(rows);
    this.index(rows);
  }

  /**
   * As `hold`, for ghosts. Most ended the last tick here just as their owner has them, and keep their shortcuts. Any
   * other counts as changed from outside.
   */
  holdGhosts({ creatures: { at, columns }, ...entries }: Records): void {
    const { world } = this;
    const rows = translated(at, this.rowOf);
    for (const me of rows) world.creatures.life[me] = this.lifeWhenReleased[me];
    const differs = new Uint8Array(rows.length);
    const references = new Int32Array(rows.length);
    for (const [name, sent] of Object.entries(columns)) {
      const values = holdsRows('creatures', name) ? translated(sent, this.rowOf, references) : sent;
      markDifferences(columnsOf(world, 'creatures')[name], values, rows, differs);
    }
    const places = Int32Array.from(placesWhere(rows.length, (place) => differs[place] === 1));
    const picked = Object.entries(columns).map(([name, values]) => [name, valuesAt(values, places)]);
    const creatures = { at: valuesAt(at, places) as Int32Array, columns: Object.fromEntries(picked) };
    const changed = unpackRecords(world, { ...entries, creatures }, this.rowOf);
    this.resetCaches(changed);
    // Entries are not compared.
    this.resetCaches(rows.filter((me) => world.creatures.route[me] !== NONE));
    this.index(rows);
    for (const me of changed) {
      wakeWatchersOf(world, me);
      resetBoundsAround(world, me);
    }
  }

  /** Makes a held creature absent. Its place stays until `blankReleased`, since most are held again before that. */
  release(me: Creature): void {
    const { creatures, orders, routes, listing } = this.world;
    removeFromIndex(this.world, me);
    listing.kind[me] = 0;
    this.lifeWhenReleased[me] = creatures.life[me];
    creatures.life[me] = Life.Absent;
    if (creatures.orders[me] !== NONE) orders.creature[creatures.orders[me]] = NOBODY;
    if (creatures.route[me] !== NONE) routes.creature[creatures.route[me]] = NOBODY;
    this.released.push(me);
  }

  blankReleased(): void {
    const { creatures } = this.world;
    for (const me of this.released.filter((row) => creatures.life[row] === Life.Absent)) {
      this.noteHerdOf(me);
      const known = WORLD_WIDE_COLUMNS.map((name) => creatures[name][me]);
      this.blank(me);
      for (const [place, name] of WORLD_WIDE_COLUMNS.entries()) creatures[name][me] = known[place];
    }
    this.released = [];
  }

  /** Notes world-wide columns. With `find`, creatures that have no row here are passed over. */
  describe({ at, columns }: Rows, rowOf: Translate): void {
    const rows = at.map(rowOf);
    const places = Int32Array.from(placesWhere(rows.length, (place) => rows[place] !== NOBODY));
    const known = valuesAt(rows, places) as Int32Array;
    for (const [name, values] of Object.entries(columns))
      scatter(columnsOf(this.world, 'creatures')[name], valuesAt(values, places), known);
  }

  /** Empties the row of a creature that is absent. */
  remove(me: Creature): void {
    this.noteHerdOf(me);
    this.rowsByKey[this.keysByRow[me]] = 0;
    resetRows(CREATURE_COLUMNS, this.world.creatures, me, me + 1);
  }

  /** Removes the absent that nothing refers to any more. */
  collectGarbage(): void {
    const { world } = this;
    const { rows, orders } = world.totals;
    const counts = { creatures: rows[0], orders: orders[0], deferred: orders[0] * DEFERRED_SLOTS };
    const isReferredTo = new Uint8Array(rows[0]);
    for (const table of REFERRING_TABLES) {
      for (const [name, column] of Object.entries(columnsOf(world, table))) {
        if (!holdsRows(table, name)) continue;
        for (let row = 0; row < counts[table]; row++) if (column[row] >= 0) isReferredTo[column[row]] = 1;
      }
    }
    for (let me = 0; me < rows[0]; me++)
      if (world.creatures.life[me] === Life.Absent && isReferredTo[me] === 0) this.remove(me);
  }

  sort(crew: Crew, from: number, to: number): void {
    const { world } = this;
    sortRows(world, crew, from, to);
    const keys = this.keysOf(world.sort.oldRow.subarray(from, world.totals.sortedTo[0]));
    this.keysByRow.set(keys, from);
    for (let place = 0; place < keys.length; place++) this.rowsByKey[keys[place]] = from + place + 1;
  }

  /** The herds of those who have come or gone since the last call. */
  takeStaleHerds(): number[] {
    return this.staleHerds.splice(0);
  }

  /** They start due, as after a restore. */
  private resetCaches(rows: Int32Array): void {
    const { world } = this;
    for (const [name, { initial }] of CACHES) {
      const column = columnsOf(world, 'creatures')[name];
      scatter(column, blankLike(column, rows.length).fill(initial), rows);
    }
    for (const me of rows) world.listing.roomBeyond[me] = 0;
  }

  private index(rows: Int32Array): void {
    for (const me of rows) {
      addToIndex(this.world, me, kindOf(this.world, me));
      this.noteHerdOf(me);
    }
  }

  private noteHerdOf(me: Creature): void {
    const herd = this.world.creatures.herd[me];
    if (herd !== NONE && herd !== this.staleHerds[this.staleHerds.length - 1]) this.staleHerds.push(herd);
  }

  private add(key: number): Creature {
    const me = claimRow(this.world);
    this.rowsByKey[key] = me + 1;
    this.keysByRow[me] = key;
    this.markAbsent(me);
    return me;
  }

  private blank(me: Creature): void {
    resetRows(CREATURE_COLUMNS, this.world.creatures, me, me + 1);
    this.markAbsent(me);
  }

  private markAbsent(me: Creature): void {
    const { life, x, z } = this.world.creatures;
    life[me] = Life.Absent;
    x[me] = z[me] = NOWHERE;
    this.world.listing.kind[me] = 0;
  }
}
