import {
  type ColumnArray,
  type Columns,
  type Crew,
  deriveFromSpecies,
  describeHerd,
  followEdits,
  indexAddedWalls,
  indexCensus,
  initializeWorld,
  mixWide,
  type NameLists,
  NOBODY,
  readyRows,
  recode,
  setOwner,
  sideTablesOf,
  sortRows,
  TABLES,
  type TableName,
  type TerrainMemory,
  takeCensus,
  takeSample,
  totalsRowOf,
  viewOf,
  type World,
  type WorldPlan,
} from '../sim/index.ts';
import { columnOfNames, findColumn, type SavedColumn, upgradeColumns } from './saved-columns.ts';

/** Raise it when the same state and inputs no longer give the same next tick. Older journals then replay only roughly. */
export const RULES_VERSION = 7;

/** All of a world that changes, by name, so that a later version can add, drop or widen columns. */
export interface SavedState {
  tick: number;
  columns: SavedColumn[];
}

/** All that it takes to bring a world back. */
export interface SavedWorld {
  plan: WorldPlan;
  land: TerrainMemory;
  state: SavedState;
}

function stateColumnsOf(world: World): SavedColumn[] {
  const tables: [TableName, number][] = [['creatures', world.totals.rows[0]], ...sideTablesOf(world)];
  const columns = tables.flatMap(([table, rows]) =>
    Object.entries(TABLES[table] as Columns)
      // The hash of an id is noise to a compressor, and is quickly made again.
      .filter(([name, { isState }]) => isState && name !== 'idHash')
      .map(([name, { type }]) => ({
        table,
        name,
        type,
        values: (world[table] as Record<string, ColumnArray>)[name].subarray(0, rows),
      })),
  );
  return [...columns, columnOfNames(world.rulebook.names)];
}

/**
 * Copies every `parts`th column, so that workers can share the job. The copies are in shared memory, and so pass to
 * the storage worker without another. `into` is reused if it is large enough, which spares the cost of fresh pages.
 */
export function copyColumns(
  world: World,
  { part, parts, into }: { part: number; parts: number; into?: SharedArrayBuffer },
): SavedColumn[] {
  world.shards?.loadAll('to read');
  const mine = stateColumnsOf(world).filter((_, index) => index % parts === part);
  const bytesOf = (values: ColumnArray) => Math.ceil(values.byteLength / 8) * 8;
  const bytes = mine.reduce((sum, { values }) => sum + bytesOf(values), 0);
  const buffer = into && into.byteLength >= bytes ? into : new SharedArrayBuffer(bytes + (bytes >> 5));
  let offset = 0;
  return mine.map((column) => {
    const values = viewOf(column.type, buffer, offset, column.values.length);
    values.set(column.values);
    offset += bytesOf(values);
    return { ...column, values };
  });
}

/** A world that was stored without a ledger begins one with those that it has. */
function openLedger(world: World): void {
  world.totals.species[0] = world.plan.species.length;
  for (let species = 0; species < world.totals.species[0]; species++)
    world.ledger.start[totalsRowOf(species)] = world.species.living[species];
  takeSample(world);
}

/** A world that was stored before its rules were local has no herd records, last known places or census. */
function makeLocal(world: World): void {
  const { owner } = world.creatures;
  for (let herd = 0; herd < world.totals.herds[0]; herd++)
    if (world.herds.leader[herd] !== NOBODY) describeHerd(world, herd);
  for (let me = 0; me < world.totals.rows[0]; me++) if (owner[me] !== NOBODY) setOwner(world, me, owner[me]);
  takeCensus(world);
}

/** A column that was not saved takes its initial value, and one that is no longer known is dropped. */
export function restoreWorld(world: World, crew: Crew, state: SavedState): void {
  const columns = upgradeColumns(state.columns);
  const storedNames: NameLists = JSON.parse(new TextDecoder().decode(findColumn(columns, 'names', 'json')));
  const rowsOf = (table: string) => columns.find((column) => column.table === table)?.values.length ?? 0;
  initializeWorld(world);
  readyRows(world, rowsOf('creatures'));
  const coded: [list: string, codes: ColumnArray][] = [];
  for (const table of Object.keys(TABLES) as TableName[]) {
    const declared: Columns = TABLES[table];
    const live: Record<string, ColumnArray> = world[table];
    for (const [name, { isState, initial, names }] of Object.entries(declared)) {
      const saved = findColumn(columns, table, name);
      if (isState && saved) {
        live[name].set(saved);
        if (names) coded.push([names, live[name].subarray(0, saved.length)]);
      }
      // The species tables have been filled from the plan, which is a better default than zero.
      else if (isState && table !== 'species' && table !== 'relations') live[name].fill(initial, 0, rowsOf(table));
    }
  }

  const { id, idHash } = world.creatures;
  world.totals.rows[0] = rowsOf('creatures');
  for (let row = 0; row < world.totals.rows[0]; row++) idHash[row] = id[row] === 0 ? 0 : mixWide(0, id[row]);
  world.tick = world.totals.tick[0];
  followEdits(world);
  indexAddedWalls(world);
  // Only now, since the world's own brains add to the names of rules.
  for (const [list, codes] of coded) recode(world.rulebook.names, list, storedNames[list], codes);
  if (rowsOf('ledger') === 0) openLedger(world);
  if (findColumn(columns, 'herds', 'id')) indexCensus(world);
  else makeLocal(world);
  deriveFromSpecies(world);
  sortRows(world, crew);
}
