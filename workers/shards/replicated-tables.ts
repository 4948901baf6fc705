import type { Columns, Creature, TableName, World } from '../sim/index.ts';
import {
  deriveFromSpecies,
  followEdits,
  indexAddedWalls,
  indexCensus,
  NOBODY,
  STEERING_COLUMNS,
  scatter,
  sideTablesOf,
  TABLES,
} from '../sim/index.ts';
import type { Patches } from './patches.ts';
import { applyPatch, differences, Mirror, valuesAt } from './patches.ts';
import type { Translate } from './records.ts';
import { columnsOf, holdsRows } from './records.ts';

/** The world-wide tables, of which each shard has a copy that the coordinator patches every tick. */

/** These travel with their creatures, or as lists. */
const NOT_WORLD_WIDE: TableName[] = ['orders', 'deferred', 'routes', 'waypoints', 'missiles', 'requests'];
/** No phase reads these, and they are large. */
const SERIAL_ONLY: TableName[] = ['pastures', 'ledger', 'samples', 'signs', 'occupants'];
const OWN_TOTALS = ['missiles', 'requests'];

interface Replicated {
  table: TableName;
  column: string;
  name: string;
}

const COLUMNS = new Map(
  (Object.keys(TABLES) as TableName[]).map((table) => [
    table,
    Object.entries(TABLES[table] as Columns)
      .filter(([column, { isState }]) => isState && !(table === 'totals' && OWN_TOTALS.includes(column)))
      .filter(() => !NOT_WORLD_WIDE.includes(table) && !SERIAL_ONLY.includes(table))
      .map(([column]): Replicated => ({ table, column, name: `${table}.${column}` })),
  ]),
);

export function diffTables(world: World, sent: Mirror): Patches {
  const patches: Patches = {};
  for (const [table, rows] of sideTablesOf(world))
    for (const { column, name } of COLUMNS.get(table) ?? [])
      sent.diff(patches, name, columnsOf(world, table)[column], rows);
  return patches;
}

/** A shard's copy. */
export class Replica {
  private readonly world: World;
  /** The coordinator's values of the columns that differ here: those that hold keys, and those that leaders steer by. */
  private readonly known = new Mirror();
  private herds = 0;

  constructor(world: World) {
    this.world = world;
  }

  apply(patches: Patches): void {
    const { world } = this;
    const { totals } = world;
    const [orders, routes] = [totals.orders[0], totals.routes[0]];
    for (const [name, patch] of Object.entries(patches)) {
      const [table, column] = name.split('.') as [TableName, string];
      const live = columnsOf(world, table)[column];
      if (holdsRows(table, column) || (table === 'herds' && column in STEERING_COLUMNS))
        this.known.patch(patches, name, live, live.length);
      if (!holdsRows(table, column)) applyPatch(live, patch);
    }

    world.orders.creature.fill(NOBODY, orders, totals.orders[0]);
    world.routes.creature.fill(NOBODY, routes, totals.routes[0]);
    world.tick = totals.tick[0];
    followEdits(world);
    const touches = (...starts: string[]) =>
      Object.keys(patches).some((name) => starts.some((start) => name.startsWith(start)));
    if (touches('totals.species', 'totals.rulesEdition')) deriveFromSpecies(world);
    if (touches('totals.wallsEdition')) indexAddedWalls(world);
    if (touches('census.', 'totals.census')) indexCensus(world);
  }

  /**
   * Phases only compare the leaders of herds and bands with rows, so one that is not held here needs no row. `stale` has
   * the herds of those who have come or gone.
   */
  findLeaders({ 'herds.leader': patch }: Patches, stale: number[], referenceTo: Translate): void {
    const { herds, bands, totals } = this.world;
    const find = (name: string, live: Int32Array, rows: Iterable<number>) => {
      const keys = this.known.column(name, live, live.length);
      for (const row of rows) live[row] = keys[row] === NOBODY ? NOBODY : referenceTo(keys[row]);
    };
    find('herds.leader', herds.leader, stale);
    find('herds.leader', herds.leader, patch?.at ?? patch?.values.keys() ?? []);
    // A new herd's leader may have the key 0, which no patch shows.
    find(
      'herds.leader',
      herds.leader,
      Array.from({ length: totals.herds[0] - this.herds }, (_, place) => this.herds + place),
    );
    this.herds = totals.herds[0];
    find('bands.lead', bands.lead, bands.lead.subarray(0, totals.bands[0]).keys());
  }

  /** What the leaders that it owns have changed. All of it is undone here, since a ghost may have steered wrongly. */
  takeSteering(owns: (me: Creature) => boolean): Patches {
    const { herds, totals } = this.world;
    const patches: Patches = {};
    for (const column of Object.keys(STEERING_COLUMNS)) {
      const live = columnsOf(this.world, 'herds')[column];
      const known = this.known.column(`herds.${column}`, live, live.length);
      const changed = differences(live, known, totals.herds[0]);
      if (!changed) continue;
      const at = changed.filter((herd) => owns(herds.leader[herd]));
      patches[column] = { at, values: valuesAt(live, at) };
      scatter(live, valuesAt(known, changed), changed);
    }
    return patches;
  }
}
