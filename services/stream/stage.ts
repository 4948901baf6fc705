import type { WorldPool } from '../../workers/pool.ts';
import { Host } from '../host/host.ts';
import { Broadcast } from './broadcast.ts';
import { OrderDesk } from './order-desk.ts';

/** All that belongs to one history of a world, and that a reset makes afresh. */
export interface Stage {
  pool: WorldPool;
  host: Host;
  broadcast: Broadcast;
  desk: OrderDesk;
}

export function stageFor(pool: WorldPool): Stage {
  const broadcast = new Broadcast(pool);
  const host = new Host(pool, broadcast);
  return { pool, host, broadcast, desk: new OrderDesk(pool, host, broadcast) };
}
