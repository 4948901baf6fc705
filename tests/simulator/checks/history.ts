import { NOBODY } from '../../../workers/sim/engine/tables/table.ts';
import { hashOfWorld } from '../../../workers/sim/rules/state/hash.ts';
import { Life } from '../../../workers/sim/rules/state/tables/codes.ts';
import { TABLES } from '../../../workers/sim/rules/state/tables/layout.ts';
import { sideTablesOf } from '../../../workers/sim/rules/state/world.ts';
import { rowsWhere } from '../../support/rows.ts';
import { Fault } from './fault.ts';

/** Every value of the state, under a name that owes nothing to the order of rows. */
function valuesOf(world) {
  const { id } = world.creatures;
  const values = new Map();
  const tables = [
    ['creatures', rowsWhere(world, (life) => life !== Life.Gone)],
    ...sideTablesOf(world).map(([table, count]) => [table, [...Array(count).keys()]]),
  ];
  for (const [table, rows] of tables) {
    for (const [name, { type, isState, isSlot }] of Object.entries(TABLES[table])) {
      for (const row of isState && !isSlot ? rows : []) {
        const value = world[table][name][row];
        const key = `${table}.${name} of ${table === 'creatures' ? id[row] : row}`;
        values.set(key, type === 'row' && value !== NOBODY ? id[value] : value);
      }
    }
  }
  return values;
}

export function differencesOf(world, other, counts = (_key) => true) {
  const [ours, theirs] = [valuesOf(world), valuesOf(other)];
  return [...new Set([...ours.keys(), ...theirs.keys()])]
    .filter((key) => ours.get(key) !== theirs.get(key) && counts(key))
    .slice(0, 6)
    .map((key) => `${key} is ${ours.get(key)}, not ${theirs.get(key)}`)
    .join('; ');
}

export function checkOneHistory(served, reference) {
  if (hashOfWorld(served) === hashOfWorld(reference)) return;
  throw new Fault('history', `the server's hash is not the reference's. ${differencesOf(served, reference)}`);
}
