import type { Area, Creature, Rect, World } from '../sim/index.ts';
import {
  bytesOfTable,
  CELL_SHIFT,
  findInRect,
  leadersOnBeat,
  NEIGHBOURS,
  NOBODY,
  PUBLISHED_COLUMNS,
  referrersOf,
  sideTablesOf,
  TABLES,
} from '../sim/index.ts';
import type { Report, Wanted } from './messages.ts';
import { contains, intersection } from './partition.ts';
import type { Records } from './records.ts';
import { LOCAL_COLUMNS, packRecords, packRows, placesWhere } from './records.ts';
import type { ShardRows } from './shard-rows.ts';

/** What a shard tells its coordinator. By then it holds only the creatures that it owns. */

const CELL_MASK = (1 << CELL_SHIFT) - 1;

/** Grown to whole cells of the index, which is how a coordinator remembers what it has loaded. */
export function inWholeCells({ x0, z0, x1, z1, kinds }: Area): Area {
  return { x0: x0 & ~CELL_MASK, z0: z0 & ~CELL_MASK, x1: x1 | CELL_MASK, z1: z1 | CELL_MASK, kinds };
}

export function rowsInArea(world: World, { x0, z0, x1, z1, kinds }: Area): Int32Array {
  return world.found.slice(0, findInRect(world, x0, z0, x1, z1, kinds));
}

/** In the order of their rows, which is the quickest to read, and each once. */
function recordsOf(world: World, rows: ShardRows, chosen: ArrayLike<Creature>): Records {
  const held = Int32Array.from(chosen)
    .sort()
    .filter((me, place, all) => me !== all[place - 1] && rows.holds(me));
  return packRecords(world, held, rows.keysOf(held), rows.keyOf, LOCAL_COLUMNS);
}

export function recordsWanted(world: World, rows: ShardRows, wanted: Wanted, except: Int32Array): Records {
  const { keys = [], areas = [], all } = wanted;
  const referredTo = wanted.referrersOf === undefined ? NOBODY : rows.find(wanted.referrersOf);
  const chosen = all
    ? placesWhere(world.totals.rows[0], rows.holds)
    : [
        ...keys.map(rows.find),
        ...areas.flatMap((area) => Array.from(rowsInArea(world, area))),
        ...(referredTo === NOBODY ? [] : referrersOf(world, referredTo)),
      ];
  const known = new Set(except.map(rows.find));
  return recordsOf(
    world,
    rows,
    chosen.filter((me) => !known.has(me)),
  );
}

export function reportOfShard(
  world: World,
  rows: ShardRows,
  strip: Rect,
  needed: { rows: Creature[]; areas: Area[] },
): Omit<Report, 'type' | 'steering' | 'tiles' | 'load'> {
  const { requests, wounds, missiles, totals } = world;
  const areas = needed.areas.flatMap((area) => {
    const owned = intersection(inWholeCells(area), strip);
    return owned ? { ...owned, kinds: area.kinds } : [];
  });
  const list = (table: 'requests' | 'wounds' | 'missiles', isOwn: (place: number) => boolean) =>
    packRows(world, table, placesWhere(totals[table][0], isOwn), rows.keyOf);
  const leaders = leadersOnBeat(world, world.tick + 1).filter(rows.holds);
  const published = packRows(world, 'creatures', leaders, rows.keyOf, PUBLISHED_COLUMNS);
  return {
    records: recordsOf(world, rows, [...needed.rows, ...areas.flatMap((area) => Array.from(rowsInArea(world, area)))]),
    areas,
    requests: list('requests', (request) => rows.holds(requests.creature[request])),
    wounds: list('wounds', (wound) => rows.holds(wounds.victim[wound])),
    missiles: list(
      'missiles',
      (one) => missiles.isSpent[one] === 0 && contains(strip, missiles.x[one], missiles.z[one]),
    ),
    leaders: { ...published, at: rows.keysOf(published.at) },
  };
}

const BYTES_PER_ROW = new Map(
  Object.entries(TABLES).map(([table, columns]) => [table, Math.round(bytesOfTable(columns, 1e6) / 1e6)]),
);

/** What the rows in use take. Entries have the same places in every shard, so those tables count in full. */
export function bytesInUse(world: World): number {
  const rows = world.totals.rows[0];
  const used = [
    ['creatures', rows],
    ['listing', rows],
    ['neighbours', rows * NEIGHBOURS],
    ...sideTablesOf(world),
  ] as const;
  return used.reduce((sum, [table, count]) => sum + count * (BYTES_PER_ROW.get(table) ?? 0), 0);
}
