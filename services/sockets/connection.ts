import { setTimeout as sleep } from 'node:timers/promises';
import type { RawData } from 'ws';
import type { ClientMessage, Hello } from '../../proto/schemas.ts';
import { GAME_LIMITS, HELLO_WITHIN_MS, LIMITS, PINGS_PER_SECOND, UNREAD_BYTES } from '../access/limits.ts';
import { TokenBucket } from '../access/token-bucket.ts';
import { ClientError } from '../client-error.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { ClientSocket, ClientStream } from './client-socket.ts';
import { setMaxPayload } from './client-socket.ts';
import { INTERNAL_ERROR, POLICY_VIOLATION, TRY_AGAIN_LATER } from './close-codes.ts';
import { parseMessage } from './parse.ts';
import { Session } from './session.ts';
import { SocketWriter } from './socket-writer.ts';
import type { WriteBatcher } from './write-batcher.ts';

/** After any other error, the connection stays open. */
const FINAL_CODES = [
  'unauthorized',
  'forbidden',
  'revoked',
  'band-gone',
  'join-only',
  'bad-protocol',
  'hello-timeout',
  'flooding',
];
const TOO_FAST = `Send at most ${LIMITS.messagesPerSecond} messages a second.`;
/** What a waiting message costs beyond its text. */
const OVERHEAD_BYTES = 128;
/** The time that a frame takes in ws and the system, which cannot be measured here. */
const FRAME_MS = 0.02;
const MESSAGE_RATE = { perSecond: LIMITS.messagesPerSecond, burstSeconds: 1 };
const PING_RATE = { perSecond: PINGS_PER_SECOND, burstSeconds: 1 };

const idOf = (message: ClientMessage) => ('id' in message ? message.id : undefined);

/** What all connections share. */
interface Shared {
  served: ServedWorld;
  batcher: WriteBatcher;
  suspendedMs(): number;
  readingBudgetOf(account: string): TokenBucket;
}

/** One websocket, from its opening to its close. */
export class Connection {
  readonly socket: ClientSocket;
  readonly output: SocketWriter;
  readonly address: string;
  private readonly served: ServedWorld;
  private readonly shared: Shared;
  private messages = new TokenBucket(MESSAGE_RATE);
  private readonly pings = new TokenBucket(PING_RATE);
  private suspendedMs: number;
  /** Set while the socket is not being read, because its account is over budget. */
  private throttled: Promise<void> | null = null;
  private session: Session | null = null;
  /** Messages are handled in order, so a client need not wait for its welcome, or for a step, before it goes on. */
  private lastMessage: Promise<void> = Promise.resolve();
  private unreadBytes = 0;
  private answeredPing = true;

  /** `stream` is the one that the websocket runs over. */
  constructor(socket: ClientSocket, stream: ClientStream, address: string, shared: Shared) {
    this.socket = socket;
    this.output = new SocketWriter(socket, stream, shared.batcher);
    this.address = address;
    this.served = shared.served;
    this.shared = shared;
    this.suspendedMs = shared.suspendedMs();
    // Queued behind what the socket has sent, so that a hello that a busy or suspended server has yet to answer counts.
    const checkHello = () => setImmediate(() => this.enqueue(async () => this.requireSession()));
    const helloTimer = setTimeout(checkHello, HELLO_WITHIN_MS);
    socket.on('message', (data, isBinary) => this.receive(data, isBinary));
    socket.on('ping', (data) => this.countPing() && this.output.answerPing(data));
    socket.on('pong', () => {
      this.answeredPing = this.countPing();
    });
    stream.on('drain', () => this.session?.catchUp().catch((error) => this.refuse(error)));
    socket.on('close', () => {
      clearTimeout(helloTimer);
      this.session?.leave();
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  get queuedBytes(): number {
    return this.socket.bufferedAmount + this.unreadBytes;
  }

  refuse(error: unknown): void {
    if (!this.isOpen) return;
    if (error instanceof ClientError) {
      const { code, message, id, about } = error;
      this.served.metrics.refusals.inc({ code });
      this.output.tell({ type: 'error', code, message, id, about });
      if (FINAL_CODES.includes(code)) this.socket.close(POLICY_VIOLATION, code);
      else if (code === 'too-many-connections') this.socket.close(TRY_AGAIN_LATER, code);
    } else {
      this.served.options.log(`A connection was closed after a fault: ${error instanceof Error ? error.stack : error}`);
      this.socket.close(INTERNAL_ERROR, 'internal-error');
    }
  }

  /** For one that would not read an error. */
  cut(code: string): void {
    this.served.metrics.refusals.inc({ code });
    this.socket.terminate();
  }

  /** The heartbeat. */
  ping(): void {
    if (this.answeredPing) this.socket.ping();
    else this.cut('no-heartbeat');
    this.answeredPing = false;
  }

  private countPing(): boolean {
    this.charge(FRAME_MS);
    const isFlood = this.count(this.pings) < -PINGS_PER_SECOND;
    if (isFlood && this.isOpen) this.cut('flooding');
    return !isFlood;
  }

  /** Returns the balance. What is refused counts too, so that a flood stands out from a burst. */
  private count(bucket: TokenBucket): number {
    const suspendedMs = this.shared.suspendedMs();
    if (suspendedMs > this.suspendedMs) this.creditUnreadTime(suspendedMs - this.suspendedMs);
    this.suspendedMs = suspendedMs;
    return bucket.spend(1);
  }

  /** What piles up while the server is not reading comes all at once, through no fault of the client. */
  private creditUnreadTime(milliseconds: number): void {
    this.messages.credit(milliseconds);
    this.pings.credit(milliseconds);
  }

  /** Over its account's budget, the socket is left unread for a while, and TCP holds the client back. */
  private charge(milliseconds: number): void {
    const account = this.session ? this.session.account : this.address;
    if (account === null) return;
    const budget = this.shared.readingBudgetOf(account);
    if (budget.spend(milliseconds) >= 0 || this.throttled) return;
    const { waitMs } = budget;
    this.socket.pause();
    this.throttled = sleep(waitMs, undefined, { ref: false }).then(() => {
      this.throttled = null;
      this.creditUnreadTime(waitMs);
      this.socket.resume();
    });
  }

  private requireSession(): void {
    if (!this.session) throw new ClientError('hello-timeout', `Send a hello within ${HELLO_WITHIN_MS / 1000} s.`);
  }

  private enqueue(work: () => Promise<void>): void {
    this.lastMessage = this.lastMessage.then(work).catch((error) => this.refuse(error));
  }

  private receive(data: RawData, isBinary: boolean): void {
    if (!this.isOpen) return;
    const text = data.toString();
    this.unreadBytes += text.length + OVERHEAD_BYTES;
    if (this.unreadBytes > UNREAD_BYTES) this.refuse(new ClientError('flooding', 'Too many messages are waiting.'));
    this.enqueue(() => this.read(text, isBinary));
  }

  private async read(text: string, isBinary: boolean): Promise<void> {
    if (this.throttled) await this.throttled;
    this.unreadBytes -= text.length + OVERHEAD_BYTES;
    if (!this.isOpen) return;
    const start = performance.now();
    const answered = this.answer(text, isBinary);
    // Only the part that blocked the main thread. The rest is the scheduler's to charge.
    this.charge(performance.now() - start + FRAME_MS);
    await answered;
  }

  private async answer(text: string, isBinary: boolean): Promise<void> {
    const balance = this.count(this.messages);
    if (balance < -LIMITS.messagesPerSecond) throw new ClientError('flooding', TOO_FAST);
    if (isBinary) throw new ClientError('bad-message', 'Send JSON in text frames, not binary ones.');
    const message = parseMessage(text);
    try {
      if (balance < 0 && message.type !== 'step') throw new ClientError('rate-limit', TOO_FAST, idOf(message));
      await this.handle(message);
    } catch (error) {
      if (error instanceof ClientError) error.about = message.type;
      throw error;
    }
  }

  private async handle(message: ClientMessage): Promise<void> {
    if (message.type === 'hello') await this.welcome(message);
    else if (!this.session) throw new ClientError('hello-first', 'Send a hello first.', idOf(message));
    else if (message.type === 'view') await this.session.look(message);
    else if (message.type === 'order') this.session.order(message);
    else if (message.type === 'move') this.session.move(message);
    else if (message.type === 'strike') this.session.strike(message);
    else {
      await this.session.step(message);
      // A bot in lockstep lives many seconds in one, so each step starts its message limit afresh.
      this.messages = new TokenBucket(MESSAGE_RATE);
    }
  }

  private async welcome(hello: Hello): Promise<void> {
    if (this.session) throw new ClientError('already-welcomed', 'To change band or format, open another connection.');
    const { served } = this;
    const grant = await served.tokens.check(hello.token);
    if (!grant) throw new ClientError('unauthorized', 'The token is missing or wrong. Use the one in your link.');
    if (grant.role === 'game') setMaxPayload(this.socket, GAME_LIMITS.messageBytes);
    const enter = async () => {
      if (!served.tokens.isValid(grant)) throw new ClientError('revoked', 'This token has been revoked.');
      // With a session, this query is being run again after a rebuild, which has welcomed it.
      if (!this.isOpen || this.session) return;
      this.session = new Session(served, this, hello, grant);
      await this.session.enter(hello.since);
    };
    const askedAt = performance.now();
    await served.runQuery(grant, this.address, 'hello', enter);
    if (performance.now() - askedAt > 1000) this.creditUnreadTime(performance.now() - askedAt);
  }
}
