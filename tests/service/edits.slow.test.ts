import { createWorld, InputError } from 'steppe';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  walls: [{ rect: [1100, 900, 1104, 1100] }],
  creatures: [
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] },
    { name: 'bull', species: 'bison', at: [1250, 1000], count: 8 },
    { name: 'wolf', species: 'dire-wolf', at: [1400, 1100], count: 4, hungry: true },
  ],
  orders: [{ band: 'red', do: 'goto', at: [1150, 700] }],
};

/** Each as a request, and as a call of the library. */
const EDITS = [
  [
    'POST',
    'spawn',
    'spawn',
    { name: 'Émile "the <b>"', species: 'human', role: 'companion', owner: 'ana', at: [1010, 1000] },
  ],
  ['POST', 'walls', 'addWall', { rect: [900, 900, 1300, 904] }],
  ['POST', 'settings', 'configure', { sightRange: 500, runSpeed: 3, bands: { pvp: true } }],
  ['PATCH', 'creatures/bull-2', 'edit', 'bull-2', { at: [1390, 1100], name: 'bait', health: 0.5 }],
  ['DELETE', 'walls/1', 'removeWall', 1],
  ['POST', 'walls', 'addWall', { rect: [1240, 950, 1260, 1050], height: '3m' }],
  ['DELETE', 'creatures/bait', 'remove', 'bait'],
  ['POST', 'settings', 'configure', { maxGrade: 2, herdRange: 30 }],
  ['DELETE', 'walls/2', 'removeWall', 2],
];

async function ask({ url }, token, method, path, body?) {
  const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(`${url}/api/admin/${path}`, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

const bodyOf = ([method, , , ...values]) => (method === 'DELETE' ? undefined : values.at(-1));

async function lockstepServer() {
  const server = await TestServer.start(SCENARIO, { lockstep: true, workers: 1 });
  onTestFinished(() => server.close());
  return server;
}

afterEach(() => vi.unstubAllEnvs());

test('a script and a server have one history through every edit, compiled or not, and with shortcuts off', async () => {
  vi.stubEnv('STEPPE_COMPILE', 'checked');
  const server = await TestServer.start(SCENARIO, { lockstep: true, workers: 2 });
  onTestFinished(() => server.close());
  vi.stubEnv('STEPPE_COMPILE', 'never');
  vi.stubEnv('STEPPE_SHORTCUTS', 'off');
  const world = await createWorld(SCENARIO, { workers: 1 });
  onTestFinished(() => world.close());
  const { token } = await ask(server, TOKEN, 'POST', 'tokens', { role: 'game' });
  for (const edit of EDITS) {
    const [method, path, call, ...values] = edit;
    expect(await ask(server, token, method, path, bodyOf(edit))).toEqual({
      status: 200,
      ...(await world[call](...values)),
    });
    await Promise.all([server.post('/api/admin/step', { ticks: 20 }), world.step(20)]);
    expect((await server.read('/api/world')).hash, path).toBe(await world.hash());
  }
  const name = EDITS[0][3].name;
  expect(await server.read(`/api/creatures/${encodeURIComponent(name)}`)).toMatchObject({ id: 14, name, band: 'red' });
  expect((await server.read('/api/terrain')).walls).toEqual([
    { id: 3, rect: [1240, 950, 1260, 1050], height: expect.closeTo(9.84) },
  ]);
  expect((await server.read('/api/ledger')).series.bison.deaths.removed.at(-1)).toBe(1);
  await expect(world.edit('bait', { health: 1 })).rejects.toThrow(InputError);
  await expect(world.addWall({ rect: [5, 5, 1, 1] })).rejects.toThrow(/^wall: rect: .* is empty/);
  expect(world.tick).toBe(21 * EDITS.length);
});

test('a script moves an avatar that it has spawned, or made of a creature', async () => {
  const world = await createWorld(SCENARIO, { workers: 1 });
  onTestFinished(() => world.close());
  await world.spawn({ name: 'hero', species: 'human', role: 'avatar', at: [50, 50] });
  await world.edit('bull-1', { role: 'avatar' });
  world.move([
    { id: 'hero', at: [70, 50] },
    { id: 'bull-1', at: [90, 50] },
  ]);
  await world.edit('hero', { at: [60, 50] });
  const { events } = await world.step();
  expect([(await world.creature('hero')).x, (await world.creature('bull-1')).x]).toEqual([60, 90]);
  expect(events).toContainEqual(expect.objectContaining({ kind: 'role', role: 'avatar', tick: 2 }));
});

test('a refused edit names its cause and changes nothing, and a player or a spectator can make none', async () => {
  const server = await lockstepServer();
  const before = await server.read('/api/world');
  for (const [method, path, body, status, cause] of [
    ['POST', 'spawn', { name: 'ana', species: 'bison', at: [5, 5] }, 400, 'is named "ana"'],
    ['POST', 'spawn', { name: '12', species: 'bison', at: [5, 5] }, 400, 'not all digits'],
    ['PATCH', 'creatures/ana', { at: [-5, 5] }, 400, 'outside the world'],
    ['PATCH', 'creatures/ana', { at: [5, 5], name: 'bull-1' }, 400, 'is named "bull-1"'],
    ['PATCH', 'creatures/ana', { helth: 1 }, 400, 'Did you mean "health"'],
    ['PATCH', 'creatures/ana', { name: 'all' }, 400, 'means everyone'],
    ['PATCH', 'creatures/ana', {}, 400, 'nothing to change'],
    ['PATCH', 'creatures/bull-1', { role: 'pet' }, 400, 'needs an owner'],
    ['PATCH', 'creatures/bull-1', { role: 'pet', owner: 'nobody' }, 400, 'living band member'],
    ['PATCH', 'creatures/99', { health: 1 }, 404, 'no creature "99"'],
    ['DELETE', 'creatures/nobody', undefined, 404, 'no creature "nobody"'],
    ['POST', 'walls', { rect: [0, 0, 5, 5], height: 0 }, 400, 'out of range'],
    ['POST', 'walls', { map: 'a.map' }, 400, 'unknown key'],
    ['DELETE', 'walls/2', undefined, 404, 'no wall 2'],
    ['DELETE', 'walls/0', undefined, 404, 'no wall 0'],
    ['DELETE', 'walls/gate', undefined, 400, 'whole number'],
    ['POST', 'settings', { sightRnage: 5 }, 400, 'Did you mean "sightRange"'],
    ['POST', 'settings', { sightRange: 5, grazeMin: '1h' }, 400, 'longer than grazeMax'],
    ['POST', 'settings', { rocks: 0.5 }, 400, 'only in a scenario'],
    ['POST', 'settings', { bands: { respawn: -1 } }, 400, 'bands.respawn'],
  ])
    expect(await ask(server, TOKEN, method, path, body)).toMatchObject({
      status,
      message: expect.stringContaining(cause),
    });
  for (const token of [await server.tokenFor('red'), (await ask(server, TOKEN, 'POST', 'tokens', {})).token])
    for (const edit of EDITS) expect((await ask(server, token, edit[0], edit[1], bodyOf(edit))).status).toBe(403);
  expect(await server.read('/api/world')).toEqual(before);
});

test('clients hear of walls and settings', async () => {
  const server = await lockstepServer();
  const visitor = await server.join();
  await ask(server, TOKEN, 'POST', 'walls', { rect: [0, 0, 4, 100] });
  for (const id of [1, 2]) await ask(server, TOKEN, 'DELETE', `walls/${id}`);
  await ask(server, TOKEN, 'POST', 'settings', { partyRange: 50, bands: { pvp: true } });
  await server.seated(visitor);
  const wall = { id: 2, rect: [0, 0, 4, 100], height: 12 };
  expect(visitor.all('walls')).toMatchObject([
    { added: [wall], removed: [] },
    { added: [], removed: [{ id: 1, ...SCENARIO.walls[0] }] },
    { added: [], removed: [wall] },
  ]);
  expect(visitor.client.welcome).toMatchObject({ type: 'welcome', pvp: true, ranges: { party: 50 } });
});

test('edits last through kill -9 and a checkpoint, and replay to the same hash on other workers', async () => {
  const file = scratch();
  await steppe('new', file('world'), '--scenario', file('scene.json', JSON.stringify(SCENARIO)), '--workers', 1);
  const stateOf = async (server) => {
    const { tick, hash } = await (await server.get('/api/world')).json();
    const { walls } = await (await server.get('/api/terrain?samples=1')).json();
    return { tick, hash, walls, named: (await server.get('/api/creatures/bait')).status };
  };
  let before;
  for (const [edits, workers, signal] of [
    [EDITS.slice(0, 6), 1, 'SIGKILL'],
    [[], 2, 'SIGTERM'],
    [EDITS.slice(6), 1, 'SIGKILL'],
  ]) {
    const server = await serveBuilt(file('world'), '--lockstep', '--workers', workers);
    try {
      if (before) expect(await stateOf(server)).toEqual(before);
      for (const edit of edits) {
        await ask(server, ADMIN, 'POST', 'step', { ticks: 10 });
        expect((await ask(server, ADMIN, edit[0], edit[1], bodyOf(edit))).status).toBe(200);
      }
      before = await stateOf(server);
    } finally {
      await server.stop(signal);
    }
  }
  const { stdout } = await steppe('verify', file('world'), '--workers', 2, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, tick: before.tick, hash: before.hash });
});
