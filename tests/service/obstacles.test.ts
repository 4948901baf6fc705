import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodeTerrain, MAX_PROPS_SIDE, MAX_WALLS, type TerrainWindow } from '../../proto/terrain.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { propsIn } from '../../workers/sim/engine/terrain/props.ts';
import { WallIndex } from '../../workers/sim/engine/terrain/walls.ts';
import { obstaclesIn } from '../../workers/stream/obstacles.ts';
import { TestServer } from '../support/server.ts';

const WALLS = [
  { rect: [1500, 800, 1504, 1400], height: 12 },
  { rect: [5000, 5000, 5010, 5002.5], height: 1.5 },
];

let server: TestServer;
beforeAll(async () => {
  const cover = [{ kind: 'woods', rect: [896, 896, 1216, 1216] }];
  server = await TestServer.start({ terrain: 'flat', cover, walls: WALLS }, { workers: 1 });
});
afterAll(() => server.close());

const read = async (query: string) => (await (await server.get(`/api/terrain?${query}`)).json()) as TerrainWindow;

test('a rect gets the walls that touch it, whole, and the trees that creatures meet, in both formats', async () => {
  const json = await read('rect=0,0,1501,1300');
  expect(json).toMatchObject({ walls: [WALLS[0]], wallsLeftOut: 0, stepHeight: 2 });
  const trees = propsIn(server.pool.world.terrain, { x0: 0, z0: 0, x1: 1501 * FOOT, z1: 1300 * FOOT });
  expect(trees.length).toBeGreaterThan(20);
  expect(json.props?.map(({ x, z, radius, height }) => [x, z, radius, height].map((feet) => feet * FOOT))).toEqual(
    trees.map(({ x, z, radius, height }) => [x, z, radius, height]),
  );
  const binary = decodeTerrain(await (await server.get('/api/terrain?rect=0,0,1501,1300&format=binary')).arrayBuffer());
  expect([binary.walls, binary.props]).toEqual([json.walls, json.props]);
});

test('a tree counts when its trunk touches the rect, and not when only its plot does', async () => {
  const [tree] = (await read('rect=900,900,1200,1200')).props ?? [];
  const at = (gap: number) => read(`rect=${[tree.x + tree.radius + gap, tree.z, tree.x + 4, tree.z]}`);
  expect([(await at(0)).props, (await at(0.5)).props]).toEqual([[tree], []]);
});

test('what is not given is null, and not an empty list', async () => {
  expect((await read(`rect=0,0,${MAX_PROPS_SIDE},10`)).props).toEqual([]);
  expect((await read(`rect=0,0,${MAX_PROPS_SIDE + 1},10`)).props).toBeNull();
  expect(await read('')).toMatchObject({ walls: WALLS, props: null });
  expect(await read('rect=0,0,2000,2000&obstacles=false')).toMatchObject({ walls: null, props: null });
  expect((await server.get('/api/terrain?obstacles=some')).status).toBe(400);
});

test('of too many walls the longest are given, and the rest thin evenly', () => {
  const { terrain } = server.pool.world;
  const posts = Array.from({ length: 2 * MAX_WALLS }, (_, index) => {
    const [x0, z0] = [(index % 200) * 8 * FOOT, Math.floor(index / 200) * 8 * FOOT];
    return { x0, z0, x1: x0 + FOOT, z1: z0 + FOOT, height: FOOT };
  });
  const long = { x0: 0, z0: 0, x1: 900 * FOOT, z1: FOOT, height: FOOT };
  const crowded = { ...terrain, walls: new WallIndex([...posts, long], terrain.width, terrain.depth) };
  const { walls, wallsLeftOut } = obstaclesIn(crowded, [0, 0, 9000, 9000]);
  expect([walls?.length, wallsLeftOut]).toEqual([MAX_WALLS, MAX_WALLS + 1]);
  expect(walls?.at(-1)).toEqual({ id: posts.length + 1, rect: [0, 0, 900, 1], height: 1 });
  expect((walls?.filter(({ rect }) => rect[1] < 800).length ?? 0) / MAX_WALLS).toBeCloseTo(0.5, 1);
});
