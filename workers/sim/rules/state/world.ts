import { mixWide } from '../../engine/math/random.ts';
import { countAlong } from '../../engine/math/units.ts';
import { openTable, type Table } from '../../engine/tables/table.ts';
import { openTerrain, type Terrain } from '../../engine/terrain/terrain.ts';
import { MAX_NAME_LENGTH } from '../bands/bands.ts';
import { LEDGER_ROWS_PER_SPECIES } from '../population/ledger.ts';
import type { WorldEvent } from './events.ts';
import { CELL_SHIFT, mapTables, TABLES, type TableName, TILE_SHIFT, type WorldMemory } from './layout.ts';
import type { WorldPlan } from './plan.ts';
import { openSettings, type Settings } from './settings.ts';
import { DEFERRED_SLOTS, WAYPOINTS } from './side-tables.ts';

type Tables = { readonly [Name in TableName]: Table<(typeof TABLES)[Name]> };

/** One thread's view of a world. */
export interface World extends Tables {
  readonly plan: WorldPlan;
  readonly terrain: Terrain;
  readonly settings: Settings;
  readonly seedHash: number;
  readonly cellsEast: number;
  readonly cellsSouth: number;
  readonly tilesEast: number;
  readonly tilesSouth: number;
  readonly idByName: Map<string, number>;
  readonly nameById: Map<number, string>;
  /** What this thread's last search found. */
  readonly found: Int32Array;
  /** The tick being worked out, or last finished: this thread's copy of `totals.tick`. */
  tick: number;
  /** Where serial steps report what happens. Null when nobody is listening. */
  events: WorldEvent[] | null;
}

/** The side tables, and how many rows of each are in use. Their order is part of the state. */
export function sideTablesOf({ totals, relations, pastures }: World): [TableName, number][] {
  return [
    ['totals', 1],
    ['herds', totals.herds[0]],
    ['bands', totals.bands[0]],
    ['bandNames', totals.bands[0] * MAX_NAME_LENGTH],
    ['orders', totals.orders[0]],
    ['deferred', totals.orders[0] * DEFERRED_SLOTS],
    ['routes', totals.routes[0]],
    ['waypoints', totals.routes[0] * WAYPOINTS],
    ['missiles', totals.missiles[0]],
    ['shelters', totals.shelters[0]],
    ['species', totals.species[0]],
    ['relations', relations.eats.length],
    ['speciesText', totals.speciesText[0]],
    ['pastures', pastures.eaten.length],
    ['ledger', totals.species[0] * LEDGER_ROWS_PER_SPECIES],
    ['samples', totals.samples[0]],
  ];
}

export function openWorld(memory: WorldMemory): World {
  const { plan } = memory;
  const tables = mapTables(plan, (name, rows) =>
    openTable(TABLES[name], rows, memory.tables[name]),
  ) as unknown as Tables;
  const world: World = {
    ...tables,
    plan,
    terrain: openTerrain(plan.terrain, memory.terrain),
    settings: openSettings(plan.settings),
    seedHash: mixWide(0, plan.seed),
    cellsEast: countAlong(plan.terrain.width, CELL_SHIFT),
    cellsSouth: countAlong(plan.terrain.depth, CELL_SHIFT),
    tilesEast: countAlong(plan.terrain.width, TILE_SHIFT),
    tilesSouth: countAlong(plan.terrain.depth, TILE_SHIFT),
    idByName: new Map(plan.names),
    nameById: new Map(plan.names.map(([name, id]) => [id, name])),
    found: new Int32Array(plan.capacity + 1),
    tick: tables.totals.tick[0],
    events: null,
  };
  // Built key by key, the object would be a dictionary to V8; made from entries, it has a fixed shape.
  return Object.fromEntries(Object.entries(world)) as unknown as World;
}
