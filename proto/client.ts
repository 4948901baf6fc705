import { SnapshotDecoder } from './decoder.ts';
import { creaturesOf, type Frame } from './frame.ts';
import {
  type BandMessage,
  type JsonSnapshot,
  PROTOCOL,
  type Receipt,
  type Rect,
  type ServerMessage,
  type SnapshotCreature,
  type Welcome,
} from './messages.ts';
import { Retries } from './retries.ts';
import type { ClientMessage, Hello, MovedBody, Order, Strike, View } from './schemas.ts';

/** The part of a WebSocket that browsers and the `ws` package share. */
export interface Socket {
  binaryType: string;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { code: number; reason: string }) => void): void;
}

export interface Closed {
  type: 'close';
  code: number;
  reason: string;
}

/** The connection was lost, or an attempt to get it back failed, and the client will try again. */
export interface Reconnecting extends Omit<Closed, 'type'> {
  type: 'reconnecting';
}

export interface HelloOptions extends Omit<Hello, 'type'> {
  /** Whether to come back by itself when the connection is lost, or for how many seconds to try. `true` is 60. */
  reconnect?: boolean | number;
}

/** Creatures come as `frame` in the binary format and as `snapshot` in JSON. The rest is the same in both. */
export type Incoming = ServerMessage | Frame | Closed | Reconnecting;
export type IncomingOf<Type extends Incoming['type']> = Extract<Incoming, { type: Type }>;

/** An `error` from the server, or the end of the connection, whose code is `closed`. */
export class ServerError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

declare const WebSocket: new (url: string) => Socket;
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

const RECONNECT_SECONDS = 60;
/** The server has said no, and would again. */
const FINAL_CLOSES = [1008, 1009];

/** A message that has yet to be answered. `takes` says whether what has come is its answer. */
interface Question {
  message: ClientMessage;
  takes(incoming: Incoming): boolean;
}

const idOf = (message: ClientMessage) => ('id' in message ? message.id : undefined);
const utf8Length = (text: string) => new TextEncoder().encode(text).length;

/** A connection to a world, for Node, browsers and Web Workers. Add listeners, then call `hello`. */
export class SteppeClient {
  /** The latest of each. The welcome's table of bands is kept up to date. */
  welcome: Welcome | undefined;
  band: BandMessage | undefined;
  picture: JsonSnapshot | Frame | undefined;
  /** What to give as `since` on connecting again. */
  seq = 0;
  private readonly makeSocket: () => Socket;
  private link: { socket: Socket; opened: Promise<void>; isClosed: boolean };
  private readonly listeners = new Set<(message: Incoming) => void>();
  private closed: Closed | null = null;
  /** Order ids belong to the band, so two clients must not pick the same ones. */
  private readonly idPrefix = Math.random().toString(36).slice(2, 10);
  private orders = 0;
  /** Oldest first. */
  private readonly waiting = new Set<Question>();
  private greeting: Omit<Hello, 'type'> = {};
  /** Null unless it is to reconnect. */
  private retries: Retries | null = null;
  /** From the loss of a connection until it has caught up on the next. */
  private isAway = false;
  /** The ids of the orders that it has sent again by itself. */
  private readonly resent = new Set<string>();
  /** The latest tick that it knows of, and the one at which its oldest unanswered step began. */
  private tick = 0;
  private stepBegan = 0;

  constructor(url: string, WebSocketClass = WebSocket) {
    this.makeSocket = () => new WebSocketClass(url);
    this.link = this.open();
  }

  /** Everyone in the latest snapshot, in either format. Binary frames carry no names. */
  get creatures(): SnapshotCreature[] {
    const { picture, welcome } = this;
    if (!picture || !welcome) return [];
    return picture.type === 'frame' ? creaturesOf(picture, welcome) : picture.creatures;
  }

  /** Returns a function that stops listening. */
  on<Type extends Incoming['type']>(type: Type, listener: (message: IncomingOf<Type>) => void): () => void {
    const filtered = (message: Incoming) => {
      if (message.type === type) listener(message as IncomingOf<Type>);
    };
    this.listeners.add(filtered);
    return () => this.listeners.delete(filtered);
  }

  hello({ reconnect = false, ...hello }: HelloOptions): Promise<Welcome> {
    this.greeting = hello;
    if (reconnect) this.retries = new Retries(reconnect === true ? RECONNECT_SECONDS : reconnect);
    this.seq = hello.since ?? 0;
    return this.ask({ type: 'hello', protocol: PROTOCOL, ...hello }, (message) => message.type === 'welcome');
  }

  /** Without a rect: all that this connection may see. */
  view(rect?: Rect, detail?: View['detail']): void {
    this.greeting = { ...this.greeting, view: { rect, detail } };
    this.send({ type: 'view', rect, detail });
  }

  /**
   * Resolves with the first receipt, accepted or rejected. Later ones come to `on('receipt')`, under the same id.
   * In lockstep no receipt comes before a step, so step first and await this afterwards.
   */
  order(order: Omit<Order, 'type' | 'id'> & { id?: string }): Promise<Receipt> {
    return this.askForReceipt({ type: 'order', ...order, id: order.id ?? this.nextId() });
  }

  /**
   * For a game or an admin: puts avatars at their places on the next tick. Nothing answers a good move, and a bad one comes
   * to `on('error')`. A list that is too long for one message goes as several.
   */
  move(bodies: MovedBody[]): void {
    const text = JSON.stringify({ type: 'move', bodies });
    const limit = this.welcome?.limits.messageBytes ?? Infinity;
    if (bodies.length > 1 && utf8Length(text) > limit) {
      this.move(bodies.slice(0, bodies.length >> 1));
      this.move(bodies.slice(bodies.length >> 1));
    } else this.sendText(text);
  }

  /** For a game or an admin: deals damage in an avatar's name. Resolves with its only receipt, as `order` does. */
  strike(strike: Omit<Strike, 'type' | 'id'> & { id?: string }): Promise<Receipt> {
    return this.askForReceipt({ type: 'strike', ...strike, id: strike.id ?? this.nextId() });
  }

  /** Lockstep only. Resolves with the tick reached, once its receipts, events and snapshot have come. */
  async step(ticks = 1): Promise<number> {
    if (![...this.waiting].some(({ message }) => message.type === 'step')) this.stepBegan = this.tick;
    const { tick } = await this.ask({ type: 'step', ticks }, (message) => message.type === 'stepped');
    return tick;
  }

  close(): void {
    this.retries?.stop();
    this.retries = null;
    if (this.link.isClosed) this.end(1000, '');
    else this.link.socket.close();
  }

  private open(): SteppeClient['link'] {
    const socket = this.makeSocket();
    const opened = new Promise<void>((resolve) => socket.addEventListener('open', () => resolve()));
    const decoder = new SnapshotDecoder();
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('message', ({ data }) => {
      this.receive(typeof data === 'string' ? JSON.parse(data) : decoder.decode(new Uint8Array(data as ArrayBuffer)));
    });
    // A close always follows, but `ws` throws an error that nobody listens for.
    socket.addEventListener('error', () => undefined);
    socket.addEventListener('close', ({ code, reason }) => {
      this.link.isClosed = true;
      this.isAway = true;
      const mayReturn = this.welcome !== undefined && !FINAL_CLOSES.includes(code);
      if (mayReturn && this.retries?.schedule(() => this.reopen())) this.emit({ type: 'reconnecting', code, reason });
      else this.end(code, reason);
    });
    return { socket, opened, isClosed: false };
  }

  private end(code: number, reason: string): void {
    if (this.closed) return;
    this.closed = { type: 'close', code, reason };
    this.emit(this.closed);
  }

  private reopen(): void {
    this.link = this.open();
    const { socket, opened } = this.link;
    const hello = () => JSON.stringify({ ...this.greeting, type: 'hello', protocol: PROTOCOL, since: this.seq });
    void opened.then(() => socket.send(hello()));
  }

  private receive(message: Incoming): void {
    // The first receipt of an order that was sent again comes once to the band, and once more as the answer to the copy.
    if (message.type === 'receipt' && message.duplicate && this.resent.delete(message.id)) {
      const isAwaited = [...this.waiting].some((question) => idOf(question.message) === message.id);
      if (!isAwaited) return;
    }
    this.emit(message);
    if (!this.isAway) return;
    if (message.type === 'caught-up') this.resume();
    else if (message.type === 'error' && message.about === 'hello') this.close();
  }

  /** Asks again whatever is still unanswered. An order keeps its id, so the server lets it enter only once. */
  private resume(): void {
    this.isAway = false;
    this.retries?.stop();
    if (this.greeting.view) this.send({ type: 'view', ...this.greeting.view });
    let ticksRun = this.tick - this.stepBegan;
    this.stepBegan = this.tick;
    for (const { message } of [...this.waiting]) {
      if (message.type !== 'step') {
        this.resent.add(idOf(message) ?? '');
        this.send(message);
      } else if (ticksRun < 0) {
        this.emit({ type: 'error', about: 'step', code: 'interrupted', message: 'The world began again meanwhile.' });
      } else {
        const left = (message.ticks ?? 1) - ticksRun;
        ticksRun = Math.max(0, -left);
        if (left > 0) this.send(Object.assign(message, { ticks: left }));
        else this.emit({ type: 'stepped', tick: this.tick });
      }
    }
  }

  private nextId(): string {
    return `${this.idPrefix}-${++this.orders}`;
  }

  private askForReceipt(question: Order | Strike): Promise<Receipt> {
    return this.ask(
      question,
      (message): message is Receipt =>
        message.type === 'receipt' && message.id === question.id && !('creature' in message),
    );
  }

  private send(message: ClientMessage): void {
    this.sendText(JSON.stringify(message));
  }

  private sendText(text: string): void {
    const { socket, opened } = this.link;
    if (!this.isAway) void opened.then(() => socket.send(text));
  }

  private emit(message: Incoming): void {
    this.keep(message);
    for (const listener of [...this.listeners]) listener(message);
    for (const question of this.waiting) {
      if (!question.takes(message)) continue;
      this.waiting.delete(question);
      if (message.type !== 'close') break;
    }
  }

  private keep(message: Incoming): void {
    if (['welcome', 'stepped', 'snapshot', 'frame'].includes(message.type) && 'tick' in message)
      this.tick = message.tick;
    if (message.type === 'stepped') this.stepBegan = message.tick;
    if (message.type === 'welcome') {
      // A second welcome on one socket follows a reset, which numbers everything afresh.
      if (!this.isAway && (this.welcome || this.seq === 0)) this.seq = message.seq;
      this.welcome = message;
    } else if (message.type === 'band') this.band = message;
    else if (message.type === 'snapshot' || message.type === 'frame') this.picture = message;
    else if (message.type === 'bands' && this.welcome) this.welcome.bands = message.bands;
    else if (message.type === 'species' && this.welcome) this.welcome.species = message.species;
    else if (message.type === 'settings' && this.welcome) Object.assign(this.welcome, message, { type: 'welcome' });
    else if (message.type === 'walls' && this.welcome) this.welcome.wallsEdition = message.edition;
    else if (message.type === 'caught-up') this.seq = message.seq;
    else if ('seq' in message) this.seq = Math.max(this.seq, message.seq);
  }

  private ask<Answer extends Incoming>(question: ClientMessage, isAnswer: (message: Incoming) => message is Answer) {
    const id = idOf(question);
    return new Promise<Answer>((resolve, reject) => {
      const takes = (message: Incoming) => {
        if (message.type === 'close') {
          reject(new ServerError('closed', `The connection closed (${message.reason || message.code}).`));
        } else if (message.type === 'error' && message.about === question.type && message.id === id) {
          reject(new ServerError(message.code, message.message));
        } else if (isAnswer(message)) resolve(message);
        else return false;
        return true;
      };
      if (this.closed) takes(this.closed);
      else {
        this.waiting.add({ message: question, takes });
        this.send(question);
      }
    });
  }
}
