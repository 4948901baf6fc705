import { FOOT, lengthOf } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import type { CreatureEvent } from './events.ts';
import { speciesOf } from './species-list.ts';
import { Life, Role } from './tables/codes.ts';
import type { Creature } from './tables/creatures.ts';
import { IN_MIND } from './tables/creatures.ts';
import type { World } from './world.ts';

/** The id that an address stands for: an id, a name, or an id written as text. NaN if there is no such name. */
export function idOf(world: World, address: number | string): number {
  if (typeof address === 'number') return address;
  return world.idByName.get(address) ?? (/^\d+$/.test(address) ? Number(address) : Number.NaN);
}

/** Searches the whole id column, so it is for questions from outside and not for the tick. */
export function rowOf(world: World, address: number | string): Creature {
  const id = idOf(world, address);
  // An empty row has the id 0.
  const me = id > 0 ? world.creatures.id.subarray(0, world.totals.rows[0]).indexOf(id) : NOBODY;
  world.shards?.loadRows([me]);
  return me;
}

/** Like `rowOf`, it searches whole columns. */
export function referrersOf({ creatures, totals, shards }: World, me: Creature): Creature[] {
  shards?.loadReferrers(me);
  const found = new Set<Creature>();
  for (const name of IN_MIND) {
    const column = creatures[name].subarray(0, totals.rows[0]);
    for (let row = column.indexOf(me); row >= 0; row = column.indexOf(me, row + 1))
      if (creatures.life[row] !== Life.Absent) found.add(row);
  }
  return [...found].sort((a, b) => creatures.id[a] - creatures.id[b]);
}

export function idOrNull(world: World, other: Creature): number | null {
  return other === NOBODY ? null : world.creatures.id[other];
}

/** The living creatures on a band's side, in id order. */
export function sideOf(world: World, band: number): Creature[] {
  const { creatures, orders } = world;
  const side: Creature[] = [];
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    const creature = orders.creature[entry];
    if (creature !== NOBODY && creatures.band[creature] === band) side.push(creature);
  }
  return side.sort((a, b) => creatures.id[a] - creatures.id[b]);
}

/** Its side, without the allies. */
export function membersOfBand(world: World, band: number): Creature[] {
  return world.directory.sideOf(band).filter((me) => world.creatures.role[me] === Role.Member);
}

/** How many of each species are alive. Species with none are left out. */
export function censusOf(world: World): Record<string, number> {
  const counts = speciesOf(world).map(({ name }, index) => [name, world.species.living[index]] as const);
  return Object.fromEntries(counts.filter(([, living]) => living > 0));
}

/** The closest shelter within `range`, or NONE. */
export function shelterNear(world: World, x: number, z: number, range: number): number {
  const { shelters } = world;
  let closest = NONE;
  let least = range + 1;
  for (let shelter = 0; shelter < world.totals.shelters[0]; shelter++) {
    const distance = lengthOf(shelters.x[shelter] - x, shelters.z[shelter] - z);
    if (distance >= least) continue;
    closest = shelter;
    least = distance;
  }
  return closest;
}

/** What every event about a creature begins with. */
export function eventAbout(world: World, me: Creature): CreatureEvent {
  const { id, x, z } = world.creatures;
  return { tick: world.tick, creature: id[me], x: x[me] / FOOT, z: z[me] / FOOT };
}
