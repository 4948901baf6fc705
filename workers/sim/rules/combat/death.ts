import { removeFromIndex, updateInIndex } from '../../engine/space/cell-index.ts';
import { NOBODY, resetRows } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { forItsAge } from '../life/age.ts';
import { radiusOf } from '../perception/distances.ts';
import { kindOf } from '../perception/kinds.ts';
import { addToLedger, type Cause } from '../population/ledger.ts';
import { dropRole } from '../population/roles.ts';
import { Action, Flag, Life, Posture, Rule, Step } from '../state/codes.ts';
import { CREATURE_COLUMNS, type Creature } from '../state/creatures.ts';
import { eventAbout } from '../state/events.ts';
import { idOrNull } from '../state/lookup.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import type { World } from '../state/world.ts';

/** Serial. What happens to a creature's row, herd and band when it dies, and when its carcass is gone. */

export function die(world: World, me: Creature, cause: Cause, killer: Creature): void {
  const { creatures, totals } = world;
  const species = creatures.species[me];
  world.events?.push({
    kind: 'death',
    ...eventAbout(world, me),
    species: nameOfSpecies(world, species),
    cause,
    by: idOrNull(world, killer),
  });
  dropRole(world, me, 'died');
  creatures.lift[me] = floorUnder(
    world.terrain.walls,
    creatures.x[me],
    creatures.z[me],
    radiusOf(world, me),
    creatures.lift[me],
  );
  creatures.posture[me] = Posture.OnFoot;
  creatures.climb[me] = 0;
  creatures.life[me] = Life.Carcass;
  creatures.action[me] = Action.Dead;
  creatures.rule[me] = Rule.Dead;
  creatures.hitPoints[me] = 0;
  creatures.pace[me] = 0;
  creatures.flags[me] &= Flag.Young;
  creatures.step[me] = Step.Free;
  creatures.meat[me] = forItsAge(world, me, world.species.meat[species]);
  addToLedger(world, species, cause);
  world.species.living[species]--;
  totals.living[0]--;
  totals.carcasses[0]++;
  updateInIndex(world, me, kindOf(world, me));
}

/** Whoever still refers to it lets go in this tick's `look` and `decide`, before the row can be used again. */
export function removeCarcass(world: World, me: Creature): void {
  const { shooter } = world.missiles;
  for (let missile = 0; missile < world.totals.missiles[0]; missile++)
    if (shooter[missile] === me) shooter[missile] = NOBODY;
  removeFromIndex(world, me);
  resetRows(CREATURE_COLUMNS, world.creatures, me, me + 1);
  world.totals.carcasses[0]--;
}
