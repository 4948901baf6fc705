import { below, mix, mixWide } from '../../engine/math/random.ts';
import type { Creature } from './tables/creatures.ts';
import type { World } from './world.ts';

/** What a roll is for. Two rolls of one creature in one tick differ only by this. */
export const enum Purpose {
  GrazePhase = 0,
  GrazeSpell = 1,
  SpotHeading = 2,
  SpotDistance = 3,
  Course = 4,
  Join = 5,
  AimLeft = 6,
  AimRight = 7,
  Bolt = 8,
  Leave = 9,
  Breed = 10,
  Birthplace = 11,
  BreakOff = 12,
  Encounter = 13,
}

/** From 0 up to `limit`: a hash of seed, tick, id and purpose, so the same whoever works it out, and in any order. */
export function roll(world: World, me: Creature, purpose: Purpose, limit: number): number {
  return below(mix(mix(mix(world.seedHash, world.tick), world.creatures.idHash[me]), purpose), limit);
}

/** The same for every member of a herd. */
export function rollForHerd(world: World, herd: number, purpose: Purpose, limit: number): number {
  return below(mix(mixWide(mix(world.seedHash, world.tick), world.herds.id[herd]), purpose), limit);
}
