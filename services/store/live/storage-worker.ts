import { parentPort } from 'node:worker_threads';
import { expose, proxy, type TransferHandler, transferHandlers } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { WorldStore } from '../sqlite/world-store.ts';

// Comlink passes on only an error's name, message and stack. SQLite's codes are needed to name the cause.
const thrown = transferHandlers.get('throw') as TransferHandler<{ value: object }, { value: object }>;
transferHandlers.set('throw', {
  ...thrown,
  serialize(error: { value: object }) {
    const [serialized, transfers] = thrown.serialize(error);
    return [{ ...serialized, value: { ...error.value, ...serialized.value } }, transfers];
  },
});

const opener = {
  open: (folder: string) => proxy(WorldStore.open(folder)),
  /** Ends this thread only. Being terminated from outside in the middle of a call to SQLite would abort the process. */
  exit: (): void => process.exit(),
};

export type Opener = typeof opener;

if (parentPort) expose(opener, (nodeEndpoint as unknown as typeof nodeEndpoint.default)(parentPort));
