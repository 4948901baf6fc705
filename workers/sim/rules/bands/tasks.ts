import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { isAtWork } from '../decisions/actions/work.ts';
import { isInContact } from '../perception/distances.ts';
import { sideOf } from '../state/lookup.ts';
import { defineListPhase } from '../state/phase.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Action, Gait, Posture, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import { DEFERRED_SLOTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { priceOf, type Subject } from './define-order.ts';
import { ORDERS } from './order-list.ts';
import { dropDeferred, forEachOrderEntry, reportOutcome } from './order-status.ts';
import { FOE } from './subjects.ts';

/** Keeps each task true to its subject, counts the work that an activity has had, and completes it. */

function isUnfit(world: World, me: Creature, wanted: Subject | undefined, other: Creature): boolean {
  return other !== NOBODY && !wanted?.fits(world, me, other);
}

const knowsAnyone = () => true;

/** `knows` says whom it may look at. */
function checkSubject(world: World, me: Creature, knows: typeof isInContact = knowsAnyone): void {
  const { designated, subject, outcome, task, x, z } = world.orders;
  const entry = world.creatures.orders[me];
  if (designated[entry] !== NOBODY && knows(world, me, designated[entry]) && isUnfit(world, me, FOE, designated[entry]))
    designated[entry] = NOBODY;
  const other = subject[entry];
  if (other === NOBODY || !knows(world, me, other)) return;
  const { subject: wanted, traits } = ORDERS[task[entry]];
  if (isUnfit(world, me, wanted, other)) {
    outcome[entry] ||= wanted?.outcome?.(world, other) ?? Outcome.TargetGone;
    subject[entry] = NOBODY;
  } else if (!traits.needsSight) [x[entry], z[entry]] = [world.creatures.x[other], world.creatures.z[other]];
}

/** Serial. Brings news of subjects at any distance. A row may be used again, so no order may go on naming one that is gone. */
export function updateSubjects(world: World): void {
  const { deferred } = world;
  forEachOrderEntry(world, (me, entry) => {
    checkSubject(world, me);
    for (let row = entry * DEFERRED_SLOTS; row < (entry + 1) * DEFERRED_SLOTS; row++)
      if (deferred.serial[row] !== 0 && isUnfit(world, me, ORDERS[deferred.order[row]].subject, deferred.subject[row]))
        dropDeferred(world, row, 'failed', 'target-gone');
  });
}

function countWork(world: World, me: Creature): void {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  const kind = ORDERS[orders.task[entry]];
  const isUp = creatures.posture[me] === Posture.UpTree;

  const isWorking = creatures.rule[me] === Rule.Activity && creatures.gait[me] === Gait.Stand;
  if (!isWorking || !kind.complete || isUp || orders.outcome[entry] !== Outcome.None || !isAtWork(world, me)) return;
  // Any number of threads may write this, since all write the same value.
  if (creatures.action[me] === Action.Talk && orders.subject[entry] !== NOBODY)
    creatures.talkUntil[orders.subject[entry]] = world.tick + TICKS_PER_SECOND;
  if (kind.duration && ++orders.worked[entry] < world.settings[kind.duration]) return;
  orders.worked[entry] = 0;
  addRequest(world, RequestKind.Complete, me);
}

export const updateTasks = defineListPhase({
  name: 'updateTasks',
  isCompiled: false,
  reads: ['x', 'z', 'life', 'role', 'owner', 'lift'],
  writes: ['orders', 'talkUntil'],
  range: ({ contact }) => contact,
  perJob: 512,
  length: (world) => world.totals.orders[0],
  at: (world, entry) => world.orders.creature[entry],
  each(world, me) {
    checkSubject(world, me, isInContact);
    countWork(world, me);
  },
});

/** Serial. Of rivals for one subject, the lowest id has it. */
export function completeActivity(world: World, me: Creature): void {
  const { orders, creatures, bands } = world;
  const [entry, band] = [creatures.orders[me], creatures.band[me]];
  const kind = ORDERS[orders.task[entry]];
  checkSubject(world, me);
  if (!kind.complete || orders.outcome[entry] !== Outcome.None) return;
  const [price, meatBefore, subject] = [priceOf(world, kind), bands.meat[band], orders.subject[entry]];
  const outcome = meatBefore < price ? Outcome.NoMeat : kind.complete(world, me, subject);
  orders.gained[entry] += bands.meat[band] - meatBefore;
  if (outcome <= Outcome.Finished) {
    bands.meat[band] -= price;
    orders.paid[entry] += price;
  }
  orders.outcome[entry] = outcome;
  reportOutcome(world, entry);
  if (outcome === Outcome.Finished && (subject !== NOBODY || kind.locate)) finishForHelpers(world, me, subject);
}

/** The work is done for all who had the same order, and for any of the band who were at it under another and now cannot be. */
function finishForHelpers(world: World, doer: Creature, done: Creature): void {
  const { task, subject, serial, outcome } = world.orders;
  const own = world.creatures.orders[doer];
  for (const me of sideOf(world, world.creatures.band[doer])) {
    const entry = world.creatures.orders[me];
    if (task[entry] !== task[own] || subject[entry] !== done || outcome[entry] !== Outcome.None) continue;
    if (serial[entry] !== serial[own] && !isUnfit(world, me, ORDERS[task[own]].subject, done)) continue;
    outcome[entry] = Outcome.Finished;
    reportOutcome(world, entry);
  }
}
