import { afterEach, expect, test } from 'vitest';
import type { Rect } from '../../proto/messages.ts';
import { TestServer, type Visitor } from '../support/server.ts';

let server: TestServer;
afterEach(() => server.close());

async function watch(hello: object, rect: Rect): Promise<Visitor> {
  const visitor = await server.join(hello);
  visitor.client.view(rect);
  return visitor;
}

/** How many pictures each gets in so many ticks. */
async function picturesIn(ticks: number, visitors: Visitor[]): Promise<number[]> {
  await server.tick();
  for (const { inbox } of visitors) inbox.length = 0;
  for (let tick = 0; tick < ticks; tick++) await server.tick();
  return visitors.map((visitor) => visitor.all('frame').length + visitor.all('snapshot').length);
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count);

test("binary views of all of a huge world take turns, and another token's view misses nothing", async () => {
  const xs = Array.from({ length: 8 }, (_, herd) => 2048 + 4096 * herd);
  const creatures = xs.map((x) => ({ species: 'bison', count: 25_000, at: [x, 2048], spread: 1900, still: true }));
  server = await TestServer.start({ terrain: 'flat', squares: [2, 1], ecology: false, creatures }, { workers: 1 });
  const round = (x: number): Rect => [x - 10, 2000, x + 10, 2010];
  const greedy = [];
  for (const x of xs.slice(1)) greedy.push(await watch({}, round(x)));
  const { token } = await (await server.post('/api/admin/tokens')).json();
  const [other, ...counts] = await picturesIn(8, [await watch({ token }, round(xs[0])), ...greedy]);
  expect(other).toBe(8);
  expect(sum(counts)).toBeLessThanOrEqual(5 * 8);
  expect(counts).not.toContain(0);
  for (const visitor of greedy) expect(visitor.last('frame').id).toHaveLength(25_000);
});

test.each([
  ['json', 40],
  ['binary', 100],
])("a band's %s views take turns on %i sockets, and another band misses nothing", async (format, sockets) => {
  const creatures = ['red', 'blue'].map((band, index) => ({ species: 'human', band, at: [1000, 1000 + 50 * index] }));
  server = await TestServer.start({ terrain: 'flat', ecology: false, creatures }, { workers: 1 });
  const reds = await Promise.all(
    Array.from({ length: sockets }, (_, x) => watch({ band: 'red', format }, [x, 0, 2000, 2000])),
  );
  const [blue, ...counts] = await picturesIn(15, [await server.join({ band: 'blue', format }), ...reds]);
  expect(blue).toBe(15);
  expect(sum(counts)).toBeLessThan(0.6 * 15 * sockets);
  expect(counts).not.toContain(0);
});
