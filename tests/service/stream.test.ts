import type { Socket } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { creaturesOf } from '../../proto/frame.ts';
import type { SnapshotCreature } from '../../proto/messages.ts';
import { reportOf } from '../../workers/queries/inspect.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';
import { TestServer, type Visitor } from '../support/server.ts';

let server: TestServer;
afterEach(() => server.dismissVisitors());

const decoded = (visitor: Visitor) => creaturesOf(visitor.last('frame'), visitor.welcome);
const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** Compares with the world's own rows, to the precision of the binary format. */
function expectWholeWorld(shown: SnapshotCreature[]): void {
  const { world } = server.pool;
  const rows = Array.from({ length: world.totals.rows[0] }, (_, row) => row);
  const held = rows.filter((row) => world.creatures.life[row] !== Life.Gone).map((row) => reportOf(world, row));
  held.sort((a, b) => a.id - b.id);
  expect(shown.length).toBe(held.length);
  const wrong = held.filter((truth, index) => {
    const seen = shown[index];
    const near = (key: 'x' | 'z' | 'y' | 'health', within: number) => Math.abs(seen[key] - truth[key]) <= within;
    const same = (['id', 'species', 'role', 'band', 'action', 'alive'] as const).every(
      (key) => seen[key] === truth[key],
    );
    const turn = Math.abs(((seen.heading - truth.heading + 540) % 360) - 180);
    return !(
      same &&
      near('x', 1 / 16) &&
      near('z', 1 / 16) &&
      near('y', 1 / 8) &&
      near('health', 1 / 255) &&
      turn < 0.72
    );
  });
  expect(wrong).toEqual([]);
}

describe('a living world', () => {
  beforeAll(async () => {
    server = await TestServer.start({ seed: 3, wildlife: 1500 }, { sendRate: 10 });
    await server.pool.advance({ ticks: 300 });
  });
  afterAll(() => server.close());

  test('whenever a client joins, it decodes what the server holds, in both formats', async () => {
    const binary: Visitor[] = [];
    let comparisons = 0;
    for (let offset = 0; offset < 9; offset++) {
      binary.push(await server.join());
      const json = await server.join({ format: 'json' });
      expectWholeWorld(json.last('snapshot').creatures);
      expectWholeWorld(decoded(binary[offset]));
      await server.tick(offset === 8 ? 121 : 1);
      if (json.all('snapshot').at(-1)?.tick === server.pool.world.tick) {
        expectWholeWorld(json.last('snapshot').creatures);
        for (const visitor of binary) expectWholeWorld(decoded(visitor));
        comparisons++;
      }
      json.client.close();
    }
    expect(comparisons).toBe(6);
  });

  test('a moving creature costs under 4 bytes a snapshot, framing included', async () => {
    const visitor = await server.join();
    await server.tick(3);
    let bytes = 0;
    let moves = 0;
    let before = new Map(decoded(visitor).map((creature) => [creature.id, creature]));
    visitor.socket.on('message', (data: ArrayBuffer, isBinary) => {
      if (!isBinary) return;
      const now = decoded(visitor);
      bytes += data.byteLength + 4;
      moves += now.filter(({ id, x, z }) => before.get(id)?.x !== x || before.get(id)?.z !== z).length;
      before = new Map(now.map((creature) => [creature.id, creature]));
    });
    await server.tick(45);
    expect(visitor.all('frame').length).toBe(33);
    expect(bytes / moves).toBeLessThan(4);
  });

  test('JSON is cut to the view, and binary to the tiles that the view touches', async () => {
    const [everything, json, binary] = [
      await server.join({ format: 'json' }),
      await server.join({ format: 'json' }),
      await server.join(),
    ];
    await server.tick(3);
    for (const { client } of [json, binary]) client.view([-50, 5000, 13_000, 20_000]);
    await server.tick(3);
    const idsWhere = (holds: (creature: SnapshotCreature) => boolean) =>
      everything.last('snapshot').creatures.flatMap((creature) => (holds(creature) ? [creature.id] : []));
    const inView = idsWhere(({ x, z }) => x <= 13_000 && z >= 5000 && z <= 20_000);
    expect(inView.length).toBeGreaterThan(0);
    expect(json.last('snapshot').creatures.map(({ id }) => id)).toEqual(inView);
    expect(decoded(binary).map(({ id }) => id)).toEqual(idsWhere(({ x, z }) => x < 16_384 && z >= 4096 && z < 20_480));

    binary.client.view([-900, -900, -1, -1]);
    await server.tick(3);
    expect(decoded(binary)).toEqual([]);
  });

  test('density is sent once a second on request, the same in both formats, and then creatures again', async () => {
    const visitors = [await server.join(), await server.join({ format: 'json' })];
    await server.tick(3);
    for (const { client } of visitors) client.view(undefined, 'density');
    await server.tick(30);
    const [overview, inJson] = visitors.map((visitor) => visitor.last('overview'));
    expect(visitors[0].all('overview').length).toBe(2);
    expect(inJson).toEqual(overview);
    expect(overview).toMatchObject({ origin: [0, 0], cellSize: 128, columns: 207, rows: 207 });

    visitors[0].client.view();
    do await server.tick();
    while (visitors[0].last('frame').tick !== server.pool.world.tick);
    expectWholeWorld(decoded(visitors[0]));
  });
});

describe('a crowded world', () => {
  beforeAll(async () => {
    const herds = (species: string, count: number, x: number) =>
      Array.from({ length: 4 }, (_, row) => ({
        species,
        count,
        at: [x, 3000 + 6000 * row],
        spread: 2500,
        still: true,
      }));
    const creatures = [...herds('bison', 7500, 4000), ...herds('dire-wolf', 100, 20_000), ...herds('human', 2, 14_000)];
    server = await TestServer.start({ terrain: 'flat', ecology: false, creatures });
  });
  afterAll(() => server.close());

  test('a view over the limit gets an overview that counts each kind', async () => {
    const visitor = await server.join();
    await server.tick();
    const { grazers, predators, people } = visitor.last('overview');
    expect([grazers, predators, people].map(sum)).toEqual([30_000, 400, 8]);
    expect(visitor.all('frame')).toEqual([]);
  });

  test('a slow client is skipped and then given a keyframe, while another misses nothing', async () => {
    const slow = await server.join();
    const [serverEnd] = server.server.app.websocketServer.clients;
    const quick = await server.join();
    for (const { client } of [slow, quick]) client.view([0, 0, 8000, 12_000]);
    await slow.settle();
    // Corked, the server's end queues what it is given, as it does when the network takes nothing.
    const wire = (serverEnd as unknown as { _socket: Socket })._socket;
    wire.cork();
    server.visitors.delete(slow);
    await server.tick();
    const queued = serverEnd.bufferedAmount;
    await server.tick(5);
    expect(serverEnd.bufferedAmount).toBe(queued);

    wire.uncork();
    server.visitors.add(slow);
    await server.tick(2);
    expect([slow.all('frame').length, quick.all('frame').length]).toEqual([3, 8]);
    expect(slow.last('frame')).toEqual(quick.last('frame'));
  });
});
