import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createStoredWorld } from '../../services/store/create.ts';
import { openStorage, type Storage } from '../../services/store/live/storage.ts';
import { originOf } from '../../services/store/origin.ts';
import { recover } from '../../services/store/recover.ts';
import { blueprintFor, warmUp } from '../../services/tools/timing/benchmark.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import type { SavedState } from '../../workers/pool/saved.ts';
import { mostWorkers, type Plan } from '../plan.ts';
import { median, millisecondsOf } from '../timing.ts';
import { measureStartUp } from './start-up.ts';

const TICKS_BETWEEN = 20;

async function timeCheckpoints(pool: WorldPool, { store }: Storage, checkpoints: number) {
  const [ticks, pauses, busyTicks]: number[][] = [[], [], []];
  const timeTick = () => millisecondsOf(() => pool.advance({ ticks: 1 }));
  let copy: SavedState | undefined;
  let bytes = 0;
  for (let round = 1; round <= checkpoints; round++) {
    for (let count = 0; count < TICKS_BETWEEN; count++) ticks.push(await timeTick());
    const start = performance.now();
    copy = await pool.save(copy);
    pauses.push(performance.now() - start);
    let isWriting = true;
    const writing = store.writeCheckpoint(copy).finally(() => {
      isWriting = false;
    });
    // The last is the one that a clean stop writes.
    while (isWriting && round < checkpoints) busyTicks.push(await timeTick());
    bytes = await writing;
  }
  return {
    medianTickMs: median(ticks),
    medianHoldMs: median(pauses),
    worstHoldMs: Math.max(...pauses),
    medianTickWhileWritingMs: median(busyTicks),
    bytesPerCreature: bytes / pool.world.totals.living[0],
    hash: await pool.read('hash'),
  };
}

async function runStored(folder: string, plan: Plan) {
  const blueprint = await blueprintFor({ creatures: plan.storedSize });
  const origin = originOf('bench', blueprint);
  const pool = await WorldPool.create(blueprint, mostWorkers(plan));
  try {
    await createStoredWorld(folder, origin, pool);
    await warmUp(pool, plan.warmup);
    const storage = await openStorage(folder);
    return await timeCheckpoints(pool, storage, plan.checkpoints).finally(storage.close);
  } finally {
    await pool.close();
  }
}

async function reopen(folder: string, workers: number) {
  const start = performance.now();
  const storage = await openStorage(folder);
  try {
    const { pool } = await recover(folder, storage.store, workers);
    return { openMs: performance.now() - start, hash: await pool.read('hash').finally(() => pool.close()) };
  } finally {
    await storage.close();
  }
}

export async function measureStorage(plan: Plan) {
  const folder = mkdtempSync(join(tmpdir(), 'steppe-bench-'));
  try {
    const figures = await runStored(folder, plan);
    const { openMs, hash } = await reopen(folder, mostWorkers(plan));
    const startUp = await measureStartUp(plan);
    const agrees = hash === figures.hash && startUp.every(({ knowsLastOrder }) => knowsLastOrder);
    return { creatures: plan.storedSize, ...figures, openMs, startUp, agrees };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
