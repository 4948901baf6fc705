// What storage costs at scale. After a build: node dist/bench/storage.js [CREATURES]

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { blueprintOf } from '../services/scenario/load.ts';
import { foundStoredWorld, originOf } from '../services/store/found.ts';
import type { Recovered } from '../services/store/recover.ts';
import { recover } from '../services/store/recover.ts';
import type { Storage } from '../services/store/storage.ts';
import { openStorage } from '../services/store/storage.ts';
import { WorldPool } from '../workers/pool.ts';
import type { SavedState } from '../workers/saved.ts';

const WARMUP = 600;
const CHECKPOINTS = 5;

const creatures = Number(process.argv[2] ?? 250_000);
const workers = availableParallelism();
const side = Math.max(1, Math.round(Math.sqrt(creatures / 3900)));
const folder = mkdtempSync(join(tmpdir(), 'steppe-bench-'));

async function timed(times: number[], work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  times.push(performance.now() - start);
}

const median = (times: number[]) => Number(times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1));
const [ticks, holds, busyTicks, opens]: number[][] = [[], [], [], []];

try {
  const blueprint = await blueprintOf({ wildlife: creatures, squares: [side, side] });
  const pool = await WorldPool.create(blueprint, workers);
  await foundStoredWorld(folder, originOf('bench', blueprint), pool);
  const storage = await openStorage(folder);
  await pool.advance({ ticks: WARMUP });
  let copy: SavedState | undefined;
  let bytes = 0;
  for (let round = 0; round < CHECKPOINTS; round++) {
    for (let count = 0; count < 20; count++) await timed(ticks, () => pool.advance({ ticks: 1 }));
    await timed(holds, async () => {
      copy = await pool.save(copy);
    });
    bytes = 0;
    const writing = storage.store.writeCheckpoint(copy as SavedState).then((size) => {
      bytes = size;
    });
    // The last is the one that a clean stop writes.
    while (bytes === 0 && round < CHECKPOINTS - 1) await timed(busyTicks, () => pool.advance({ ticks: 1 }));
    await writing;
  }
  const hash = await pool.read('hash');
  await Promise.all([pool.close(), storage.close()]);

  let reopened: Storage | undefined;
  let recovered: Recovered | undefined;
  await timed(opens, async () => {
    reopened = await openStorage(folder);
    recovered = await recover(folder, reopened.store, workers);
  });
  const isSame = (await recovered?.pool.read('hash')) === hash;
  await Promise.all([recovered?.pool.close(), reopened?.close()]);
  const figures = {
    creatures,
    workers,
    medianTickMs: median(ticks),
    medianHoldMs: median(holds),
    worstHoldMs: median([Math.max(...holds)]),
    medianTickWhileWritingMs: median(busyTicks),
    bytesPerCreature: Number((bytes / creatures).toFixed(1)),
    openMs: median(opens),
    isSame,
  };
  console.log(JSON.stringify(figures, null, 2));
  process.exitCode = isSame ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
