import { eastOf, southOf } from '../math/angles.ts';
import { FOOT } from '../math/units.ts';
import { firmRoomAt, isFirmGround, roomToEdge } from '../terrain/footing.ts';
import type { Creature } from '../world/creatures.ts';
import type { World } from '../world/world.ts';
import { radiusOf } from './measures.ts';

/** Water and cliffs are tested at points this far apart. */
const PROBE_SPACING = 3 * FOOT;

/** How far it can go, any way, before the ground could stop it. */
export function groundRoomOf(world: World, me: Creature): number {
  const { x, z } = world.creatures;
  const { terrain } = world;
  const toEdge = roomToEdge(terrain, x[me], z[me]) - radiusOf(world, me);
  return Math.max(0, Math.min(toEdge, firmRoomAt(terrain, x[me], z[me], world.settings.maxGrade)));
}

/** Whether the ground lets it go `distance` along `heading`. */
export function isGroundClear(world: World, me: Creature, heading: number, distance: number): boolean {
  const { terrain } = world;
  const { maxGrade } = world.settings;
  const x = world.creatures.x[me];
  const z = world.creatures.z[me];
  const toEdge = roomToEdge(terrain, x + eastOf(heading, distance), z + southOf(heading, distance));
  if (toEdge < Math.min(radiusOf(world, me), roomToEdge(terrain, x, z))) return false;
  for (let along = distance; along > 0; along -= PROBE_SPACING) {
    if (isFirmGround(terrain, x + eastOf(heading, along), z + southOf(heading, along), maxGrade)) continue;
    // One that was put down in water or on a cliff may scramble out.
    return !isFirmGround(terrain, x, z, maxGrade);
  }
  return true;
}
