import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { lock } from '../lock.ts';
import { WorldStore } from '../sqlite/world-store.ts';
import type { Opener } from './storage-worker.ts';

/** A world's store on a thread of its own, so that waiting for the disk never stops the sockets. */
export class Storage {
  /** Calls to it never settle once the thread has died. `call` guards against that. */
  store!: Remote<WorldStore>;
  private death: Error | undefined;
  private readonly pendingCalls = new Set<(error: Error) => void>();
  private readonly opener: Remote<Opener>;
  private readonly unlock: () => void;

  constructor(unlock: () => void) {
    this.unlock = unlock;
    const worker = new Worker(new URL(import.meta.resolve('#storage-worker')));
    const onDeath = (error: Error) => {
      this.death ??= error;
      for (const reject of this.pendingCalls) reject(this.death);
    };
    worker.once('error', onDeath).once('exit', () => onDeath(new Error('The storage worker has stopped.')));
    this.opener = wrap<Opener>((nodeEndpoint as unknown as typeof nodeEndpoint.default)(worker));
  }

  get isLost(): boolean {
    return this.death !== undefined;
  }

  async open(folder: string): Promise<void> {
    this.store = (await this.call(() => this.opener.open(folder))) as unknown as Remote<WorldStore>;
  }

  call<Result>(use: (store: Remote<WorldStore>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.pendingCalls.add(reject);
      use(this.store)
        .then(resolve, reject)
        .finally(() => this.pendingCalls.delete(reject));
    });
  }

  close = async (): Promise<void> => {
    await this.call((store) => store.close()).catch(() => undefined);
    await this.call(() => this.opener.exit()).catch(() => undefined);
    this.unlock();
  };
}

/** Opens the world for writing, and holds its lock until closed. */
export async function openStorage(folder: string): Promise<Storage> {
  // Before the lock's file is made, so that a folder that holds no good world is left as it was.
  WorldStore.open(folder, { readOnly: true }).close();
  const storage = new Storage(lock(folder));
  try {
    await storage.open(folder);
    await storage.call((store) => store.migrate());
    return storage;
  } catch (error) {
    await storage.close();
    throw error;
  }
}
