import { parentPort } from 'node:worker_threads';
import { expose, proxy } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { WorldStore } from './world-store.ts';

const opener = { open: (folder: string) => proxy(WorldStore.open(folder)) };

export type Opener = typeof opener;

if (parentPort) expose(opener, (nodeEndpoint as unknown as typeof nodeEndpoint.default)(parentPort));
