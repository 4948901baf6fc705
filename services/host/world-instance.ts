import type { WorldPool } from '../../workers/pool/pool.ts';
import type { PastOrders } from '../store/live/past-orders.ts';
import { Broadcast } from '../stream/broadcast.ts';
import { OrderIntake } from './order-intake.ts';
import { type Journal, TickRunner } from './tick-runner.ts';

/** All that belongs to one pool, and that a reset, a seek or a rebuild makes afresh. */
export interface WorldInstance {
  pool: WorldPool;
  runner: TickRunner;
  broadcast: Broadcast;
  intake: OrderIntake;
}

export function createInstance(pool: WorldPool, journal?: Journal, orders?: PastOrders): WorldInstance {
  // Counting on from the time in microseconds puts every `seq` above those that an earlier run gave out.
  const broadcast = new Broadcast(pool, journal && pool.world.tick > 0 ? Date.now() * 1000 : 0);
  const runner = new TickRunner(pool, broadcast, journal);
  const intake = new OrderIntake(pool, runner, broadcast, orders);
  return { pool, runner, broadcast, intake };
}
