import { SnapshotDecoder } from './decoder.ts';
import type { Frame } from './frame.ts';
import { PROTOCOL, type Receipt, type Rect, type ServerMessage, type Welcome } from './messages.ts';
import type { ClientMessage, Hello, Order, View } from './schemas.ts';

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

/** One connection to a world, for Node, browsers and Web Workers. Add listeners, then call `hello`. */
export class SteppeClient {
  private readonly socket: Socket;
  private readonly opened: Promise<void>;
  private readonly decoder = new SnapshotDecoder();
  private readonly listeners = new Set<(message: Incoming) => void>();
  private closed: Closed | null = null;
  /** Order ids belong to the band, so two clients must not pick the same ones. */
  private readonly idPrefix = Math.random().toString(36).slice(2, 10);
  private orders = 0;

  constructor(url: string, WebSocketClass: new (url: string) => Socket) {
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

  /** Returns a function that stops listening. */
  on<Type extends Incoming['type']>(type: Type, listener: (message: IncomingOf<Type>) => void): () => void {
    const filtered = (message: Incoming) => {
      if (message.type === type) listener(message as IncomingOf<Type>);
    };
    this.listeners.add(filtered);
    return () => this.listeners.delete(filtered);
  }

  hello(hello: Omit<Hello, 'type'>): Promise<Welcome> {
    return this.ask({ type: 'hello', protocol: PROTOCOL, ...hello }, (message) => message.type === 'welcome');
  }

  /** Without a rect: all that this connection may see. */
  view(rect?: Rect, detail?: View['detail']): void {
    this.send({ type: 'view', rect, detail });
  }

  /** Resolves with the first receipt, accepted or rejected. Later ones come to `on('receipt')`, under the same id. */
  order(order: Omit<Order, 'type' | 'id'> & { id?: string }): Promise<Receipt> {
    const id = order.id ?? `${this.idPrefix}-${++this.orders}`;
    return this.ask(
      { type: 'order', ...order, id },
      (message): message is Receipt => message.type === 'receipt' && message.id === id && !('creature' in message),
    );
  }

  close(): void {
    this.socket.close();
  }

  private send(message: ClientMessage): void {
    void this.opened.then(() => this.socket.send(JSON.stringify(message)));
  }

  private emit(message: Incoming): void {
    for (const listener of [...this.listeners]) listener(message);
  }

  private ask<Answer extends Incoming>(question: Hello | Order, isAnswer: (message: Incoming) => message is Answer) {
    const id = question.type === 'order' ? question.id : undefined;
    return new Promise<Answer>((resolve, reject) => {
      const listener = (message: Incoming) => {
        if (message.type === 'close') {
          reject(new ServerError('closed', `The connection closed (${message.reason || message.code}).`));
        } else if (message.type === 'error' && message.id === id)
          reject(new ServerError(message.code, message.message));
        else if (isAnswer(message)) resolve(message);
        else return;
        this.listeners.delete(listener);
      };
      if (this.closed) return listener(this.closed);
      this.listeners.add(listener);
      this.send(question);
    });
  }
}
