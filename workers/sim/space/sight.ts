import { conceals, coverAt } from '../terrain/cover.ts';
import { groundAt } from '../terrain/height.ts';
import { isLineClear } from '../terrain/sight-line.ts';
import type { Creature } from '../world/creatures.ts';
import type { World } from '../world/world.ts';
import { distanceBetween } from './measures.ts';

/** The height of its feet. It is not stored, because on the ground it follows from where the creature stands. */
export function heightOf(world: World, me: Creature): number {
  const { x, z, lift } = world.creatures;
  return groundAt(world.terrain, x[me], z[me]) + lift[me];
}

export function eyeHeightOf(world: World, me: Creature): number {
  return heightOf(world, me) + world.species.eye[world.creatures.species[me]];
}

/** Whether `other` is in range for the cover that it stands in, with a clear line from eye to eye. */
export function canSee(world: World, me: Creature, other: Creature): boolean {
  const { x, z } = world.creatures;
  const { terrain, settings } = world;
  const distance = distanceBetween(world, me, other);
  if (distance > settings.sightRange) return false;
  if (distance > settings.coverSightRange && conceals(coverAt(terrain, x[other], z[other]))) return false;
  return isLineClear(terrain, x[me], eyeHeightOf(world, me), z[me], x[other], eyeHeightOf(world, other), z[other]);
}
