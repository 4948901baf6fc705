import { once } from 'node:events';
import { type ClientOptions, WebSocket } from 'ws';
import { type Incoming, type IncomingOf, SteppeClient } from '../../proto/client.ts';
import type { Welcome } from '../../proto/messages.ts';
import type { Hello } from '../../proto/schemas.ts';
import { runClock } from '../../services/host/clock.ts';
import { type Server, type ServerOptions, startServer } from '../../services/http/server.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { Persistence } from '../../services/store/live/persistence.ts';
import { openStorage } from '../../services/store/live/storage.ts';
import { WorldPool } from '../../workers/pool/pool.ts';

export const TOKEN = 'a-token-for-tests';

const TYPES = [
  'welcome',
  'snapshot',
  'frame',
  'overview',
  'missiles',
  'receipt',
  'event',
  'error',
  'close',
  'band',
  'bands',
  'species',
  'walls',
  'settings',
  'caught-up',
  'stepped',
  'pace',
] as const;

/** A real connection that keeps everything that it is sent. */
export class Visitor {
  readonly client: SteppeClient;
  readonly socket: WebSocket;
  readonly inbox: Incoming[] = [];
  /** Settles with the close status. */
  readonly closed: Promise<number>;
  private pings = 0;

  constructor(url: string, options?: ClientOptions) {
    const made: WebSocket[] = [];
    class KeptSocket extends WebSocket {
      constructor(address: string) {
        super(address, options);
        made.push(this);
      }
    }
    this.client = new SteppeClient(url, KeptSocket);
    this.socket = made[0];
    for (const type of TYPES) this.client.on(type, (message) => this.inbox.push(message));
    this.closed = new Promise((resolve) => this.client.on('close', ({ code }) => resolve(code)));
  }

  get welcome(): Welcome {
    return this.last('welcome');
  }

  all<Type extends Incoming['type']>(type: Type): IncomingOf<Type>[] {
    return this.inbox.filter((message): message is IncomingOf<Type> => message.type === type);
  }

  last<Type extends Incoming['type']>(type: Type): IncomingOf<Type> {
    const message = this.all(type).at(-1);
    if (!message) throw new Error(`No ${type} has arrived.`);
    return message;
  }

  /** A ping there and back, after which each side has what the other sent before it. */
  async settle(): Promise<void> {
    await new Promise(setImmediate);
    if (this.socket.readyState !== WebSocket.OPEN) return;
    // Numbered, since the pong of an earlier ping says nothing of what was sent after that.
    const ping = ++this.pings;
    this.socket.ping(String(ping));
    const answered = new Promise((resolve) => {
      const hear = (pong: Buffer) => Number(String(pong)) >= ping && resolve(this.socket.off('pong', hear));
      this.socket.on('pong', hear);
    });
    await Promise.race([answered, this.closed]);
  }
}

type TestOptions = Partial<ServerOptions> & { workers?: number };

/** A real server on loopback. Its world moves only by `tick`, unless `runLive` starts the clock. */
export class TestServer {
  readonly url: string;
  readonly server: Server;
  readonly visitors = new Set<Visitor>();
  private readonly stop = new AbortController();
  private clock: Promise<void> | undefined;

  private constructor(server: Server) {
    this.server = server;
    this.url = server.url;
  }

  static async start(scenario: object, { workers = 2, ...changes }: TestOptions = {}): Promise<TestServer> {
    const remake = async (seed?: number) => WorldPool.create(await blueprintOf(scenario, { seed }), workers);
    const options = { host: '127.0.0.1', port: 0, token: TOKEN, sendRate: 15, log: console.error };
    return new TestServer(
      await startServer(await remake(), { ...options, remake, onFault: console.error, ...changes }),
    );
  }

  /** A stored world, opened as `serve` opens it. */
  static async stored(folder: string, { workers = 1, ...changes }: TestOptions = {}) {
    const [log, faults]: [string[], unknown[]] = [[], []];
    const storage = await openStorage(folder);
    const persistence = new Persistence(folder, storage, { workers, log: (line) => log.push(line) });
    const { pool, orders } = await persistence.resume();
    const options = { host: '127.0.0.1', port: 0, token: TOKEN, sendRate: 15, log: console.error, persistence, orders };
    const server = await startServer(pool, { ...options, onFault: (error) => faults.push(error), ...changes });
    const close = () => server.close().finally(storage.close);
    return Object.assign(new TestServer({ ...server, close }), { log, faults, storage });
  }

  get pool(): WorldPool {
    return this.server.served.instance.pool;
  }

  runLive(): void {
    this.clock = runClock({
      step: () => this.server.served.tick(),
      signal: this.stop.signal,
      onOverload: () => undefined,
    });
  }

  /** What visitors sent before counts, and afterwards they have all that the ticks brought. */
  async tick(ticks = 1): Promise<void> {
    await this.settle();
    for (let count = 0; count < ticks; count++) await this.server.served.tick();
    await this.settle();
  }

  async read<Answer = Record<string, unknown>>(path: string, token = TOKEN): Promise<Answer> {
    return (await (await this.get(path, token)).json()) as Answer;
  }

  /** Connects without saying hello. */
  async open(options?: ClientOptions): Promise<Visitor> {
    const visitor = new Visitor(`${this.url.replace('http', 'ws')}/ws`, options);
    this.visitors.add(visitor);
    await once(visitor.socket, 'open');
    return visitor;
  }

  async join(hello: Omit<Hello, 'type'> = {}): Promise<Visitor> {
    const visitor = await this.open();
    await visitor.client.hello({ token: TOKEN, ...hello });
    await this.seated(visitor);
    return visitor;
  }

  /** A welcome arrives before its query has ended, and what was sent behind the hello is read only after that. */
  seated(visitor: Visitor): Promise<void> {
    return this.server.served.runJob(() => visitor.settle());
  }

  post(path: string, body: object = {}, token = TOKEN): Promise<Response> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    return fetch(`${this.url}${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  }

  /** A new player's token for a band that exists. */
  async tokenFor(band: string): Promise<string> {
    const { token } = (await (await this.post(`/api/admin/bands/${band}/link`)).json()) as { token: string };
    return token;
  }

  get(path: string, token = TOKEN): Promise<Response> {
    return fetch(`${this.url}${path}`, { headers: { authorization: `Bearer ${token}` } });
  }

  async dismissVisitors(): Promise<void> {
    for (const { client } of this.visitors) client.close();
    await Promise.all(Array.from(this.visitors, ({ closed }) => closed));
    this.visitors.clear();
    // The server may hear of a close after its client has, and would count the band as present until then.
    await Promise.all(Array.from(this.server.app.websocketServer.clients, (socket) => once(socket, 'close')));
  }

  async close(): Promise<void> {
    this.stop.abort();
    await this.clock;
    await this.server.close();
  }

  private async settle(): Promise<void> {
    await Promise.all(Array.from(this.visitors, (visitor) => visitor.settle()));
  }
}
