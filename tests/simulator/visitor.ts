import { once } from 'node:events';
import { SteppeClient } from '../../proto/client.ts';
import { LIMITS, SLOW_BYTES } from '../../services/access/limits.ts';
import { TOKEN } from './service.ts';

/** Clients ignore types that they don't know. */
const BALLAST = JSON.stringify({ type: 'ballast', text: ' '.repeat(SLOW_BYTES) });

/** A player or a spectator, over all of its connections. */
export class Visitor {
  readonly name: string;
  readonly hello;
  rect;
  isStalled = false;
  /** What has come and has yet to be checked. */
  pictures = [];
  receipts = [];
  errors = [];
  /** What should have come: receipts in order, and by tick what it could be shown. */
  owed = [];
  readonly scenes = new Map();
  /** The orders that it has sent. */
  readonly orderIds = new Set();
  private line;
  private since;
  private sent = 0;

  constructor(name, hello) {
    this.name = name;
    this.hello = hello;
  }

  get isConnected(): boolean {
    return this.line !== undefined;
  }

  /** It stays within one second's allowance of messages, so that a quick machine cannot meet the rate limit. */
  get canSend(): boolean {
    return this.isConnected && !this.isStalled && this.sent < LIMITS.messagesPerSecond - 2;
  }

  /** Resolves with what the server says of the receipts that it missed, if it has been here before. */
  async connect(service) {
    this.line = await service.connect((url, Socket) => new SteppeClient(url, Socket));
    const { client } = this.line;
    let caughtUp;
    for (const type of ['snapshot', 'frame'])
      client.on(type, ({ tick }) => this.pictures.push({ tick, creatures: client.creatures }));
    client.on('receipt', (receipt) => this.receipts.push(receipt));
    client.on('error', (error) => this.errors.push(error));
    client.on('caught-up', (message) => {
      caughtUp = message;
    });
    this.rect = undefined;
    this.sent = 1;
    await client.hello({ token: TOKEN, ...this.hello, since: this.since });
    await service.idle();
    await this.settle();
    return caughtUp;
  }

  async disconnect() {
    const { client, far, near } = this.line;
    const closed = Promise.all([far, near].map((end) => end.readyState === end.CLOSED || once(end, 'close')));
    near.terminate();
    far.terminate();
    await closed;
    this.since = client.seq;
    this.line = undefined;
    this.isStalled = false;
  }

  async send(message) {
    this.sent++;
    this.line.near.send(JSON.stringify(message));
    // The first ping may be read with the message, and answered before it.
    await this.settle();
    await this.settle();
  }

  /** Loopback takes megabytes before it pushes back, so the server's end is held shut, and `isFull` fills its queue. */
  stall(isFull) {
    this.isStalled = true;
    this.line.wire.cork();
    if (isFull) this.line.far.send(BALLAST);
  }

  async resume() {
    this.isStalled = false;
    this.line.wire.uncork();
    await this.settle();
  }

  /** A ping there and back, after which each end has what the other sent before it. */
  settle() {
    const { near } = this.line;
    return new Promise((resolve, reject) => {
      const cut = () => reject(new Error(`The server closed the connection of ${this.name}.`));
      if (near.readyState !== near.OPEN) return cut();
      near.once('close', cut).once('pong', () => resolve(near.off('close', cut)));
      near.ping();
    });
  }
}
