import { TICKS_PER_SECOND } from '../engine/math/units.ts';
import { NOBODY } from '../engine/tables/table.ts';
import { die, removeCarcass } from './combat/death.ts';
import { flyMissiles, launch } from './combat/missiles.ts';
import { blowOf, inflictWounds } from './combat/wounds.ts';
import { taskOf } from './decisions/conditions/orders.ts';
import { grazeHerd, mergeHerd, splitHerd, stray } from './herds/changes.ts';
import { giveBirth } from './life/birth.ts';
import { expireRole, makeDemand } from './population/roles.ts';
import { Flag, Life, Sneak } from './state/codes.ts';
import type { Creature } from './state/creatures.ts';
import { Intent, takeIntents } from './state/intents.ts';
import type { World } from './state/world.ts';

/** Serial. Carries out the tick's intents, each kind in id order, and flies the missiles. */

export function applyIntents(world: World): void {
  const { totals, creatures } = world;
  // The phases before have finished with these lists.
  totals.crossings[0] = totals.due[0] = 0;
  if (totals.intents[0] + totals.missiles[0] === 0) return;
  const intents = takeIntents(world);
  // First, because a row that is emptied in this tick may be referred to until the tick ends.
  for (const parent of intents[Intent.Breed]) giveBirth(world, parent);
  for (const leader of intents[Intent.Graze]) grazeHerd(world, leader);
  for (const me of intents[Intent.Stray]) stray(world, me);
  for (const leader of intents[Intent.Split]) splitHerd(world, leader);
  for (const leader of intents[Intent.Merge]) mergeHerd(world, leader);

  for (const carcass of intents[Intent.Rot]) removeCarcass(world, carcass);
  for (const eater of intents[Intent.Bite]) takeBite(world, eater);
  for (const thief of intents[Intent.Demand]) makeDemand(world, thief);
  const wounds = [...flyMissiles(world), ...intents[Intent.Blow].map((striker) => blowOf(world, striker))];
  for (const thrower of intents[Intent.Throw]) launch(world, thrower);
  for (const striker of [...intents[Intent.Blow], ...intents[Intent.Throw]]) endStealth(world, striker);
  inflictWounds(world, wounds);

  const isAlive = (me: Creature) => creatures.life[me] === Life.Alive;
  for (const me of intents[Intent.Starve].filter(isAlive)) die(world, me, 'starvation', NOBODY);
  for (const me of intents[Intent.DieOfAge].filter(isAlive)) die(world, me, 'age', NOBODY);
  for (const me of intents[Intent.ExpireRole].filter(isAlive)) expireRole(world, me);
}

/** A stealthy attack becomes an open one with its first blow or throw. */
function endStealth(world: World, striker: Creature): void {
  if (taskOf(world, striker).strikesFromHiding) world.creatures.sneak[striker] = Sneak.Off;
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
