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

/** A game's messages may be longer, so that one `move` can hold thousands of avatars. */
export const GAME_LIMITS: Limits = { ...LIMITS, messageBytes: 262_144 };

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

/** The creatures that one send may encode: in JSON or the like cost in overviews, and in binary tiles. */
export const JSON_VIEWS = { atEverySend: 20_000, inTurns: 3000 };
export const BINARY_VIEWS = { atEverySend: 150_000, inTurns: 15_000 };

/** What a band may add to the journal. It holds 100 ordinary orders a second, and comes to under 120 MB an hour. */
export const JOURNAL_BYTES = { perSecond: 30_000, burstSeconds: 3 };
/** The server's time that a band may take: to apply its orders and send their receipts, and to answer its queries. */
export const ORDER_MS = { perSecond: 100, burstSeconds: 5 };
export const QUERY_MS = { perSecond: 100, burstSeconds: 15 };
/** Of that, for one tick's receipts. The clock can make up for so short a delay, but not for a whole burst at once. */
export const RECEIPT_MS_A_TICK = 50;
/** The time that reading one account's messages may take. */
export const READING_MS = { perSecond: 100, burstSeconds: 10 };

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
