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

/** Creatures come as `frame` in the binary format and as `snapshot` in JSON. The rest is the same in both. */
export type Incoming = ServerMessage | Frame | Closed;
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

const utf8Length = (text: string) => new TextEncoder().encode(text).length;

/** One connection to a world, for Node, browsers and Web Workers. Add listeners, then call `hello`. */
export class SteppeClient {
  /** The latest of each. The welcome's table of bands is kept up to date. */
  welcome: Welcome | undefined;
  band: BandMessage | undefined;
  picture: JsonSnapshot | Frame | undefined;
  /** What to give as `since` on connecting again. */
  seq = 0;
  private readonly socket: Socket;
  private readonly opened: Promise<void>;
  private readonly decoder = new SnapshotDecoder();
  private readonly listeners = new Set<(message: Incoming) => void>();
  private closed: Closed | null = null;
  /** Order ids belong to the band, so two clients must not pick the same ones. */
  private readonly idPrefix = Math.random().toString(36).slice(2, 10);
  private orders = 0;
  /** Those who wait for an answer, oldest first. Each says whether a message was its answer. */
  private readonly waiting = new Set<(message: Incoming) => boolean>();

  constructor(url: string, WebSocketClass = WebSocket) {
    this.socket = new WebSocketClass(url);
    this.socket.binaryType = 'arraybuffer';
    this.opened = new Promise((resolve) => this.socket.addEventListener('open', () => resolve()));
    this.socket.addEventListener('message', ({ data }) => {
      this.emit(typeof data === 'string' ? JSON.parse(data) : this.decoder.decode(new Uint8Array(data as ArrayBuffer)));
    });
    // A close always follows, but `ws` throws an error that nobody listens for.
    this.socket.addEventListener('error', () => undefined);
    this.socket.addEventListener('close', ({ code, reason }) => {
      this.closed = { type: 'close', code, reason };
      this.emit(this.closed);
    });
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

  hello(hello: Omit<Hello, 'type'>): Promise<Welcome> {
    this.seq = hello.since ?? 0;
    return this.ask({ type: 'hello', protocol: PROTOCOL, ...hello }, (message) => message.type === 'welcome');
  }

  /** Without a rect: all that this connection may see. */
  view(rect?: Rect, detail?: View['detail']): void {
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
    const { tick } = await this.ask({ type: 'step', ticks }, (message) => message.type === 'stepped');
    return tick;
  }

  close(): void {
    this.socket.close();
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
    void this.opened.then(() => this.socket.send(text));
  }

  private emit(message: Incoming): void {
    this.keep(message);
    for (const listener of [...this.listeners]) listener(message);
    for (const takes of this.waiting) {
      if (!takes(message)) continue;
      this.waiting.delete(takes);
      if (message.type !== 'close') break;
    }
  }

  private keep(message: Incoming): void {
    if (message.type === 'welcome') {
      // A second welcome follows a reset, which numbers everything afresh.
      if (this.welcome || this.seq === 0) this.seq = message.seq;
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
    const id = 'id' in question ? question.id : undefined;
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
        this.waiting.add(takes);
        this.send(question);
      }
    });
  }
}
