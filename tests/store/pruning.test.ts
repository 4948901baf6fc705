import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { REMEMBERED_ORDERS } from '../../services/store/sqlite/journal-index.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { TestServer } from '../support/server.ts';
import { copyOfFixture, recordOfFixture } from '../support/stored-worlds.ts';

const json = async (...words) => JSON.parse((await steppe(...words, '--workers', 1, '--json')).stdout);
const read = (folder, use) => withStore(folder, { readOnly: true }, use);
const historyOf = (folder) =>
  read(folder, (store) => ({
    checkpoints: store.checkpoints().map(({ tick }) => tick),
    orders: store.journal(-1, Infinity).flatMap(({ orderId }) => orderId ?? []),
  }));
const orderAt = (tick) => ({ id: `at-${tick}`, do: 'goto' as const, at: [12_000 + tick, 19_200] as [number, number] });

/** A world of 90 ticks, with an order on ticks 1, 31 and 61, and checkpoints at 0, 30, 60 and 90. */
async function playedWorld() {
  const folder = scratch()('world');
  await steppe('new', folder, '--scenario', 'friends', '--wildlife', 50, '--squares', '1x1', '--workers', 1);
  for (const tick of [1, 31, 61]) {
    const server = await TestServer.stored(folder);
    const receipt = (await server.join({ band: 'red' })).client.order(orderAt(tick));
    await server.tick(30);
    expect(await receipt).toMatchObject({ status: 'accepted', tick });
    await server.close();
  }
  return folder;
}

async function receiptsOfRepeats(folder, band, orders) {
  const server = await TestServer.stored(folder);
  try {
    const { client } = await server.join({ band });
    const receipts = Promise.all(orders.map((order) => client.order(order)));
    await server.tick();
    return await receipts;
  } finally {
    await server.close();
  }
}

describe('prune', () => {
  it('leaves a smaller world that verifies, replays from its first tick, and knows old order ids', async () => {
    const [file, folder] = [scratch(), await playedWorld()];
    const [{ hash }, at45] = [await json('verify', folder), await json('fork', folder, file('a'), '--tick', 45)];
    const { size } = statSync(join(folder, 'world.db'));
    const { firstTick, bytes } = await json('prune', folder, '--keep', '3s');
    expect([firstTick, bytes]).toEqual([45, statSync(join(folder, 'world.db')).size]);
    expect(bytes).toBeLessThan(size);
    expect(await historyOf(folder)).toEqual({ checkpoints: [45, 60, 90], orders: ['at-61'] });
    expect(await json('verify', folder)).toMatchObject({ ok: true, tick: 90, hash, replayed: 2 });
    expect(await json('fork', folder, file('b'), '--tick', 45)).toEqual(at45);
    expect((await steppe('replay', folder, '--tick', 44)).stderr).toContain('history begins at tick 45');
    expect(await receiptsOfRepeats(folder, 'red', [orderAt(1), { ...orderAt(31), do: 'wait' }])).toMatchObject([
      { status: 'accepted', tick: 1, duplicate: true },
      { code: 'id-reused' },
    ]);
  });

  it("keeps the bands and order ids of the release's killed world", async () => {
    const folder = copyOfFixture('format-1-killed');
    const { tick, orders, bands } = recordOfFixture('format-1-killed');
    expect((await json('prune', folder, '--keep', '0s')).firstTick).toBe(tick);
    expect(await historyOf(folder)).toEqual({ checkpoints: [tick], orders: [] });
    expect((await read(folder, (store) => store.bandNames())).sort()).toEqual(Object.keys(bands).sort());
    const late = orders.filter(({ band }) => band === 'late');
    const repeats = late.map(({ order }) => order);
    expect(await receiptsOfRepeats(folder, 'late', repeats)).toMatchObject(
      late.map(({ receipt }) => ({ tick: receipt.tick, duplicate: true })),
    );
    expect((await json('verify', folder)).ok).toBe(true);
  });

  it('never makes history begin at a damaged checkpoint', async () => {
    const folder = await playedWorld();
    await withStore(folder, { readOnly: false }, async (store) => {
      store.database.exec("UPDATE columns SET bytes = x'00' WHERE tick = 60");
      await store.prune(70);
    });
    expect(await historyOf(folder)).toEqual({ checkpoints: [30, 60, 90], orders: ['at-31', 'at-61'] });
  });

  it('refuses a world that is served, and a duration with no unit', async () => {
    const folder = copyOfFixture('format-1-clean');
    const server = await TestServer.stored(folder);
    onTestFinished(() => server.close());
    for (const [keep, cause] of [
      ['30d', 'is locked'],
      ['30', 'with its unit'],
    ])
      expect(await steppe('prune', folder, '--keep', keep)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
  });
});

it('serve --keep-history drops old history at the start and at each checkpoint', async () => {
  const folder = await playedWorld();
  const server = await serveBuilt(folder, '--keep-history', '3s', '--lockstep', '--workers', 1);
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  expect(await historyOf(folder)).toEqual({ checkpoints: [30, 60, 90], orders: ['at-31', 'at-61'] });
  const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };
  await fetch(`${server.url}/api/admin/step`, { method: 'POST', headers, body: '{"ticks": 45}' });
  await server.stop('SIGTERM');
  expect(await historyOf(folder)).toEqual({ checkpoints: [90, 135], orders: [] });
  expect(await json('verify', folder)).toMatchObject({ ok: true, tick: 135, replayed: 1 });
});

it("a band's remembered order ids are bounded, except those of orders that still stand", async () => {
  await withStore(copyOfFixture('format-1-clean'), { readOnly: false }, async (store) => {
    store.migrate();
    const tick = store.reached() + 1;
    const input = { type: 'order', band: 0, do: 'wait' } as const;
    const entries = Array.from({ length: REMEMBERED_ORDERS + 3 }, (_, index) => ({ tick, input, orderId: `${index}` }));
    const first = store.commit({ entries });
    const accepted = (index) => ({ status: 'accepted', order: 1000 + index, creatures: [] }) as const;
    store.commit({ verdicts: entries.map((_, index) => [first + index, accepted(index)]) });
    await store.indexJournal(tick, [1001]);
    const ids = store.ordersOfBand(0).map(({ orderId }) => orderId);
    expect([ids.length, ...ids.slice(0, 2)]).toEqual([REMEMBERED_ORDERS + 1, '1', '3']);
  });
});
