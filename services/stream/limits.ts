import type { Limits } from '../../proto/messages.ts';
import { MAX_STEP_TICKS } from '../../proto/schemas.ts';
import { OVERVIEW_CELLS } from '../../workers/stream/density.ts';
import { REMEMBERED_ORDERS } from '../store/sqlite/journal-index.ts';

/** Told to every client in its welcome. */
export const LIMITS: Limits = {
  messageBytes: 16_384,
  messagesPerSecond: 100,
  creaturesInView: 30_000,
  overviewCells: OVERVIEW_CELLS,
  stepTicks: MAX_STEP_TICKS,
  waitingOrders: 1000,
  rememberedOrders: REMEMBERED_ORDERS,
  backlog: 10_000,
};

/** Every second tick. Even gaps interpolate best. */
export const DEFAULT_SEND_RATE = 7.5;

/** With this much unsent, a client misses snapshots and events until it catches up. */
export const SLOW_BYTES = 256 * 1024;
/** Receipts and errors are never skipped, so a client that lets this much pile up is cut off. */
export const STALLED_BYTES = 16 * 1024 * 1024;
/** Messages that wait behind a step may come to this much. */
export const UNREAD_BYTES = 4 * 1024 * 1024;

/** Beyond this for all websockets together, those with the most waiting are cut off. */
const QUEUED_BYTES_IN_ALL = 512 * 1024 * 1024;

/** For each send, how many creatures may go into JSON snapshots that differ, or the like cost into overviews. */
export const RATIONED_CREATURES = { atEverySend: 20_000, inTurns: 3000 };

export interface ConnectionLimits {
  maxConnections: number;
  maxConnectionsPerAddress: number;
  maxQueuedBytes: number;
}

export function connectionLimitsOf({
  maxConnections = 10_000,
  maxConnectionsPerAddress = 256,
  maxQueuedBytes = QUEUED_BYTES_IN_ALL,
}: Partial<ConnectionLimits>): ConnectionLimits {
  return { maxConnections, maxConnectionsPerAddress, maxQueuedBytes };
}

/** Pings and pongs are cheap, and a bot may use one to wait for each message. */
export const PINGS_PER_SECOND = 10_000;
export const HELLO_WITHIN_MS = 10_000;
export const HEARTBEAT_MS = 20_000;
export const CLOSE_WITHIN_MS = 1000;
