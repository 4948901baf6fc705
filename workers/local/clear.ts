import { type ColumnArray, sideTablesOf, TABLES, type TableName, type World } from '../sim/index.ts';

/** Each of their rows is written before it is read. */
const SCRATCH_TABLES: TableName[] = ['wounds', 'lists', 'sort', 'wallEntries'];
const CREATURE_TABLES: TableName[] = ['creatures', 'listing', 'neighbours'];

/** Makes a world's memory as good as new. It writes only the rows that were used, so that untouched pages stay so. */
export function clearWorld(world: World): void {
  const used = new Map(sideTablesOf(world));
  const usedShare = world.totals.readyRows[0] / world.plan.capacity;
  for (const name of Object.keys(TABLES) as TableName[]) {
    if (SCRATCH_TABLES.includes(name)) continue;
    const share = CREATURE_TABLES.includes(name) ? usedShare : 1;
    for (const column of Object.values<ColumnArray>(world[name]))
      column.fill(0, 0, used.get(name) ?? Math.ceil(share * column.length));
  }
}
