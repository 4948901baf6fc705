import { FAR } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { Life } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, isCloser } from './distances.ts';
import { hasGivenUpOn, ignores } from './ignoring.ts';
import { Kind } from './kinds.ts';
import { canSee } from './sight.ts';
import { strengthOf } from './strength.ts';
import {
  isKnownEnemy,
  isMenacing,
  isOnTheHunt,
  isWatchingFor,
  kindsHeededBy,
  looksOutForEnemies,
  mayTarget,
  rankOf,
  wouldEat,
} from './targets.ts';

/**
 * Looks for a new or closer target, threat, enemy and meal. What it holds has been checked this tick, and is the one to beat,
 * which spares most candidates the sight test. Returns false if nobody of interest is about.
 */
export function search(world: World, me: Creature): boolean {
  const { x, z, life, hitPoints, target, threat, threatSeenAt, meal, enemy } = world.creatures;
  const hunting = isOnTheHunt(world, me);
  const mindsEnemies = looksOutForEnemies(world, me);
  const largestPrey = hunting ? strengthOf(world, me) : FAR;
  const kinds = kindsHeededBy(world, me) | (hunting ? Kind.Carcass : 0);
  const count = findAround(world, x[me], z[me], world.settings.sightRange, kinds);
  if (count === 0) return false;

  const rows = foundRows(world);
  let targetRank = target[me] === NOBODY ? FAR : rankOf(world, me, target[me]);
  let threatDistance = threatSeenAt[me] === world.tick ? distanceBetween(world, me, threat[me]) : FAR;
  let mealDistance = meal[me] === NOBODY ? FAR : distanceBetween(world, me, meal[me]);
  let enemyDistance = enemy[me] === NOBODY ? FAR : distanceBetween(world, me, enemy[me]);
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const distance = distanceBetween(world, me, other);
    if (other === me || distance > world.settings.sightRange) continue;
    if (life[other] === Life.Carcass) {
      if (
        !isCloser(world, other, distance, meal[me], mealDistance) ||
        !wouldEat(world, me, other) ||
        !canSee(world, me, other)
      )
        continue;
      meal[me] = other;
      mealDistance = distance;
      continue;
    }
    if (
      mindsEnemies &&
      isCloser(world, other, distance, enemy[me], enemyDistance) &&
      isKnownEnemy(world, me, other, world.settings.trackRange) &&
      !hasGivenUpOn(world, me, other)
    ) {
      enemy[me] = other;
      enemyDistance = distance;
    }
    const rank = rankOf(world, me, other);
    const isBetterTarget =
      isCloser(world, other, rank, target[me], targetRank) &&
      hitPoints[other] <= largestPrey &&
      mayTarget(world, me, other) &&
      isWatchingFor(world, me, other) &&
      !ignores(world, me, other);
    const isWorseThreat = isCloser(world, other, distance, threat[me], threatDistance) && isMenacing(world, me, other);
    if (!(isBetterTarget || isWorseThreat) || !canSee(world, me, other)) continue;
    if (isBetterTarget) {
      target[me] = other;
      targetRank = rank;
    }
    if (isWorseThreat) {
      threat[me] = other;
      threatSeenAt[me] = world.tick;
      threatDistance = distance;
    }
  }
  return true;
}
