import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { lock } from './lock.ts';
import type { Opener } from './storage-worker.ts';
import { WorldStore } from './world-store.ts';

/** A world's store on a thread of its own, so that waiting for the disk never stops the sockets. */
export interface Storage {
  store: Remote<WorldStore>;
  /** Rejects if the thread dies, after which calls to `store` never settle. Race them against this. */
  lost: Promise<never>;
  close(): Promise<void>;
}

/** Opens the world for writing, and holds its lock until closed. */
export async function openStorage(folder: string): Promise<Storage> {
  // Before the lock's file is made, so that a folder that holds no good world is left as it was.
  WorldStore.open(folder, { readOnly: true }).close();
  const unlock = lock(folder);
  const worker = new Worker(new URL(import.meta.resolve('#storage-worker')));
  const lost = new Promise<never>((_, reject) => {
    worker.once('error', reject);
    worker.once('exit', () => reject(new Error('The storage worker has stopped.')));
  });
  lost.catch(() => undefined);
  const opener = wrap<Opener>((nodeEndpoint as unknown as typeof nodeEndpoint.default)(worker));
  const stop = async () => {
    await Promise.race([opener.exit(), lost]).catch(() => undefined);
    unlock();
  };
  try {
    const store = (await Promise.race([opener.open(folder), lost])) as unknown as Remote<WorldStore>;
    const close = async () => {
      await Promise.race([store.close(), lost]).catch(() => undefined);
      await stop();
    };
    return { store, lost, close };
  } catch (error) {
    await stop();
    throw error;
  }
}
