import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { isAtWork } from '../decisions/actions/work.ts';
import { Action, Gait, Posture, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { Outcome } from '../state/order-codes.ts';
import type { World } from '../state/world.ts';
import { type OrderKind, priceOf } from './define-order.ts';
import { ORDERS } from './order-list.ts';

/** Serial. Counts the work that each activity has had, and completes it. */

function completeActivity(world: World, me: Creature, kind: OrderKind, subject: Creature): Outcome {
  const band = world.creatures.band[me];
  const price = priceOf(world, kind);
  if (world.bands.meat[band] < price) return Outcome.NoMeat;
  const outcome = kind.complete?.(world, me, subject) ?? Outcome.None;
  if (outcome <= Outcome.Finished) world.bands.meat[band] -= price;
  return outcome;
}

function climbDown(world: World, me: Creature): void {
  const { posture, lift, x, z } = world.creatures;
  posture[me] = Posture.OnFoot;
  lift[me] = floorUnder(world.terrain.walls, x[me], z[me], 0, lift[me]);
}

export function updateActivity(world: World, entry: number): void {
  const { orders, creatures } = world;
  const me = orders.creature[entry];
  const kind = ORDERS[orders.task[entry]];
  const isUp = creatures.posture[me] === Posture.UpTree;
  if (isUp && (!kind.traits.perches || creatures.gait[me] !== Gait.Stand)) climbDown(world, me);
  const isWorking = creatures.rule[me] === Rule.Activity && creatures.gait[me] === Gait.Stand;
  if (!kind.complete || !isWorking || isUp || orders.outcome[entry] !== Outcome.None || !isAtWork(world, me)) return;
  if (creatures.action[me] === Action.Talk && orders.subject[entry] !== NOBODY)
    creatures.talkUntil[orders.subject[entry]] = world.tick + TICKS_PER_SECOND;
  if (kind.duration && ++orders.worked[entry] < world.settings[kind.duration]) return;
  orders.worked[entry] = 0;
  orders.outcome[entry] = completeActivity(world, me, kind, orders.subject[entry]);
}
