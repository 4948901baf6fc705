import { mix, mixWide } from '../../engine/math/random.ts';
import { type ColumnArray, type Columns, NOBODY } from '../../engine/tables/table.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { openSettings } from './settings.ts';
import { stringifyWithNames } from './stored-names.ts';
import { Life } from './tables/codes.ts';
import type { Creature } from './tables/creatures.ts';
import { TABLES, type TableName } from './tables/layout.ts';
import { DEFERRED_SLOTS, WAYPOINTS } from './tables/side-tables.ts';
import { sideTablesOf, type World } from './world.ts';

export function hashOfText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** One hash a row, over every column that is state. Walking the declaration means that no column can be missed. */
export function hashRows(world: World, name: TableName, rows: number): Int32Array {
  const table: Record<string, ColumnArray> = world[name];
  const { idHash } = world.creatures;
  const hashes = new Int32Array(rows).fill(hashOfText(name));
  for (const [columnName, { type, isState, isSlot, names }] of Object.entries(TABLES[name] as Columns)) {
    if (!isState || isSlot) continue;
    const column = table[columnName];
    const ofName = names === undefined ? null : world.rulebook.names[names].map(hashOfText);
    for (let row = 0; row < rows; row++) {
      const value = ofName ? ofName[column[row]] : column[row];
      if (type === 'f64') hashes[row] = mixWide(hashes[row], value);
      else hashes[row] = mix(hashes[row], type === 'row' && value !== NOBODY ? idHash[value] : value);
    }
  }
  return hashes;
}

const landHashes = new WeakMap<World, number>();

function hashOfLand(world: World): number {
  let hash = landHashes.get(world);
  if (hash === undefined) {
    const { heights, cover } = world.terrain;
    hash = hashOfText(
      stringifyWithNames(world.rulebook.names, [
        world.plan.terrain,
        openSettings(world.plan.settings),
        world.plan.ecology,
      ]),
    );
    const ofCover = world.rulebook.names.cover.map(hashOfText);
    for (let index = 0; index < heights.length; index++) hash = mix(hash, heights[index]);
    for (let index = 0; index < cover.length; index++) hash = mix(hash, ofCover[cover[index]]);
    landHashes.set(world, hash);
  }
  return hash;
}

/** The creature that a row of a table belongs to: NOBODY if the row is not in use, and undefined if the table is world-wide. */
function holderOf(world: World, name: TableName, row: number): Creature | undefined {
  const { creatures, herds, orders, routes, requests } = world;
  switch (name) {
    case 'creatures':
      return creatures.life[row] === Life.Gone ? NOBODY : row;
    case 'herds':
      return herds.leader[row];
    case 'orders':
      return orders.creature[row];
    case 'deferred':
      return orders.creature[Math.floor(row / DEFERRED_SLOTS)];
    case 'routes':
      return routes.creature[row];
    case 'waypoints':
      return row % WAYPOINTS < routes.count[Math.floor(row / WAYPOINTS)]
        ? routes.creature[Math.floor(row / WAYPOINTS)]
        : NOBODY;
    case 'requests':
      return requests.creature[row];
    default:
      return undefined;
  }
}

/** Rows have no fixed places in these, but for the place within one holder's few. */
const ROWS_PER_KEY: Partial<Record<TableName, number>> = {
  creatures: 1,
  herds: 1,
  orders: 1,
  deferred: DEFERRED_SLOTS,
  routes: 1,
  waypoints: WAYPOINTS,
  requests: 1,
  missiles: 1,
  census: 1,
};

/** Two sums of 32 bits. */
export type HashPart = [number, number];

/**
 * The sum of the hashes of whatever is at the places that `includes` accepts, and of world-wide state if it accepts null.
 * Each row is keyed by an id and not by its place in a table, so the parts of a world add up to the whole.
 */
export function hashOfPart(world: World, includes?: (place: Point | null) => boolean): HashPart {
  const { idHash, x, z } = world.creatures;
  let high = includes?.(null) === false ? 0 : mix(world.seedHash, hashOfLand(world));
  let low = high;
  const tables: [TableName, number][] = [['creatures', world.totals.rows[0]], ...sideTablesOf(world)];
  for (const [name, rows] of tables) {
    hashRows(world, name, rows).forEach((hash, row) => {
      const holder = holderOf(world, name, row);
      if (holder === NOBODY) return;
      if (includes) {
        const place = name === 'missiles' ? { x: world.missiles.x[row], z: world.missiles.z[row] } : null;
        if (!includes(holder === undefined ? place : { x: x[holder], z: z[holder] })) return;
      }
      const key = mix(holder === undefined ? 0 : idHash[holder], row % (ROWS_PER_KEY[name] ?? rows));
      high = (high + mix(hash, key)) | 0;
      low = (low + mix(mix(1, key), hash)) | 0;
    });
  }
  return [high, low];
}

export function joinHashParts(parts: HashPart[]): string {
  const sumOf = (half: number) => parts.reduce((sum, part) => (sum + part[half]) >>> 0, 0);
  return [0, 1].map((half) => sumOf(half).toString(16).padStart(8, '0')).join('');
}

/** Sixteen hex digits that stand for all the state. */
export function hashOfWorld(world: World): string {
  world.shards?.loadAll('to read');
  return joinHashParts([hashOfPart(world)]);
}
