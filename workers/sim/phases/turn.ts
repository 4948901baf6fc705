import { TURN, turnBetween } from '../math/angles.ts';
import { clamp } from '../math/units.ts';
import type { Creature } from '../world/creatures.ts';
import type { World } from '../world/world.ts';

/** Proposes a heading as far toward `course` as it can turn in a tick, the short way round, and returns it. */
export function turnToward(world: World, me: Creature, course: number): number {
  const { heading, nextHeading, species } = world.creatures;
  const rate = world.species.turnRate[species[me]];
  const next = (heading[me] + clamp(turnBetween(heading[me], course), -rate, rate)) & (TURN - 1);
  nextHeading[me] = next;
  return next;
}
