/** Serial. What happens to a creature's row, herd and band when it dies, and when its carcass is gone. */

import { FOOT } from '../math/units.ts';
import { relist, unlist } from '../space/cell-index.ts';
import { radiusOf } from '../space/measures.ts';
import { floorUnder } from '../terrain/walls.ts';
import { CREATURE_COLUMNS, type Creature } from '../world/creatures.ts';
import { leaveHerd } from '../world/herds.ts';
import { sideOf } from '../world/lookup.ts';
import { NOBODY, NONE, resetRows } from '../world/table.ts';
import { Action, Life, Rule, Step } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { endOrder } from './order-status.ts';

const REFERENCES = (Object.keys(CREATURE_COLUMNS) as (keyof typeof CREATURE_COLUMNS)[]).filter(
  (name) => CREATURE_COLUMNS[name].type === 'row',
);

function leaveBand(world: World, me: Creature): void {
  const { band, orders } = world.creatures;
  if (orders[me] === NONE) return;
  endOrder(world, orders[me], 'failed', 'died');
  world.orders.creature[orders[me]] = NOBODY;
  orders[me] = NONE;
  if (world.bands.lead[band[me]] === me) world.bands.lead[band[me]] = sideOf(world, band[me])[0] ?? NOBODY;
}

export function die(world: World, me: Creature, cause: string, killer: Creature): void {
  const { creatures, totals } = world;
  const species = creatures.species[me];
  world.events?.push({
    kind: 'death',
    tick: world.tick,
    creature: creatures.id[me],
    species: world.plan.species[species].name,
    cause,
    by: killer === NOBODY ? null : creatures.id[killer],
    x: creatures.x[me] / FOOT,
    z: creatures.z[me] / FOOT,
  });
  leaveHerd(world, me);
  leaveBand(world, me);
  if (creatures.route[me] !== NONE) world.routes.creature[creatures.route[me]] = NOBODY;
  creatures.route[me] = NONE;
  creatures.lift[me] = floorUnder(
    world.terrain.walls,
    creatures.x[me],
    creatures.z[me],
    radiusOf(world, me),
    creatures.lift[me],
  );
  for (const name of REFERENCES) creatures[name][me] = NOBODY;
  creatures.life[me] = Life.Carcass;
  creatures.action[me] = Action.Dead;
  creatures.rule[me] = Rule.Dead;
  creatures.hitPoints[me] = 0;
  creatures.pace[me] = 0;
  creatures.flags[me] = 0;
  creatures.step[me] = Step.Free;
  creatures.meat[me] = world.species.meat[species];
  world.species.living[species]--;
  totals.living[0]--;
  totals.carcasses[0]++;
  relist(world, me);
}

/** Whoever still refers to it lets go in this tick's `look` and `decide`, before the row can be used again. */
export function removeCarcass(world: World, me: Creature): void {
  unlist(world, me);
  resetRows(CREATURE_COLUMNS, world.creatures, me, me + 1);
  world.totals.carcasses[0]--;
}
