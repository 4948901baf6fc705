import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodeTerrain, type SampleGrid, type TerrainWindow } from '../../proto/terrain.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { groundAt } from '../../workers/sim/engine/terrain/height.ts';
import { TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start({
    seed: 5,
    cover: [{ kind: 'woods', rect: [900, 900, 1200, 1200] }],
    creatures: [{ name: 'bull', species: 'bison', at: [1000, 1000], still: true }],
  });
});
afterAll(() => server.close());

const read = async <Answer>(path: string) => (await (await server.get(path)).json()) as Answer;

function interpolate({ origin, cell, columns, values }: SampleGrid<ArrayLike<number>>, x: number, z: number): number {
  const east = (x - origin[0]) / cell[0];
  const south = (z - origin[1]) / cell[1];
  const first = Math.floor(south) * columns + Math.floor(east);
  const along = (index: number) => values[index] + (values[index + 1] - values[index]) * (east % 1);
  return along(first) + (along(first + columns) - along(first)) * (south % 1);
}

test('the world, its species and its creatures can be looked up', async () => {
  await server.tick(3);
  expect(await read('/api/world')).toMatchObject({ tick: 3, population: 1, census: { bison: 1 } });
  expect(await read('/api/species')).toContainEqual(
    expect.objectContaining({ name: 'bison', hitPoints: 300, radius: 3 }),
  );
  const bull = await read<{ id: number }>('/api/creatures/bull');
  expect(bull).toMatchObject({ name: 'bull', x: 1000, z: 1000, alive: true });
  expect(await read(`/api/creatures/${bull.id}`)).toEqual(bull);
  expect(await read('/api/creatures/nobody')).toMatchObject({ code: 'unknown-creature' });
});

test('/healthz needs no token, and answers carry the content security policy', async () => {
  const response = await fetch(`${server.url}/healthz`);
  expect(await response.json()).toMatchObject({ ok: true });
  expect(response.headers.get('content-security-policy')).toContain("script-src 'self';");
});

test.each([
  [0, 0, 1500, 900],
  [25_000, 25_700, 26_400, 26_400],
])('the terrain from (%d, %d) gives the ground that creatures stand on, in both formats', async (...rect) => {
  const json = await read<TerrainWindow>(`/api/terrain?rect=${rect}`);
  const binary = decodeTerrain(await (await server.get(`/api/terrain?rect=${rect}&format=binary`)).arrayBuffer());
  for (let step = 0; step <= 20; step++) {
    const x = rect[0] + ((rect[2] - rect[0]) * step) / 20;
    const z = rect[1] + ((rect[3] - rect[1]) * step) / 20;
    const ground = groundAt(server.pool.world.terrain, x * FOOT, z * FOOT) / FOOT;
    expect(interpolate(json.heights, x, z)).toBeCloseTo(ground, 2);
    expect(interpolate(binary.heights, x, z)).toBeCloseTo(ground, 2);
  }
  expect([...binary.cover.values]).toEqual(json.cover.values);
  expect(binary.patches).toEqual([{ cover: json.coverNames.indexOf('woods'), rect: [900, 900, 1200, 1200] }]);
});

test("a large rect gets every few of the terrain's own samples", async () => {
  const { heights, minHeight, maxHeight } = await read<TerrainWindow>('/api/terrain?samples=16');
  expect(heights.stride).toBeGreaterThan(1);
  expect(heights.columns).toBeLessThanOrEqual(16 + 5);
  const [x, z] = [0, 1].map((axis) => (heights.origin[axis] + 5 * heights.cell[axis]) * FOOT);
  expect(heights.values[5 * heights.columns + 5]).toBeCloseTo(groundAt(server.pool.world.terrain, x, z) / FOOT, 2);
  expect(heights.values.every((height) => height >= minHeight && height <= maxHeight)).toBe(true);
});

test('a rect may be given with units', async () => {
  const { rect } = await read<TerrainWindow>('/api/terrain?rect=0,10ft,30.48m,200&samples=1');
  expect(rect.map(Math.round)).toEqual([0, 10, 100, 200]);
});

test.each(['rect=1,2,3', 'rect=5,5,1,1', 'rect=,,,', 'rect=-9,-9,-1,-1', 'samples=0', 'format=png', 'rectangle=1'])(
  'the terrain query %s is refused, naming the parameter',
  async (query) => {
    const response = await server.get(`/api/terrain?${query}`);
    expect(response.status).toBe(400);
    expect(await response.json()).toEqual({ code: 'bad-query', message: expect.stringContaining(query.split('=')[0]) });
  },
);
