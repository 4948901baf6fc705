import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeStoredWorld } from '../../services/cli/new-world.ts';
import { connect } from '../../services/sockets/node-client.ts';
import { Persistence } from '../../services/store/live/persistence.ts';
import { openStorage } from '../../services/store/live/storage.ts';
import type { OrderInput } from '../../workers/sim/index.ts';
import type { Plan } from '../plan.ts';
import { STEPPE, start } from '../processes.ts';
import { median } from '../timing.ts';

const TOKEN = 'bench';
const MAX_TICKS = 1000;

/** Applies and journals the orders as a server would, and stops cleanly. */
async function storeWorld(folder: string, orders: number): Promise<void> {
  await makeStoredWorld(folder, 'friends', { workers: 1 });
  const storage = await openStorage(folder);
  const persistence = new Persistence(folder, storage, { workers: 1, log: console.error });
  const { pool } = await persistence.resume();
  const perTick = Math.ceil(orders / MAX_TICKS);
  for (let given = 0; given < orders; given += perTick) {
    const tick = pool.world.tick + 1;
    const entries = Array.from({ length: Math.min(perTick, orders - given) }, (_, index) => {
      const input: OrderInput = { type: 'order', band: 0, do: 'goto', at: [12_000 + (index % 100), 19_200] };
      return { tick, input, orderId: `order-${given + index + 1}`, body: 'a digest of the order' };
    });
    const inputs = await persistence.journal.admit(tick, entries);
    if (!inputs) throw new Error('The journal cannot be written.');
    persistence.journal.applied(tick, (await pool.advance({ ticks: 1, inputs })).verdicts);
  }
  await persistence.close(pool);
  await pool.close();
  await storage.close();
}

/** A band's order ids are read when it first connects, so that is timed too. */
async function timeStart(folder: string, orders: number) {
  const began = performance.now();
  const words = ['serve', folder, '--port', 0, '--workers', 1, '--lockstep', '--json'];
  const server = start<{ url: string }>(STEPPE, words, { STEPPE_ADMIN_TOKEN: TOKEN });
  try {
    const { url } = await server.answer;
    const listenMs = performance.now() - began;
    const client = await connect(url, { token: TOKEN, band: 'red' });
    const welcomeMs = performance.now() - began;
    const [receipt] = await Promise.all([client.order({ id: `order-${orders}`, do: 'wait' }), client.step(1)]);
    client.close();
    return { listenMs, welcomeMs, knowsLastOrder: receipt.code === 'id-reused' };
  } finally {
    server.child.kill();
    await server.ended;
  }
}

export async function measureStartUp({ journalSizes, checkpoints: rounds }: Plan) {
  const root = mkdtempSync(join(tmpdir(), 'steppe-bench-'));
  const worlds = journalSizes.map((orders) => ({
    orders,
    folder: join(root, String(orders)),
    starts: [] as Awaited<ReturnType<typeof timeStart>>[],
  }));
  try {
    for (const { folder, orders } of worlds) await storeWorld(folder, orders);
    // In turns, so that a change in the machine's load affects all alike.
    for (let round = 0; round < rounds; round++)
      for (const { folder, orders, starts } of worlds) starts.push(await timeStart(folder, orders));
    return worlds.map(({ orders, starts }) => ({
      orders,
      listenMs: median(starts.map(({ listenMs }) => listenMs)),
      welcomeMs: median(starts.map(({ welcomeMs }) => welcomeMs)),
      knowsLastOrder: starts.every(({ knowsLastOrder }) => knowsLastOrder),
    }));
  } finally {
    rmSync(root, { recursive: true });
  }
}
