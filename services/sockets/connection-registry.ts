import { type ConnectionLimits, connectionLimitsOf, HEARTBEAT_MS, READING_MS } from '../access/limits.ts';
import { TokenBucket } from '../access/token-bucket.ts';
import { ClientError } from '../client-error.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { ClientSocket, ClientStream } from './client-socket.ts';
import { Connection } from './connection.ts';
import { WriteBatcher } from './write-batcher.ts';

const ROUND_MS = 1000;
const ROUNDS_A_HEARTBEAT = HEARTBEAT_MS / ROUND_MS;

/** Every open websocket, and the limits on all of them together. */
export class ConnectionRegistry {
  readonly batcher = new WriteBatcher();
  readonly served: ServedWorld;
  /** With the round, of each heartbeat's, in which it is pinged. */
  private readonly connections = new Map<Connection, number>();
  private readonly byAddress = new Map<string, number>();
  private readonly limits: ConnectionLimits;
  private timer: NodeJS.Timeout | undefined;
  private round = 0;
  private readonly readingBudgets = new Map<string, TokenBucket>();
  private awakeAt = Date.now();
  private suspendedSoFar = 0;

  constructor(served: ServedWorld) {
    this.served = served;
    this.limits = connectionLimitsOf(served.options);
    const { totals } = this.batcher;
    served.metrics.addReadings({
      connections: () => this.size,
      queued_bytes: () => this.queuedBytes,
      sent_bytes_total: () => totals.bytes,
      frames_total: () => totals.frames,
      skipped_frames_total: () => totals.skippedFrames,
    });
  }

  get size(): number {
    return this.connections.size;
  }

  get queuedBytes(): number {
    let bytes = 0;
    for (const connection of this.connections.keys()) bytes += connection.queuedBytes;
    return bytes;
  }

  /**
   * The total time for which the process has been suspended or blocked, while messages piled up unread.
   * It goes by the wall clock, since the other stops while a machine sleeps.
   */
  suspendedMs(): number {
    const now = Date.now();
    if (this.timer) this.suspendedSoFar += now - this.awakeAt > 2 * ROUND_MS ? now - this.awakeAt : 0;
    this.awakeAt = now;
    return this.suspendedSoFar;
  }

  readingBudgetOf(account: string): TokenBucket {
    const budget = this.readingBudgets.get(account) ?? new TokenBucket(READING_MS);
    this.readingBudgets.set(account, budget);
    return budget;
  }

  /** An address is limited only if a trusted proxy forwarded it: any other may stand for everybody. */
  admit(socket: ClientSocket, stream: ClientStream, from: string, isForwarded: boolean): void {
    const connection = new Connection(socket, stream, from, this);
    const address = isForwarded ? from : null;
    const refusal = this.refusalFor(address);
    if (refusal) {
      connection.refuse(new ClientError('too-many-connections', refusal));
      return;
    }
    this.connections.set(connection, this.round);
    this.count(address, 1);
    this.timer ??= setInterval(() => this.checkAll(), ROUND_MS);
    connection.socket.once('close', () => {
      this.connections.delete(connection);
      this.count(address, -1);
      if (this.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    });
  }

  private refusalFor(address: string | null): string | undefined {
    const { maxConnections, maxConnectionsPerAddress: perAddress } = this.limits;
    if (this.size >= maxConnections) return `The server is full, at ${maxConnections} connections. Try again later.`;
    if (address !== null && (this.byAddress.get(address) ?? 0) >= perAddress)
      return `One address may have ${perAddress} connections. Close another first.`;
    return undefined;
  }

  private count(address: string | null, change: number): void {
    if (address === null) return;
    const count = (this.byAddress.get(address) ?? 0) + change;
    if (count > 0) this.byAddress.set(address, count);
    else this.byAddress.delete(address);
  }

  private checkAll(): void {
    this.suspendedMs();
    for (const [account, budget] of this.readingBudgets) if (budget.isFull) this.readingBudgets.delete(account);
    this.round = (this.round + 1) % ROUNDS_A_HEARTBEAT;
    for (const [connection, round] of this.connections) if (round === this.round) connection.ping();
    let excess = this.queuedBytes - this.limits.maxQueuedBytes;
    if (excess <= 0) return;
    for (const connection of [...this.connections.keys()].sort((a, b) => b.queuedBytes - a.queuedBytes)) {
      excess -= connection.queuedBytes;
      connection.cut('queue-full');
      if (excess <= 0) return;
    }
  }
}
