import { ROWS_PER_RANGE, roundUpToBlock } from '../../../engine/jobs/vectors.ts';
import { countAlong } from '../../../engine/math/units.ts';
import { CELL_COLUMNS, CELL_SHIFT, LISTING_COLUMNS, TILE_COLUMNS, TILE_SHIFT } from '../../../engine/space/space.ts';
import { bytesOfTable, CACHE_LINE } from '../../../engine/tables/table.ts';
import type { TerrainMemory, TerrainPlan } from '../../../engine/terrain/terrain.ts';
import {
  ADDED_WALL_COLUMNS,
  FIRST_WALL_COLUMNS,
  MAX_ADDED_WALLS,
  WALL_ENTRIES,
  WALL_ENTRY_COLUMNS,
  WALL_SLOT_COLUMNS,
  WALL_SLOTS,
} from '../../../engine/terrain/wall-edits.ts';
import { MAX_BRAIN_TEXT } from '../brain-plans.ts';
import type { WorldPlan } from '../plan.ts';
import { TEXT_COLUMNS } from '../shared-json.ts';
import { HOARD_COLUMNS, QUEST_COLUMNS, QUEST_SLOTS, SIGN_COLUMNS, SIGN_SLOTS } from './band-life-tables.ts';
import { CREATURE_COLUMNS, NEIGHBOUR_COLUMNS, NEIGHBOURS } from './creatures.ts';
import { GOAL_COLUMNS } from './goal-table.ts';
import {
  LEDGER_COLUMNS,
  LEDGER_ROWS_PER_SPECIES,
  MAX_SAMPLES,
  PASTURE_COLUMNS,
  PEOPLE_COLUMNS,
  pasturesAlong,
  SAMPLE_COLUMNS,
  WAYS_OF_LIFE,
} from './life-tables.ts';
import {
  BAND_COLUMNS,
  BAND_NAME_COLUMNS,
  CENSUS_COLUMNS,
  DEFERRED_COLUMNS,
  DEFERRED_SLOTS,
  HASTE_COLUMNS,
  HERD_COLUMNS,
  LIST_COLUMNS,
  MAX_NAME_LENGTH,
  MAX_NAMES_TEXT,
  MAX_NICKNAMES_TEXT,
  MAX_SETTINGS_TEXT,
  MAX_STRIKES,
  MISSILE_COLUMNS,
  ORDER_COLUMNS,
  RANGE_COLUMNS,
  REQUEST_COLUMNS,
  REQUESTS_PER_CREATURE,
  ROUTE_COLUMNS,
  SHELTER_COLUMNS,
  SORT_COLUMNS,
  SPARE_BANDS,
  TOTAL_COLUMNS,
  WAYPOINT_COLUMNS,
  WAYPOINTS,
  WOUND_COLUMNS,
} from './side-tables.ts';
import { MAX_SPECIES, MAX_SPECIES_TEXT, RELATION_COLUMNS, SPECIES_COLUMNS } from './species.ts';
import { MAX_ZONE_OVERLAP, OCCUPANT_COLUMNS, ZONE_COLUMNS } from './zone-tables.ts';

/** Which tables a world has, how large each is, and where they lie in memory. */

export const TABLES = {
  creatures: CREATURE_COLUMNS,
  herds: HERD_COLUMNS,
  bands: BAND_COLUMNS,
  bandNames: BAND_NAME_COLUMNS,
  orders: ORDER_COLUMNS,
  deferred: DEFERRED_COLUMNS,
  routes: ROUTE_COLUMNS,
  waypoints: WAYPOINT_COLUMNS,
  missiles: MISSILE_COLUMNS,
  requests: REQUEST_COLUMNS,
  census: CENSUS_COLUMNS,
  wounds: WOUND_COLUMNS,
  shelters: SHELTER_COLUMNS,
  signs: SIGN_COLUMNS,
  quests: QUEST_COLUMNS,
  hoards: HOARD_COLUMNS,
  addedWalls: ADDED_WALL_COLUMNS,
  firstWalls: FIRST_WALL_COLUMNS,
  wallSlots: WALL_SLOT_COLUMNS,
  wallEntries: WALL_ENTRY_COLUMNS,
  species: SPECIES_COLUMNS,
  relations: RELATION_COLUMNS,
  speciesText: TEXT_COLUMNS,
  settingsText: TEXT_COLUMNS,
  namesText: TEXT_COLUMNS,
  nicknamesText: TEXT_COLUMNS,
  brainText: TEXT_COLUMNS,
  pastures: PASTURE_COLUMNS,
  ledger: LEDGER_COLUMNS,
  samples: SAMPLE_COLUMNS,
  people: PEOPLE_COLUMNS,
  zones: ZONE_COLUMNS,
  goals: GOAL_COLUMNS,
  occupants: OCCUPANT_COLUMNS,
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

/** All that a thread needs to open a world. Sending it shares the buffers. */
export interface WorldMemory {
  plan: WorldPlan;
  terrain: TerrainMemory;
  tables: Record<TableName, Uint8Array>;
}

function rowsOfTables({
  goal,
  terrain,
  capacity,
  squareSize,
  bands,
  zones = [],
}: WorldPlan): Record<TableName, number> {
  const squares = Math.ceil(terrain.width / squareSize) * Math.ceil(terrain.depth / squareSize);
  const cells = countAlong(terrain.width, CELL_SHIFT) * countAlong(terrain.depth, CELL_SHIFT);
  return {
    creatures: roundUpToBlock(capacity),
    herds: capacity,
    bands: bands.length + SPARE_BANDS,
    bandNames: (bands.length + SPARE_BANDS) * MAX_NAME_LENGTH,
    orders: capacity,
    deferred: capacity * DEFERRED_SLOTS,
    routes: capacity,
    waypoints: capacity * WAYPOINTS,
    missiles: capacity,
    requests: capacity * REQUESTS_PER_CREATURE,
    census: capacity,
    // A blow or a death of hunger or age for each creature, and a hit for each missile.
    wounds: 3 * capacity + MAX_STRIKES,
    shelters: capacity,
    signs: (bands.length + SPARE_BANDS) * SIGN_SLOTS,
    quests: (bands.length + SPARE_BANDS) * QUEST_SLOTS,
    hoards: capacity,
    addedWalls: MAX_ADDED_WALLS,
    firstWalls: terrain.walls.length,
    wallSlots: WALL_SLOTS,
    wallEntries: WALL_ENTRIES,
    species: MAX_SPECIES,
    relations: MAX_SPECIES * MAX_SPECIES,
    speciesText: MAX_SPECIES_TEXT,
    settingsText: MAX_SETTINGS_TEXT,
    namesText: MAX_NAMES_TEXT,
    nicknamesText: MAX_NICKNAMES_TEXT,
    brainText: MAX_BRAIN_TEXT,
    pastures: pasturesAlong(terrain.width) * pasturesAlong(terrain.depth),
    ledger: MAX_SPECIES * LEDGER_ROWS_PER_SPECIES,
    samples: MAX_SAMPLES,
    people: WAYS_OF_LIFE.length,
    zones: zones.length,
    goals: goal ? bands.length + SPARE_BANDS : 0,
    occupants: capacity * Math.min(zones.length, MAX_ZONE_OVERLAP),
    totals: 1,
    listing: capacity,
    neighbours: capacity * NEIGHBOURS,
    cells: 2 * cells,
    haste: cells,
    tiles: countAlong(terrain.width, TILE_SHIFT) * countAlong(terrain.depth, TILE_SHIFT),
    lists: capacity,
    sort: capacity,
    ranges: Math.min(squares, capacity) + 2 * Math.ceil(capacity / ROWS_PER_RANGE) + 2,
  };
}

export function mapTables<Value>(
  plan: WorldPlan,
  make: (name: TableName, rows: number) => Value,
): Record<TableName, Value> {
  const entries = Object.entries(rowsOfTables(plan)).map(([name, rows]) => [name, make(name as TableName, rows)]);
  return Object.fromEntries(entries);
}

function bytesOfLand({ heightGrid, coverGrid }: TerrainPlan): number[] {
  const sizes = [2 * heightGrid.columns * heightGrid.rows, coverGrid.columns * coverGrid.rows];
  return sizes.map((bytes) => Math.ceil(bytes / CACHE_LINE) * CACHE_LINE);
}

/** Those that few creatures use. Pages that are never touched cost nothing, so they are sized for the worst case. */
const SPARSE_TABLES: TableName[] = [
  'orders',
  'routes',
  'deferred',
  'waypoints',
  'requests',
  'wounds',
  'missiles',
  'shelters',
  'hoards',
  'occupants',
];

/** The address space that it takes, with or without its sparse tables. */
export function bytesOfWorld(plan: WorldPlan, hasSparse = true): number {
  const tables = mapTables(plan, (name, rows) =>
    hasSparse || !SPARSE_TABLES.includes(name) ? bytesOfTable(TABLES[name], rows) : 0,
  );
  return [...Object.values(tables), ...bytesOfLand(plan.terrain)].reduce((sum, bytes) => sum + bytes);
}

/**
 * Lays a world out in `buffer`, or else in a buffer for each table, as the sparse tables also are if `buffer` is too small
 * for them. `land` is copied, and without it the land is blank.
 */
export function allocateWorld(plan: WorldPlan, land: TerrainMemory | null, buffer?: SharedArrayBuffer): WorldMemory {
  const holdsSparse = buffer !== undefined && buffer.byteLength >= bytesOfWorld(plan);
  let used = 0;
  const take = (bytes: number, isSparse = false) => {
    if (!buffer || (isSparse && !holdsSparse)) return new Uint8Array(new SharedArrayBuffer(bytes));
    used += bytes;
    return new Uint8Array(buffer, used - bytes, bytes);
  };
  const { heightGrid, coverGrid } = plan.terrain;
  const [forHeights, forCover] = bytesOfLand(plan.terrain).map((bytes) => take(bytes));
  const heights = new Uint16Array(forHeights.buffer, forHeights.byteOffset, heightGrid.columns * heightGrid.rows);
  const cover = forCover.subarray(0, coverGrid.columns * coverGrid.rows);
  heights.set(land?.heights ?? []);
  cover.set(land?.cover ?? []);
  return {
    plan,
    terrain: { heights, cover },
    tables: mapTables(plan, (name, rows) => take(bytesOfTable(TABLES[name], rows), SPARSE_TABLES.includes(name))),
  };
}
