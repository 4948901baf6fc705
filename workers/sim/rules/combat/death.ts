import { removeFromIndex, updateInIndex } from '../../engine/space/cell-index.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { forItsAge } from '../life/age.ts';
import { radiusOf } from '../perception/distances.ts';
import { Kind, kindOf } from '../perception/kinds.ts';
import { addToLedger, CAUSES, type Cause } from '../population/ledger.ts';
import { forgetRole, releaseEntries } from '../population/roles.ts';
import { lookNow, wake } from '../state/due.ts';
import { eventAbout, idOrNull } from '../state/lookup.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import { codeOf } from '../state/stored-names.ts';
import { Action, Flag, Life, Posture, Rule, Step } from '../state/tables/codes.ts';
import { CREATURE_COLUMNS, type Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Makes a carcass of its row. It keeps its places in the side tables until the tick has ended. */
export function die(world: World, me: Creature): void {
  const { creatures } = world;
  forgetRole(world, me);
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
  wake(world, me);
  creatures.meat[me] = forItsAge(world, me, world.species.meat[creatures.species[me]]);
  updateInIndex(world, me, kindOf(world, me));
  if (creatures.herd[me] !== NONE) addRequest(world, RequestKind.LeaveHerd, me);
}

/** Serial. The world-wide part of a death. */
export function recordDeath(world: World, me: Creature, cause: Cause, killer: Creature): void {
  const species = world.creatures.species[me];
  world.creatures.diedOf[me] = codeOf(world.rulebook.names, 'cause', cause);
  world.creatures.killerSpecies[me] = killer === NOBODY ? NONE : world.creatures.species[killer];
  world.events?.push({
    kind: 'death',
    ...eventAbout(world, me),
    species: nameOfSpecies(world, species),
    cause,
    by: idOrNull(world, killer),
  });
  releaseEntries(world, me, 'died');
  countDeath(world, me, cause);
}

export function countDeath(world: World, me: Creature, cause: Cause): void {
  const species = world.creatures.species[me];
  addToLedger(world, species, cause);
  world.species.living[species]--;
  world.totals.living[0]--;
  world.totals.carcasses[0]++;
}

/** Serial. The row may be used again at once, so those who have it in mind let go. */
export function removeCarcass(world: World, me: Creature): void {
  const { x, z, meal, quarry } = world.creatures;
  const { shooter } = world.missiles;
  for (let missile = 0; missile < world.totals.missiles[0]; missile++)
    if (shooter[missile] === me) shooter[missile] = NOBODY;
  for (const other of world.directory.around(x[me], z[me], world.settings.sightRange, Kind.Living)) {
    if (meal[other] !== me) continue;
    meal[other] = NOBODY;
    lookNow(world, other);
    if (quarry[other] === me) quarry[other] = NOBODY;
  }
  removeFromIndex(world, me);
  resetRows(CREATURE_COLUMNS, world.creatures, me, me + 1);
  world.totals.carcasses[0]--;
}

/** Null for the living, and for a carcass from a world that was stored without it. */
export function deathOf(world: World, me: Creature): { cause: Cause; killerSpecies: string | null } | null {
  const { diedOf, killerSpecies } = world.creatures;
  const cause = CAUSES.find((name) => name === world.rulebook.names.cause[diedOf[me]]);
  if (!cause) return null;
  return { cause, killerSpecies: killerSpecies[me] === NONE ? null : nameOfSpecies(world, killerSpecies[me]) };
}
