import type { World } from '../sim/index.ts';
import { isFighting, Life, NOBODY } from '../sim/index.ts';
import { sumAcrossShards } from './across-shards.ts';

export interface Activity {
  living: number;
  /** Took a step in the last tick. */
  moving: number;
  holdingTarget: number;
  /** Winding up a strike, or recovering from one with its foe still in view. Chasing alone does not count. */
  fighting: number;
}

export function countBusy(world: World): Int32Array {
  const { life, pace, target, action, strikeAt } = world.creatures;
  let [moving, holdingTarget, fighting] = [0, 0, 0];
  for (let me = 0; me < world.totals.rows[0]; me++) {
    if (life[me] !== Life.Alive) continue;
    if (pace[me] > 0) moving++;
    if (target[me] !== NOBODY) holdingTarget++;
    if (isFighting(action[me]) && world.tick - strikeAt[me] < world.settings.strikeRecovery) fighting++;
  }
  return Int32Array.of(moving, holdingTarget, fighting);
}

export function countActivity(world: World): Activity {
  const [moving, holdingTarget, fighting] = sumAcrossShards(world, countBusy, undefined);
  return { living: world.totals.living[0], moving, holdingTarget, fighting };
}
