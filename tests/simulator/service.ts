import { once } from 'node:events';
import { WebSocket } from 'ws';
import { startServer } from '../../services/http/server.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { Persistence } from '../../services/store/live/persistence.ts';
import { openStorage } from '../../services/store/live/storage.ts';
import { originOf } from '../../services/store/origin.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { copyColumns } from '../../workers/pool/saved.ts';

export { pruneWorld } from '../../services/store/prune.ts';
export { verifyWorld } from '../../services/store/verify.ts';

export const TOKEN = 'the-simulator';

/** Workers can make a world only at tick 0, so one that starts later is copied from `world`. */
export async function storeWorld(folder, blueprint, world, workers) {
  const origin = originOf('simulated', blueprint);
  if (world.tick > 0) {
    const save = async () => ({ tick: world.tick, columns: copyColumns(world, { part: 0, parts: 1 }) });
    return createStoredWorld(folder, origin, { world, save });
  }
  const pool = await WorldPool.create(blueprint, workers);
  return createStoredWorld(folder, origin, pool).finally(() => pool.close());
}

/** One run of the built server, put together as `serve` does it, but with no clock. */
export class Service {
  /** Whatever it has logged or given up on. */
  readonly complaints: string[] = [];
  workerFaults = 0;
  server;
  private persistence;
  private storage;

  /** A crash may lose ticks that had no inputs. Running on to `tick` keeps their number out of the history. */
  static async start(folder, { workers, sendRate, tick, keepHistory }) {
    const service = new Service();
    const log = (line) => service.complaints.push(String(line?.stack ?? line));
    service.storage = await openStorage(folder);
    // Checkpoints come when the seed says, not when the time does.
    const persistence = new Persistence(folder, service.storage, {
      workers,
      log,
      checkpointEvery: Infinity,
      keepHistory,
    });
    service.persistence = persistence;
    try {
      const { pool, orders } = await persistence.resume(tick);
      const options = { host: '127.0.0.1', port: 0, token: TOKEN, sendRate, persistence, orders, log, onFault: log };
      service.server = await startServer(pool, options);
      return service;
    } catch (error) {
      await service.storage.close();
      throw error;
    }
  }

  get pool() {
    return this.server.served.instance.pool;
  }

  /** Waits for whatever the server is doing. */
  idle() {
    return this.server.served.runJob(async () => undefined);
  }

  /** Budgets go by real time, so they would make the tick on which an order enters depend on the machine. */
  tick() {
    return this.server.served.tick({ withinBudgets: false });
  }

  /** A game's turn. Its orders and strikes have no ids, and so owe nobody a receipt. */
  play({ bodies, inputs }) {
    const { runner } = this.server.served.instance;
    runner.move(bodies);
    for (const input of inputs) runner.submit(input, () => undefined);
  }

  /** The reference reads each tick's inputs from the disk, which moves do not wait for. */
  flushMoves() {
    return this.persistence.journal.flushMoves();
  }

  checkpoint() {
    return this.server.served.runJob(({ pool }) => this.persistence.checkpointer.writeNow(pool));
  }

  /** Both ends of a new connection. */
  async connect(makeClient) {
    const { app, url } = this.server;
    const accepted = Promise.all([once(app.websocketServer, 'connection'), once(app.server, 'connection')]);
    let near;
    class KeptSocket extends WebSocket {
      constructor(address) {
        super(address);
        near = this;
      }
    }
    const client = makeClient(`${url.replace('http', 'ws')}/ws`, KeptSocket);
    const [[[far], [wire]]] = await Promise.all([accepted, once(near, 'open')]);
    return { client, near, far, wire };
  }

  /** Resolves once the request is waiting for a tick, or has been refused. The `answer` comes after that. */
  async post(path, body, method = 'POST') {
    const { served, url } = this.server;
    const { change } = served;
    const submitted = new Promise((resolve) => {
      served.change = (input) => {
        resolve(input);
        return change.call(served, input);
      };
    });
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      ...(body && { 'content-type': 'application/json' }),
      connection: 'close',
    };
    const answer = fetch(`${url}/api/admin/${path}`, { method, headers, body: JSON.stringify(body) }).then((response) =>
      response.json(),
    );
    await Promise.race([submitted, answer]);
    served.change = change;
    return { answer };
  }

  /** In the next tick, once its inputs are on the disk. */
  killWorkerInTick() {
    const { pool } = this;
    const { advance } = pool;
    this.workerFaults++;
    pool.advance = async (request) => {
      await pool.piscina.threads[0].terminate();
      return advance.call(pool, request);
    };
  }

  /** The next tick's inputs reach the disk, and are neither applied nor answered. */
  async tickHalfWay() {
    const cut = new Error('The power is off.');
    this.pool.advance = () => Promise.reject(cut);
    await this.tick().catch((error) => error === cut || Promise.reject(error));
  }

  /** The disk goes first, so that nothing is written on the way down. */
  async crash() {
    await this.storage.close();
    await this.server.close();
  }

  async stop() {
    await this.server.close().finally(this.storage.close);
  }
}
