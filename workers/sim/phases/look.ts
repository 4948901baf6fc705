/**
 * Checks what each creature holds in sight, every tick, and searches for more on a stagger.
 * Reads others' places, lives and last decisions. Writes its own target, threat and meal, and a leader its herd's course.
 */

import { steerHerd } from '../ai/course.ts';
import { search } from '../ai/search.ts';
import { isMenacing, mayTarget } from '../ai/targets.ts';
import { TICKS_PER_SECOND } from '../math/units.ts';
import { distanceBetween } from '../space/measures.ts';
import { canSee } from '../space/sight.ts';
import type { Creature } from '../world/creatures.ts';
import { NEVER, NOBODY, NONE } from '../world/table.ts';
import { Life } from '../world/words.ts';
import type { World } from '../world/world.ts';

export function look(world: World, range: number): void {
  const { life, target, threat, meal, hurtBy, lookAt, beat, herd } = world.creatures;
  const { tick } = world;
  const beatNow = tick % TICKS_PER_SECOND;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) continue;
    // NOBODY has every bit set.
    if ((target[me] & threat[me] & meal[me] & hurtBy[me]) !== NOBODY) checkHeld(world, me);
    if (lookAt[me] <= tick) {
      search(world, me);
      scheduleSearch(world, me);
    }
    if (beat[me] === beatNow && herd[me] !== NONE && world.herds.leader[herd[me]] === me)
      steerHerd(world, me, herd[me]);
  }
}

function scheduleSearch(world: World, me: Creature): void {
  const { target, lookAt, idHash } = world.creatures;
  const period = target[me] === NOBODY ? world.settings.searchPeriod : world.settings.heldSearchPeriod;
  lookAt[me] = world.tick + period - ((world.tick + (idHash[me] >>> 12)) % period);
}

/** Losing something brings the next search forward, so that a hunter does not falter between one prey and the next. */
function checkHeld(world: World, me: Creature): void {
  const { life, target, meal, hurtBy, hurtAt, lookAt } = world.creatures;
  const held = target[me];
  if (held !== NOBODY && !(life[held] === Life.Alive && mayTarget(world, me, held) && canSee(world, me, held))) {
    target[me] = NOBODY;
    lookAt[me] = world.tick;
  }
  if (meal[me] !== NOBODY && !(life[meal[me]] === Life.Carcass && canSee(world, me, meal[me]))) {
    meal[me] = NOBODY;
    lookAt[me] = world.tick;
  }
  if (
    hurtBy[me] !== NOBODY &&
    (life[hurtBy[me]] !== Life.Alive || world.tick - hurtAt[me] > world.settings.hurtMemory)
  ) {
    hurtBy[me] = NOBODY;
  }
  checkThreat(world, me);
}

function checkThreat(world: World, me: Creature): void {
  const { life, target, threat, threatSeenAt, lookAt } = world.creatures;
  const { tick } = world;
  const held = threat[me];
  if (held !== NOBODY) {
    const isAlive = life[held] === Life.Alive;
    if (isAlive && isMenacing(world, me, held) && (held === target[me] || canSee(world, me, held)))
      threatSeenAt[me] = tick;
    else if (!isAlive || tick - threatSeenAt[me] > world.settings.threatMemory) {
      threat[me] = NOBODY;
      threatSeenAt[me] = NEVER;
      lookAt[me] = tick;
    }
  }
  // The target is known to be in sight, so it becomes a threat without waiting for a search.
  const seen = target[me];
  if (seen === NOBODY || seen === threat[me] || !isMenacing(world, me, seen)) return;
  if (threatSeenAt[me] === tick && distanceBetween(world, me, threat[me]) <= distanceBetween(world, me, seen)) return;
  threat[me] = seen;
  threatSeenAt[me] = tick;
}
