import { workerData } from 'piscina';
import { openWorld } from './sim/world/world.ts';
import type { WorkerSetup } from './worker.ts';

export const setup: WorkerSetup = workerData;

/** The one world that this worker thread ever runs. The build relies on that: see scripts/bundle-worker.mjs. */
export const world = openWorld(setup.memory);
