import { ServerError, SteppeClient } from '../../proto/client.ts';
import type { BandMessage, Overview, Receipt, Rect, Welcome } from '../../proto/messages.ts';
import type { View } from '../../proto/schemas.ts';
import type { Access } from './access.ts';
import { copyPoses, type LinkedFrame, linkFrame, type Poses } from './frames.ts';

export type Connection = { state: 'connecting' | 'live' | 'reconnecting' } | { state: 'refused'; reason: string };

export type News =
  Welcome | BandMessage | LinkedFrame | Overview | Receipt | { type: 'connection'; connection: Connection };

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/** The socket to the world. It reconnects by itself, unless the server has said no. */
export class Feed {
  private client: SteppeClient | undefined;
  private retryMs = FIRST_RETRY_MS;
  private wasLive = false;

  constructor(
    private readonly access: Access,
    private readonly report: (news: News) => void,
  ) {
    void this.connect();
  }

  view(rect: Rect, detail: View['detail']): void {
    this.client?.view(rect, detail);
  }

  /** Resolves with the reason if the order was not taken. */
  async sendBand(x: number, z: number): Promise<string | undefined> {
    if (!this.client) return 'There is no connection to the server.';
    try {
      const receipt = await this.client.order({ to: 'all', do: 'goto', at: [x, z] });
      return receipt.status === 'accepted' ? undefined : (receipt.message ?? 'The order was rejected.');
    } catch (error) {
      if (error instanceof ServerError) return error.message;
      throw error;
    }
  }

  private async connect(): Promise<void> {
    const client = new SteppeClient(new URL('ws', this.access.base).href.replace(/^http/, 'ws'), WebSocket);
    let previous: Poses | undefined;
    client.on('frame', (frame) => {
      const linked = linkFrame(frame, previous);
      previous = copyPoses(frame);
      this.report(linked);
    });
    client.on('overview', (overview) => {
      previous = undefined;
      this.report(overview);
    });
    client.on('receipt', this.report);
    client.on('band', this.report);
    // A reset brings another welcome, and another world.
    client.on('welcome', (welcome) => {
      previous = undefined;
      this.client = client;
      this.retryMs = FIRST_RETRY_MS;
      this.wasLive = true;
      this.report(welcome);
    });

    try {
      // Only an admin's token is granted `seeAll`. A player stays under the fog.
      await client.hello({ token: this.access.token, seeAll: true });
      client.on('close', () => this.retry());
    } catch (error) {
      client.close();
      if (!(error instanceof ServerError) || error.code === 'closed') this.retry();
      else this.report({ type: 'connection', connection: { state: 'refused', reason: error.message } });
    }
  }

  private retry(): void {
    this.client = undefined;
    this.report({ type: 'connection', connection: { state: this.wasLive ? 'reconnecting' : 'connecting' } });
    setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }
}
