import { unbalancedSpecies } from '../../../workers/queries/audit.ts';
import { NOBODY, NONE } from '../../../workers/sim/engine/tables/table.ts';
import { RequestKind } from '../../../workers/sim/rules/state/requests.ts';
import { Life } from '../../../workers/sim/rules/state/tables/codes.ts';
import { TABLES } from '../../../workers/sim/rules/state/tables/layout.ts';
import { sideTablesOf } from '../../../workers/sim/rules/state/world.ts';
import { rowsWhere } from '../../support/rows.ts';
import { Fault } from './fault.ts';

/** No id is held twice, and none comes back once it has gone. */
export class IdCheck {
  private present = new Set();
  private lastId = 0;

  check({ creatures, totals }) {
    const present = new Set();
    for (const row of rowsWhere({ creatures, totals }, (life) => life !== Life.Gone)) {
      const id = creatures.id[row];
      if (present.has(id)) throw new Fault('ids', `two creatures have the id ${id}`);
      if (id > totals.lastId[0]) throw new Fault('ids', `the id ${id} has not been dealt`);
      if (id <= this.lastId && !this.present.has(id)) throw new Fault('ids', `the id ${id} is used again`);
      present.add(id);
    }
    [this.present, this.lastId] = [present, totals.lastId[0]];
  }
}

export function checkLedger(world) {
  const [species] = unbalancedSpecies(world);
  if (species !== undefined) throw new Fault('ledger', `that of ${species} does not add up`);
  for (const [total, wanted] of [
    ['living', Life.Alive],
    ['carcasses', Life.Carcass],
  ]) {
    const [kept, counted] = [world.totals[total][0], rowsWhere(world, (life) => life === wanted).length];
    if (kept !== counted) throw new Fault('ledger', `the total of ${total} is ${kept}, and there are ${counted}`);
  }
}

/** Each herd lists just those who say that they are in it: living or just dead, of one species, in id order, and as many as its size. */
export function checkHerds(world) {
  const { id, herd: herdOf, nextInHerd, life, species } = world.creatures;
  const { leader, size } = world.herds;
  const { kind, creature } = world.requests;
  const leaving = new Set(
    creature.subarray(0, world.totals.requests[0]).filter((_, at) => kind[at] === RequestKind.LeaveHerd),
  );
  const unlisted = new Set(rowsWhere(world, (life) => life !== Life.Gone).filter((row) => herdOf[row] !== NONE));
  for (let herd = 0; herd < world.totals.herds[0]; herd++) {
    let [count, lastId] = [0, 0];
    for (let me = leader[herd]; me !== NOBODY; me = nextInHerd[me]) {
      const belongs =
        herdOf[me] === herd && (life[me] === Life.Alive || leaving.has(me)) && species[me] === species[leader[herd]];
      if (!belongs) throw new Fault('herds', `herd ${herd} lists ${id[me]}, who does not belong in it`);
      if (id[me] <= lastId) throw new Fault('herds', `herd ${herd} lists ${id[me]} after ${lastId}`);
      unlisted.delete(me);
      [count, lastId] = [count + 1, id[me]];
    }
    if (count !== size[herd]) throw new Fault('herds', `herd ${herd} lists ${count}, and its size is ${size[herd]}`);
  }
  for (const me of unlisted) throw new Fault('herds', `herd ${herdOf[me]} does not list its member ${id[me]}`);
}

/** A reference to an empty row would come to mean whoever is put there next. */
export function checkReferences(world) {
  const { life } = world.creatures;
  const rows = world.totals.rows[0];
  for (const [table, count] of [['creatures', rows], ...sideTablesOf(world)]) {
    for (const [name, { type }] of Object.entries(TABLES[table])) {
      if (type !== 'row') continue;
      const place = world[table][name]
        .subarray(0, count)
        .findIndex((row) => row !== NOBODY && !(row >= 0 && row < rows && life[row] !== Life.Gone));
      const holder = table === 'creatures' ? `creature ${world.creatures.id[place]}` : `entry ${place}`;
      if (place >= 0) throw new Fault('references', `${table}.${name} of ${holder} points at an empty row`);
    }
  }
}
