/** Serial. Lands the tick's blows and bites, in id order, and clears away what is eaten or rotten. */
import { FOOT, POINT, TICKS_PER_SECOND } from '../math/units.ts';
import type { Creature } from '../world/creatures.ts';
import { NOBODY } from '../world/table.ts';
import { Action, Flag, Life } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { die, removeCarcass } from './death.ts';
import { creaturesIntending, Intent } from './intents.ts';

export function applyIntents(world: World): void {
  if (world.totals.intents[0] === 0) return;
  const { life } = world.creatures;
  for (const carcass of creaturesIntending(world, Intent.Rot)) removeCarcass(world, carcass);
  for (const eater of creaturesIntending(world, Intent.Bite)) takeBite(world, eater);
  // Nobody dies until all have landed, so two can kill each other.
  const strikers = creaturesIntending(world, Intent.Blow);
  const deaths = strikers.map((striker) => landBlow(world, striker)).filter((death) => death !== null);
  for (const { victim, cause, killer } of deaths) if (life[victim] === Life.Alive) die(world, victim, cause, killer);
  world.totals.intents[0] = 0;
}

function landBlow(world: World, striker: Creature) {
  const { id, x, z, quarry, species, action, hitPoints, hurtAt, hurtBy, lookAt } = world.creatures;
  const victim = quarry[striker];
  const damage = world.species.damage[species[striker]];
  hitPoints[victim] -= damage;
  hurtAt[victim] = world.tick;
  hurtBy[victim] = striker;
  lookAt[victim] = world.tick;
  world.events?.push({
    kind: 'hit',
    tick: world.tick,
    creature: id[victim],
    by: id[striker],
    damage: damage / POINT,
    x: x[victim] / FOOT,
    z: z[victim] / FOOT,
  });
  if (hitPoints[victim] > 0) return null;
  return { victim, killer: striker, cause: action[striker] === Action.Hunt ? 'predation' : 'fight' };
}

function takeBite(world: World, eater: Creature): void {
  const { quarry, life, meat, species, hunger, flags, lookAt, meal } = world.creatures;
  const carcass = quarry[eater];
  if (life[carcass] !== Life.Carcass) return;
  const appetite = world.species.appetite[species[eater]];
  const mouthful = Math.min(meat[carcass], Math.ceil((appetite * TICKS_PER_SECOND) / world.settings.mealTime));
  meat[carcass] -= mouthful;
  // A second's hunger is added back on the same beat, so that much more comes off.
  const relief = Math.ceil((world.species.hungryAfter[species[eater]] * mouthful) / appetite) + TICKS_PER_SECOND;
  hunger[eater] = Math.max(0, hunger[eater] - relief);
  if (hunger[eater] === 0) {
    flags[eater] &= ~Flag.Hunting;
    meal[eater] = NOBODY;
    lookAt[eater] = world.tick;
  }
  if (meat[carcass] === 0) removeCarcass(world, carcass);
}
