import { scaled } from './settings.ts';
import { Gait } from './words.ts';
import type { World } from './world.ts';

/** The length of a full step. */
export function strideOf(world: World, species: number, gait: Gait): number {
  const walk = world.species.walk[species];
  if (gait === Gait.Walk) return walk;
  if (gait === Gait.Stand) return 0;
  return scaled(walk, gait === Gait.Run ? world.settings.runSpeed : world.settings.sprintSpeed);
}
