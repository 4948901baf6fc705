import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { lockWorld, servedError, type Unlock } from '../lock.ts';
import { WorldStore } from '../sqlite/world-store.ts';
import type { Opener } from './storage-worker.ts';

/** A world's store on a thread of its own, so that waiting for the disk never stops the sockets. */
export class Storage {
  /** Calls to it never settle once the thread has died. `call` guards against that. */
  store!: Remote<WorldStore>;
  private death: Error | undefined;
  private readonly pendingCalls = new Set<(error: Error) => void>();
  private readonly opener: Remote<Opener>;
  private readonly unlock: Unlock;

  private constructor(unlock: Unlock) {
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

  /** Opens the world for writing, and migrates it. Closing releases the lock. */
  static async open(folder: string, unlock: Unlock): Promise<Storage> {
    const storage = new Storage(unlock);
    try {
      storage.store = (await storage.call(() => storage.opener.open(folder))) as unknown as Remote<WorldStore>;
      await storage.call((store) => store.migrate());
      return storage;
    } catch (error) {
      await storage.close();
      throw error;
    }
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
    await this.call((store) => store.emptyLog()).catch(() => undefined);
    await this.call((store) => store.close()).catch(() => undefined);
    await this.call(() => this.opener.exit()).catch(() => undefined);
    this.unlock();
  };
}

/** Throws unless the folder holds a good world. Call it before locking, so that any other folder is left as it was. */
export function checkWorld(folder: string): void {
  WorldStore.open(folder, { readOnly: true }).close();
}

/** Opens the world for a server. */
export async function openStorage(folder: string, log?: (line: string) => void): Promise<Storage> {
  checkWorld(folder);
  const unlock = await lockWorld(folder, 'server', log);
  if (!unlock) throw servedError(folder);
  return Storage.open(folder, unlock);
}
