import type { Creature, World } from '../sim/index.ts';
import { gather, Life, NOBODY, WORLD_WIDE_COLUMNS } from '../sim/index.ts';
import type { Ghosts } from './messages.ts';
import type { Patches } from './patches.ts';
import { Mirror } from './patches.ts';
import type { Rows } from './records.ts';
import { columnsOf, holdsRows, packRecords, packRows, RECORD_COLUMNS, translated } from './records.ts';
import type { ShardRows } from './shard-rows.ts';

/** The ghosts that go from one shard to another. Each keeps its place in the list, so that most values need not be sent again. */
export class GhostList {
  private readonly mirror = new Mirror();
  /** New arrays for every tick would keep the garbage collector busy. */
  private readonly scratch = new Mirror();
  private keys: Int32Array = new Int32Array(0);

  /** By key. */
  private readonly isUnplaced: Uint8Array;

  constructor(capacity: number) {
    this.isUnplaced = new Uint8Array(capacity);
  }

  pack(world: World, rows: ShardRows, inArea: Int32Array): Ghosts {
    this.keys = this.inOldOrder(rows.keysOf(inArea));
    const mentioned = new Set<Creature>();
    const keyOf = (me: Creature) => {
      mentioned.add(me);
      return rows.keyOf(me);
    };
    const at = translated(this.keys, rows.find);
    const { creatures: _, ...entries } = packRecords(world, at, this.keys, keyOf, []);
    const patches: Patches = {};
    this.mirror.diff(patches, 'key', this.keys);
    for (const name of RECORD_COLUMNS) {
      const column = columnsOf(world, 'creatures')[name];
      const values = this.scratch.column(column.constructor.name, column, at.length).subarray(0, at.length);
      gather(column, values, at);
      if (holdsRows('creatures', name)) translated(values, keyOf, values as Int32Array);
      this.mirror.diff(patches, name, values);
    }
    // An empty row has no key, and what refers to one is forgotten before it is read.
    const others = Int32Array.from(mentioned).filter((me) => world.creatures.life[me] !== Life.Gone);
    const described = { ...packRows(world, 'creatures', others, keyOf, WORLD_WIDE_COLUMNS), at: rows.keysOf(others) };
    return { type: 'ghosts', count: this.keys.length, creatures: patches, entries, mentioned: described };
  }

  unpack(world: World, rows: ShardRows, { count, creatures, entries, mentioned }: Ghosts): void {
    const columns: Rows['columns'] = {};
    for (const name of RECORD_COLUMNS)
      columns[name] = this.mirror.patch(creatures, name, columnsOf(world, 'creatures')[name], count);
    const at = this.mirror.patch(creatures, 'key', this.keys, count) as Int32Array;
    rows.describe(mentioned, rows.rowOf);
    rows.holdGhosts({ ...entries, creatures: { at, columns } });
  }

  /** Newcomers, and then those at the end, take the places of those that have left. */
  private inOldOrder(present: Int32Array): Int32Array {
    const { isUnplaced } = this;
    const keys = new Int32Array(present.length).fill(NOBODY);
    for (let place = 0; place < present.length; place++) isUnplaced[present[place]] = 1;
    for (let place = 0; place < Math.min(present.length, this.keys.length); place++) {
      if (isUnplaced[this.keys[place]] === 1) keys[place] = this.keys[place];
      isUnplaced[this.keys[place]] = 0;
    }
    let place = 0;
    // Keys that are close are mostly rows that are close, which are quicker to read together.
    for (const key of present.filter((one) => isUnplaced[one] === 1).sort()) {
      place = keys.indexOf(NOBODY, place);
      keys[place] = key;
      isUnplaced[key] = 0;
    }
    return keys;
  }
}
