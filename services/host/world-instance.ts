import type { WorldPool } from '../../workers/pool.ts';
import type { PastOrders } from '../store/live/past-orders.ts';
import { Broadcast } from '../stream/broadcast.ts';
import { OrderDesk } from './order-intake.ts';
import { Host, type Journal } from './tick-runner.ts';

/** All that belongs to one pool, and that a reset, a seek or a rebuild makes afresh. */
export interface Stage {
  pool: WorldPool;
  host: Host;
  broadcast: Broadcast;
  desk: OrderDesk;
}

export function stageFor(pool: WorldPool, journal?: Journal, orders?: PastOrders): Stage {
  // Counting on from the time in microseconds puts every `seq` above those that an earlier run gave out.
  const broadcast = new Broadcast(pool, journal && pool.world.tick > 0 ? Date.now() * 1000 : 0);
  const host = new Host(pool, broadcast, journal);
  const desk = new OrderDesk(pool, host, broadcast, orders);
  return { pool, host, broadcast, desk };
}
