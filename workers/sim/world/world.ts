import { mixWide } from '../math/random.ts';
import { openTerrain, type Terrain, type TerrainMemory, type TerrainPlan } from '../terrain/terrain.ts';
import { MAX_NAME_LENGTH, SPARE_BANDS } from './bands.ts';
import { CREATURE_COLUMNS, LISTING_COLUMNS, NEIGHBOUR_COLUMNS, NEIGHBOURS } from './creatures.ts';
import { PASTURE_COLUMNS, pasturesAlong } from './forage.ts';
import type { OrderInput, WorldEvent } from './inputs.ts';
import { LEDGER_COLUMNS, LEDGER_ROWS_PER_SPECIES, MAX_SAMPLES, SAMPLE_COLUMNS } from './ledger.ts';
import { openSettings, type Settings } from './settings.ts';
import {
  BAND_COLUMNS,
  BAND_NAME_COLUMNS,
  CELL_COLUMNS,
  HASTE_COLUMNS,
  HELD_COLUMNS,
  HELD_KINDS,
  HERD_COLUMNS,
  LIST_COLUMNS,
  MISSILE_COLUMNS,
  ORDER_COLUMNS,
  RANGE_COLUMNS,
  ROUTE_COLUMNS,
  SHELTER_COLUMNS,
  SORT_COLUMNS,
  TILE_COLUMNS,
  TOTAL_COLUMNS,
  WAYPOINT_COLUMNS,
  WAYPOINTS,
} from './side-tables.ts';
import { MAX_SPECIES, RELATION_COLUMNS, SPECIES_COLUMNS, type SpeciesPlan } from './species.ts';
import { MAX_SPECIES_TEXT, SPECIES_TEXT_COLUMNS } from './species-list.ts';
import { bytesOfTable, CACHE_LINE, openTable, type Table } from './table.ts';

/** An index cell is 256 ft a side, and a tile 4,096 ft. Both are aligned to the world, not to map squares. */
export const CELL_SHIFT = 16;
export const TILE_SHIFT = 20;

/** A square with more rows than this is cut into several jobs. */
export const ROWS_PER_RANGE = 2048;

/** Plots that the fastest and widest creature there can be has in view as it steers. */
const MOST_PROPS_IN_REACH = 8192;

export interface BandRules {
  pvp: boolean;
  /** Whether a band makes camp while its players are away. */
  camps: boolean;
  /** Ticks from a wipe to starting again. */
  respawn: number;
}

export interface Ecology {
  /** In ticks. */
  year: number;
  /** Births wait while the living and carcasses come to this. */
  capacity: number;
  immigration: boolean;
}

/** What is fixed about a world. It is plain data, and every thread has a copy. */
export interface WorldPlan {
  seed: number;
  terrain: TerrainPlan;
  /** The side of the squares that work is cut into. It never changes a result. */
  squareSize: number;
  /** Room for the living and carcasses together. */
  capacity: number;
  settings: Settings;
  /** Without it nothing is born, ages or starves. */
  ecology?: Ecology;
  /** The species that it starts with. `speciesOf` has them as they are now. */
  species: SpeciesPlan[];
  /** The bands that it starts with. `namesOfBands` has those made since, too. */
  bands: string[];
  bandRules: BandRules;
  /** The creatures that the scenario names, as [name, id]. */
  names: [string, number][];
  /** The scenario's orders, sorted by the tick at whose end they enter. */
  script: { tick: number; input: OrderInput }[];
}

export const TABLES = {
  creatures: CREATURE_COLUMNS,
  herds: HERD_COLUMNS,
  bands: BAND_COLUMNS,
  bandNames: BAND_NAME_COLUMNS,
  orders: ORDER_COLUMNS,
  held: HELD_COLUMNS,
  routes: ROUTE_COLUMNS,
  waypoints: WAYPOINT_COLUMNS,
  missiles: MISSILE_COLUMNS,
  shelters: SHELTER_COLUMNS,
  species: SPECIES_COLUMNS,
  relations: RELATION_COLUMNS,
  speciesText: SPECIES_TEXT_COLUMNS,
  pastures: PASTURE_COLUMNS,
  ledger: LEDGER_COLUMNS,
  samples: SAMPLE_COLUMNS,
  totals: TOTAL_COLUMNS,
  listing: LISTING_COLUMNS,
  neighbours: NEIGHBOUR_COLUMNS,
  cells: CELL_COLUMNS,
  haste: HASTE_COLUMNS,
  tiles: TILE_COLUMNS,
  lists: LIST_COLUMNS,
  sort: SORT_COLUMNS,
  ranges: RANGE_COLUMNS,
};

export type TableName = keyof typeof TABLES;
type Tables = { readonly [Name in TableName]: Table<(typeof TABLES)[Name]> };

/** All that a thread needs to open a world. Sending it shares the buffers. */
export interface WorldMemory {
  plan: WorldPlan;
  terrain: TerrainMemory;
  tables: Record<TableName, Uint8Array>;
}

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
  /** This thread's working space, sized for the worst case. */
  readonly scratch: { found: Int32Array; discs: Int32Array };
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
    ['held', totals.orders[0] * HELD_KINDS],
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

function countAlong(length: number, shift: number): number {
  return (length >> shift) + 1;
}

function rowsOfTables({ terrain, capacity, squareSize, bands }: WorldPlan): Record<TableName, number> {
  const squares = Math.ceil(terrain.width / squareSize) * Math.ceil(terrain.depth / squareSize);
  const cells = countAlong(terrain.width, CELL_SHIFT) * countAlong(terrain.depth, CELL_SHIFT);
  return {
    creatures: capacity,
    herds: capacity,
    bands: bands.length + SPARE_BANDS,
    bandNames: (bands.length + SPARE_BANDS) * MAX_NAME_LENGTH,
    orders: capacity,
    held: capacity * HELD_KINDS,
    routes: capacity,
    waypoints: capacity * WAYPOINTS,
    missiles: capacity,
    shelters: capacity,
    species: MAX_SPECIES,
    relations: MAX_SPECIES * MAX_SPECIES,
    speciesText: MAX_SPECIES_TEXT,
    pastures: pasturesAlong(terrain.width) * pasturesAlong(terrain.depth),
    ledger: MAX_SPECIES * LEDGER_ROWS_PER_SPECIES,
    samples: MAX_SAMPLES,
    totals: 1,
    listing: capacity,
    neighbours: capacity * NEIGHBOURS,
    cells: 2 * cells,
    haste: cells,
    tiles: countAlong(terrain.width, TILE_SHIFT) * countAlong(terrain.depth, TILE_SHIFT),
    // A creature can have an intent from its move, one from its bookkeeping and three from `live`.
    lists: 5 * capacity,
    sort: capacity,
    ranges: Math.min(squares, capacity) + 2 * Math.ceil(capacity / ROWS_PER_RANGE) + 2,
  };
}

function mapTables<Value>(plan: WorldPlan, make: (name: TableName, rows: number) => Value): Record<TableName, Value> {
  const entries = Object.entries(rowsOfTables(plan)).map(([name, rows]) => [name, make(name as TableName, rows)]);
  return Object.fromEntries(entries);
}

function bytesOfLand({ heightGrid, coverGrid }: TerrainPlan): number[] {
  const sizes = [2 * heightGrid.columns * heightGrid.rows, coverGrid.columns * coverGrid.rows];
  return sizes.map((bytes) => Math.ceil(bytes / CACHE_LINE) * CACHE_LINE);
}

/** Pages that are never touched cost nothing, so side tables are sized for the worst case. */
export function bytesOfWorld(plan: WorldPlan): number {
  const tables = mapTables(plan, (name, rows) => bytesOfTable(TABLES[name], rows));
  return [...Object.values(tables), ...bytesOfLand(plan.terrain)].reduce((sum, bytes) => sum + bytes);
}

/** Lays a world out in `buffer`, or else in a buffer for each table. `land` is copied, and without it the land is blank. */
export function allocateWorld(plan: WorldPlan, land: TerrainMemory | null, buffer?: SharedArrayBuffer): WorldMemory {
  let used = 0;
  const take = (bytes: number) => {
    used += bytes;
    return buffer ? new Uint8Array(buffer, used - bytes, bytes) : new Uint8Array(new SharedArrayBuffer(bytes));
  };
  const { heightGrid, coverGrid } = plan.terrain;
  const [forHeights, forCover] = bytesOfLand(plan.terrain).map(take);
  const heights = new Uint16Array(forHeights.buffer, forHeights.byteOffset, heightGrid.columns * heightGrid.rows);
  const cover = forCover.subarray(0, coverGrid.columns * coverGrid.rows);
  heights.set(land?.heights ?? []);
  cover.set(land?.cover ?? []);
  return {
    plan,
    terrain: { heights, cover },
    tables: mapTables(plan, (name, rows) => take(bytesOfTable(TABLES[name], rows))),
  };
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
    scratch: {
      found: new Int32Array(plan.capacity + 1),
      discs: new Int32Array(3 * (2 * plan.capacity + MOST_PROPS_IN_REACH)),
    },
    tick: tables.totals.tick[0],
    events: null,
  };
  // Built key by key, the object would be a dictionary to V8; made from entries, it has a fixed shape.
  return Object.fromEntries(Object.entries(world)) as unknown as World;
}
