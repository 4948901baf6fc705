import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { isOpenAround } from '../../engine/terrain/cover.ts';
import { staysClear } from '../../engine/terrain/sight-room.ts';
import { SLACK } from '../movement/steering.ts';
import { wakeToThink } from '../state/due.ts';
import { Flag, Role, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween } from './distances.ts';
import { isWeakerThan, sparingRangeOf } from './ignoring.ts';
import { Kind } from './kinds.ts';
import { flies, hasFlag, traitsOf } from './sides.ts';

/** A grazing animal often has a stranger in view for minutes on end, and does nothing about it. */

export function isOnlyWatching(world: World, me: Creature): boolean {
  const { target, rule, role, pace } = world.creatures;
  if (hasFlag(world, me, Flag.Engaged) || role[me] !== Role.Wild || target[me] === NOBODY) return false;
  const isHurrying = pace[target[me]] > world.totals.calmStep[0] && !flies(world, target[me]);
  return (rule[me] === Rule.Graze || rule[me] === Rule.Tired) && !isHurrying;
}

/** For one that hurries, is hurt or changes its role, which those who watch it have not allowed for. */
export function wakeWatchersOf(world: World, me: Creature): void {
  const { x, z, target } = world.creatures;
  const range = world.settings.sightRange + 2 * world.totals.fastestStep[0];
  const count = findAround(world, x[me], z[me], range, Kind.WildOnLand);
  const rows = foundRows(world);
  for (let index = 0; index < count; index++) if (target[rows[index]] === me) wakeToThink(world, rows[index]);
}

/** A shortcut: for how many ticks, up to `most`, its target is sure to stay in sight, and to pass none of the limits. */
export function ticksOfSameWatch(world: World, me: Creature, most: number, margin: number): number {
  const { x, z, species, target, lift } = world.creatures;
  const { terrain, settings } = world;
  const other = target[me];
  if (!isOnlyWatching(world, me) || flies(world, me) || flies(world, other) || (lift[me] | lift[other]) !== 0) return 0;

  const distance = distanceBetween(world, me, other);
  const step = Math.max(world.totals.calmStep[0], settings.easeStep + SLACK);
  const maySpare = traitsOf(world, me).meetsThreat === 'fight' && isWeakerThan(world, other, settings.halfDeadHealth);
  const nearest = Math.max(settings.closeRange, maySpare ? sparingRangeOf(world, me) : 0);
  const leeway = Math.min(margin, settings.sightRange - distance, distance - nearest) - SLACK;
  const ticks = Math.min(most, (leeway / (2 * step)) | 0);
  if (ticks <= 0) return 0;
  const room = ticks * step;
  const { eye } = world.species;
  const isSure =
    terrain.walls.findAlong(x[me], z[me], x[other], z[other], room + world.totals.widestRadius[0]) === 0 &&
    isOpenAround(terrain, x[other], z[other], room) &&
    staysClear(terrain, x[me], eye[species[me]], z[me], x[other], eye[species[other]], z[other], room);
  return isSure ? ticks : 0;
}
