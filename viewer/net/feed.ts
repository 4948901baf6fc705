import { type IncomingOf, ServerError, SteppeClient } from '../../proto/client.ts';
import type { MissilesMessage, Rect } from '../../proto/messages.ts';
import type { Order, View } from '../../proto/schemas.ts';
import type { Access } from './access.ts';
import { copyPoses, type LinkedFrame, linkFrame, type Poses } from './frames.ts';

export type Connection =
  { state: 'connecting' | 'live' | 'reconnecting' } | { state: 'refused'; reason: string; code: string };

export type FeedMessage =
  | IncomingOf<'welcome' | 'overview' | (typeof PASSED_ON)[number]>
  | LinkedFrame
  | { type: 'connection'; connection: Connection };

export type OrderRequest = Omit<Order, 'type' | 'id'>;

const PASSED_ON = [
  'receipt',
  'event',
  'band',
  'bands',
  'species',
  'walls',
  'settings',
  'pace',
  'away',
  'announcement',
] as const;
/** Trying again would get the same answer. */
const FINAL_ERRORS = ['unauthorized', 'forbidden', 'revoked', 'band-gone', 'join-only', 'unknown-band', 'bad-protocol'];
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/** The socket to the world. It reconnects by itself, unless the server has said no. */
export class Feed {
  private client: SteppeClient | undefined;
  private retryMs = FIRST_RETRY_MS;
  private wasLive = false;

  constructor(
    private readonly access: Access,
    private readonly report: (message: FeedMessage) => void,
  ) {
    this.connect();
  }

  view(rect: Rect, detail: View['detail']): void {
    this.client?.view(rect, detail);
  }

  /** Resolves with a code if the order was not taken. It is `closed` if the connection is down. */
  async order(order: OrderRequest & { id: string }): Promise<string | undefined> {
    if (!this.client) return 'closed';
    try {
      const receipt = await this.client.order(order);
      return receipt.status === 'accepted' ? undefined : (receipt.code ?? 'other');
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      return error.code;
    }
  }

  private connect(): void {
    const client = new SteppeClient(new URL('ws', this.access.base).href.replace(/^http/, 'ws'), WebSocket);
    let previous: Poses | undefined;
    let inFlight: MissilesMessage | undefined;
    client.on('missiles', (message) => {
      inFlight = message;
    });
    client.on('frame', (frame) => {
      const linked = linkFrame(frame, previous, inFlight?.missiles);
      inFlight = undefined;
      previous = copyPoses(frame);
      this.report(linked);
    });
    client.on('overview', (overview) => {
      previous = undefined;
      this.report(overview);
    });
    for (const type of PASSED_ON) client.on(type, this.report);
    // A reset brings another welcome, and another world.
    client.on('welcome', (welcome) => {
      previous = undefined;
      this.client = client;
      this.retryMs = FIRST_RETRY_MS;
      this.wasLive = true;
      this.report(welcome);
    });

    let refusal: { code: string; reason: string } | undefined;
    client.on('error', ({ code, message }) => {
      if (FINAL_ERRORS.includes(code)) refusal = { code, reason: message };
    });
    client.on('close', () => {
      this.client = undefined;
      if (refusal === undefined) this.retry();
      else this.report({ type: 'connection', connection: { state: 'refused', ...refusal } });
    });
    // Only an admin's token is granted `seeAll`. A player stays under the fog.
    client.hello({ token: this.access.token, seeAll: true, details: false }).catch(() => client.close());
  }

  private retry(): void {
    this.report({ type: 'connection', connection: { state: this.wasLive ? 'reconnecting' : 'connecting' } });
    setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }
}
