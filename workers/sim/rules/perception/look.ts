/**
 * Checks what each creature holds in sight, every tick, and searches for more on a stagger.
 * Reads others' places, lives and last decisions. Writes whom it has in mind, a leader its herd's course,
 * and `pickedOutAt` of a sneaker that it targets.
 */

import { clearBatches, deal, dealt, endOf, oneIfAny, oneIfLess, startOf } from '../../engine/jobs/batches.ts';
import { preloadCells, preloadColumn, preloadLand } from '../../engine/jobs/prefetch.ts';
import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { steerHerd } from '../herds/course.ts';
import { Flag, Life } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { checkHeld, noteHeld } from './held.ts';
import { search } from './search.ts';
import { isUnseen } from './sides.ts';

const enum Batch {
  Idle,
  Searching,
  Holding,
  HoldingAndSearching,
  OnItsBeat,
  OffItsBeat,
}

export function look(world: World, range: number): void {
  const { life, flags, lookAt, beat, herd } = world.creatures;
  const { tick } = world;
  const beatNow = tick % TICKS_PER_SECOND;
  preloadColumn(world, range, world.creatures.x);
  preloadColumn(world, range, world.creatures.z);
  preloadColumn(world, range, world.creatures.species);
  preloadColumn(world, range, world.creatures.role);
  preloadColumn(world, range, world.creatures.herd);
  clearBatches();
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) continue;
    deal((oneIfAny(flags[me] & Flag.Holds) << 1) | oneIfLess(lookAt[me], tick + 1), me);
    deal(Batch.OnItsBeat + oneIfAny(beat[me] ^ beatNow), me);
  }
  preloadCells(world, Batch.Searching);
  preloadLand(world, Batch.Holding);
  for (let batch = Batch.Searching; batch <= Batch.HoldingAndSearching; batch++)
    for (let place = startOf(batch), end = endOf(batch); place < end; place++) lookAbout(world, dealt[place]);
  for (let place = startOf(Batch.OnItsBeat), end = endOf(Batch.OnItsBeat); place < end; place++) {
    const me = dealt[place];
    if (herd[me] !== NONE && world.herds.leader[herd[me]] === me) steerHerd(world, me, herd[me]);
  }
}

function lookAbout(world: World, me: Creature): void {
  const { flags, lookAt, target, orders } = world.creatures;
  const didHold = (flags[me] & Flag.Holds) !== 0;
  if (didHold) checkHeld(world, me);
  let hasFound = false;
  if (lookAt[me] <= world.tick) {
    hasFound = search(world, me);
    scheduleSearch(world, me, didHold || hasFound);
  }
  if (!didHold && !hasFound) return;
  noteHeld(world, me);
  // Turning to flee would lose it the sneaker, so the sneaker's check cannot wait for its own beat.
  if (target[me] !== NOBODY && isUnseen(world, target[me])) world.orders.pickedOutAt[orders[target[me]]] = world.tick;
}

function scheduleSearch(world: World, me: Creature, mayHold: boolean): void {
  const { target, enemy, lookAt, idHash } = world.creatures;
  const period =
    mayHold && (target[me] & enemy[me]) !== NOBODY ? world.settings.heldSearchPeriod : world.settings.searchPeriod;
  lookAt[me] = world.tick + period - ((world.tick + (idHash[me] >>> 12)) % period);
}
