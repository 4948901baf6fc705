import { angleBetween } from '../../engine/math/angles.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import { COVERS } from '../../engine/terrain/cover-kinds.ts';
import { groundAt } from '../../engine/terrain/height.ts';
import { isLineClear } from '../../engine/terrain/sight-line.ts';
import { Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, headingToward } from './distances.ts';
import { isUnseen } from './sides.ts';

/** The height of its feet. It is not stored, because on the ground it follows from where the creature stands. */
export function heightOf(world: World, me: Creature): number {
  const { x, z, lift } = world.creatures;
  return groundAt(world.terrain, x[me], z[me]) + lift[me];
}

export function eyeHeightOf(world: World, me: Creature): number {
  return heightOf(world, me) + world.species.eye[world.creatures.species[me]];
}

function isInCover(world: World, me: Creature): boolean {
  const { x, z, posture } = world.creatures;
  return posture[me] !== Posture.Airborne && COVERS[coverAt(world.terrain, x[me], z[me])].conceals;
}

/** Whether `other` is in range for the cover that it stands in, with a clear line from eye to eye. */
function isInPlainSight(world: World, me: Creature, other: Creature): boolean {
  const { x, z } = world.creatures;
  const { terrain, settings } = world;
  const distance = distanceBetween(world, me, other);
  if (distance > settings.sightRange || (distance > settings.coverSightRange && isInCover(world, other))) return false;
  return isLineClear(terrain, x[me], eyeHeightOf(world, me), z[me], x[other], eyeHeightOf(world, other), z[other]);
}

export function isInFrontOf(world: World, me: Creature, other: Creature, angle: number): boolean {
  return angleBetween(world.creatures.heading[me], headingToward(world, me, other)) <= angle;
}

/** Whether it would make out `sneaker`, were that sneaking. */
export function detects(world: World, me: Creature, sneaker: Creature): boolean {
  const { detectAngle, stillRange } = world.settings;
  if (!isInFrontOf(world, me, sneaker, detectAngle)) return false;
  const keepsStill = world.creatures.pace[sneaker] === 0 && isInCover(world, sneaker);
  return !(keepsStill && distanceBetween(world, me, sneaker) > stillRange) && isInPlainSight(world, me, sneaker);
}

export function canSee(world: World, me: Creature, other: Creature): boolean {
  return isUnseen(world, other) ? detects(world, me, other) : isInPlainSight(world, me, other);
}
