import type { Creature, World } from '../sim/index.ts';
import { Life, NOBODY, WORLD_WIDE_COLUMNS } from '../sim/index.ts';
import type { Ghosts } from './messages.ts';
import type { Patches } from './patches.ts';
import { Mirror } from './patches.ts';
import type { Rows } from './records.ts';
import { columnsOf, packRecords, packRows, RECORD_COLUMNS } from './records.ts';
import type { ShardRows } from './shard-rows.ts';

/** The ghosts that go from one shard to another. Each keeps its place in the list, so that most values need not be sent again. */
export class GhostList {
  private readonly mirror = new Mirror();
  private keys: Int32Array = new Int32Array(0);

  pack(world: World, rows: ShardRows, inArea: Int32Array): Ghosts {
    this.keys = this.inOldOrder(rows.keysOf(inArea));
    const mentioned = new Set<Creature>();
    const keyOf = (me: Creature) => {
      mentioned.add(me);
      return rows.keyOf(me);
    };
    const { creatures, ...entries } = packRecords(world, this.keys.map(rows.find), this.keys, keyOf, RECORD_COLUMNS);
    const patches: Patches = {};
    for (const [name, values] of Object.entries({ ...creatures.columns, key: this.keys }))
      this.mirror.diff(patches, name, values);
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
    rows.hold({ ...entries, creatures: { at, columns } });
  }

  /** Newcomers, and then those at the end, take the places of those that have left. */
  private inOldOrder(present: Int32Array): Int32Array {
    const unplaced = new Set(present);
    const kept = this.keys.subarray(0, present.length).map((key) => (unplaced.delete(key) ? key : NOBODY));
    const keys = new Int32Array(present.length).fill(NOBODY);
    keys.set(kept);
    let place = 0;
    for (const key of unplaced) {
      place = keys.indexOf(NOBODY, place);
      keys[place] = key;
    }
    return keys;
  }
}
