import type { RawData, WebSocket } from 'ws';
import type { ClientMessage, Hello, Order } from '../../proto/schemas.ts';
import type { WorldPool } from '../../workers/pool.ts';
import type { TokenCheck } from '../host/admin-token.ts';
import type { Host } from '../host/host.ts';
import { Allowance } from './allowance.ts';
import type { Broadcast, Seat } from './broadcast.ts';
import { HEARTBEAT_MS, HELLO_WITHIN_MS, LIMITS } from './limits.ts';
import { parseMessage, Refusal } from './parse.ts';
import { tell, Watcher } from './watcher.ts';
import { seatFor, welcomeFor } from './welcome.ts';

const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;
/** After these there is nothing more to say. */
const CLOSING_CODES = new Set(['unauthorized', 'bad-protocol', 'hello-timeout', 'flooding']);

export interface ServedWorld {
  pool: WorldPool;
  host: Host;
  broadcast: Broadcast;
  isAdmin: TokenCheck;
  log(line: string): void;
}

/** One websocket, from its opening to its close. */
export class Connection {
  private readonly socket: WebSocket;
  private readonly served: ServedWorld;
  private readonly allowance = new Allowance(LIMITS.messagesPerSecond, performance.now());
  private joined: { watcher: Watcher; seat: Seat } | null = null;
  /** Messages are handled in turn, so a client need not wait for its welcome before it goes on. */
  private turn: Promise<void> = Promise.resolve();
  private answeredPing = true;

  constructor(socket: WebSocket, served: ServedWorld) {
    this.socket = socket;
    this.served = served;
    const heartbeat = setInterval(() => this.ping(), HEARTBEAT_MS);
    const helloTimer = setTimeout(() => {
      if (!this.joined) this.refuse(new Refusal('hello-timeout', `Send a hello within ${HELLO_WITHIN_MS / 1000} s.`));
    }, HELLO_WITHIN_MS);
    socket.on('message', (data, isBinary) => this.receive(data, isBinary));
    socket.on('pong', () => {
      this.answeredPing = true;
    });
    socket.on('close', () => {
      clearInterval(heartbeat);
      clearTimeout(helloTimer);
      if (this.joined) served.broadcast.leave(this.joined.watcher, this.joined.seat);
    });
  }

  private get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  private ping(): void {
    if (this.answeredPing) this.socket.ping();
    else this.socket.terminate();
    this.answeredPing = false;
  }

  private receive(data: RawData, isBinary: boolean): void {
    if (!this.isOpen) return;
    const rate = this.allowance.spend(performance.now());
    const tooFast = `Send at most ${LIMITS.messagesPerSecond} messages a second.`;
    if (rate === 'flooding') {
      this.refuse(new Refusal('flooding', tooFast));
      return;
    }
    const handle = () => {
      if (!this.isOpen) return undefined;
      if (isBinary) throw new Refusal('bad-message', 'Send JSON in text frames, not binary ones.');
      const message = parseMessage(data.toString());
      if (rate === 'refused') throw new Refusal('rate-limit', tooFast, 'id' in message ? message.id : undefined);
      return this.handle(message);
    };
    this.turn = this.turn.then(handle).catch((error) => this.refuse(error));
  }

  private async handle(message: ClientMessage): Promise<void> {
    if (message.type === 'hello') await this.welcome(message);
    else if (!this.joined)
      throw new Refusal('hello-first', 'Send a hello first.', 'id' in message ? message.id : undefined);
    else if (message.type === 'view') this.joined.watcher.look(message.rect, message.detail === 'density');
    else this.submit(message, this.joined.watcher, this.joined.seat);
  }

  private async welcome(hello: Hello): Promise<void> {
    if (this.joined) throw new Refusal('already-welcomed', 'To change band or format, open another connection.');
    const { pool, broadcast, isAdmin } = this.served;
    const seat = seatFor(hello, pool.world.plan.bands, isAdmin);
    const welcome = await welcomeFor(pool, seat, broadcast.sendRate);
    if (!this.isOpen) return;
    tell(this.socket, welcome);
    this.joined = { watcher: new Watcher(pool.world, this.socket, hello.format === 'json'), seat };
    broadcast.join(this.joined.watcher, seat);
  }

  private submit({ id, ...order }: Order, watcher: Watcher, { band, fog }: Seat): void {
    if (band === null) throw new Refusal('no-band', 'A spectator cannot give orders. Name a band in the hello.', id);
    const { host, broadcast } = this.served;
    host.submit({ ...order, band }, (verdict, tick) =>
      broadcast.answerOrder(watcher, fog, { id, band }, verdict, tick),
    );
  }

  private refuse(error: unknown): void {
    if (!this.isOpen) return;
    if (error instanceof Refusal) {
      tell(this.socket, { type: 'error', code: error.code, message: error.message, id: error.id });
      if (CLOSING_CODES.has(error.code)) this.socket.close(POLICY_VIOLATION, error.code);
    } else {
      this.served.log(`A connection was closed after a fault: ${error instanceof Error ? error.stack : error}`);
      this.socket.close(INTERNAL_ERROR, 'internal-error');
    }
  }
}
