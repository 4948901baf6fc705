import { parentPort } from 'node:worker_threads';
import { expose, proxy } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { WorldStore } from '../sqlite/world-store.ts';

const opener = {
  open: (folder: string) => proxy(WorldStore.open(folder)),
  /** Ends this thread only. Being terminated from outside in the middle of a call to SQLite would abort the process. */
  exit: (): void => process.exit(),
};

export type Opener = typeof opener;

if (parentPort) expose(opener, (nodeEndpoint as unknown as typeof nodeEndpoint.default)(parentPort));
