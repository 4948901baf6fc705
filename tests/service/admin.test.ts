import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { connect } from '../../services/sockets/node-client.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const ANA = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };
const SCENARIO = { terrain: 'flat', creatures: [ANA, { ...ANA, name: 'cy', band: 'blue', at: [9000, 9000] }] };

let server: TestServer;
afterEach(() => server.dismissVisitors());

const post = async (path: string, body = {}) => (await server.post(`/api/admin/${path}`, body)).json();

describe('a private server', () => {
  beforeAll(async () => {
    server = await TestServer.start(SCENARIO, { workers: 1 });
    server.runLive();
  });
  afterAll(() => server.close());

  test('every route that OpenAPI lists admits only its roles', async () => {
    const tokens = ['', await server.tokenFor('red'), (await post('tokens')).token, TOKEN];
    const { paths } = await server.read<{ paths: Record<string, object> }>('/api/openapi.json');
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(['/api/world', '/api/admin/spawn', '/metrics']));
    for (const [path, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods)) {
        const verdicts = [];
        for (const token of tokens) {
          const request = { method: method.toUpperCase(), headers: { authorization: `Bearer ${token}` } };
          const { status } = await fetch(
            server.url + path.replace(/{\w+}/, method === 'get' ? 'ana' : 'nobody'),
            request,
          );
          expect(status).toBeLessThan(500);
          verdicts.push(status === 401 || status === 403 ? status : 'in');
        }
        const isAdmins = path.startsWith('/api/admin');
        const isOpen = ['/healthz', '/readyz', '/api/openapi.json'].includes(path);
        const seesThroughFog = path === '/metrics' || path === '/api/ledger';
        const wanted = [isOpen ? 'in' : 401, isAdmins || seesThroughFog ? 403 : 'in', isAdmins ? 403 : 'in', 'in'];
        expect([method, path, verdicts]).toEqual([method, path, path === '/api/join' ? [401, 403, 403, 403] : wanted]);
      }
    }
    expect(await (await server.get('/metrics')).text()).toContain('steppe_creatures 2');
  });

  test("a player may not name another band, nor a spectator any, and revoking closes a token's sockets", async () => {
    const [player, spectator] = [await post('tokens', { band: 'red' }), await post('tokens')];
    for (const { token } of [player, spectator])
      await expect(server.join({ token, band: 'blue' })).rejects.toMatchObject({ code: 'forbidden' });
    const visitor = await server.join({ token: player.token });
    expect(visitor.welcome).toMatchObject({ role: 'player', band: 'red', fog: true });
    expect(JSON.stringify(await server.read('/api/admin/tokens'))).not.toContain(player.token);

    const headers = { authorization: `Bearer ${TOKEN}` };
    await fetch(`${server.url}/api/admin/tokens/${player.id}`, { method: 'DELETE', headers });
    expect([await visitor.closed, visitor.last('error').code]).toEqual([1008, 'revoked']);
    expect((await server.get('/api/world', player.token)).status).toBe(401);
  });

  test('a token may be given a lifetime, as on the command line', async () => {
    const before = Date.now();
    const lasting = await post('tokens', { band: 'red', expires: '30d' });
    expect(lasting.expiresAt - 30 * 86_400_000).toBeGreaterThanOrEqual(before);
    expect(lasting.expiresAt - 30 * 86_400_000).toBeLessThanOrEqual(Date.now());
    expect(await server.read('/api/admin/tokens')).toContainEqual(
      expect.objectContaining({ id: lasting.id, expiresAt: lasting.expiresAt }),
    );
    const brief = await post('tokens', { expires: 0.05 });
    await vi.waitFor(async () => expect((await server.get('/api/world', brief.token)).status).toBe(401), 10_000);
    expect((await server.get('/api/world', lasting.token)).status).toBe(200);
    for (const expires of [0, -1, '1e9d', 'soon', 1e12])
      expect((await server.post('/api/admin/tokens', { expires })).status).toBe(400);
  });

  test("a band is made in a running world, and its link is all that the package's client needs", async () => {
    const red = await server.join({ band: 'red' });
    const { url, creatures } = await post('bands', { name: 'green', near: 'red', members: 3 });
    const client = await connect(url);
    expect(client.band?.party.map(({ id }) => id)).toEqual(creatures);
    expect(client.creatures.map(({ band }) => band)).toEqual(['red', 'green', 'green', 'green']);
    expect(await client.order({ do: 'stealth' })).toMatchObject({ status: 'accepted', creatures });
    client.close();
    expect(red.last('bands').bands).toEqual(['red', 'blue', 'green']);
  });

  test('a villager can be given a pet, and no warrior', async () => {
    const [owner] = (await post('spawn', { species: 'human', role: 'neutral', at: [15_000, 15_000] })).creatures;
    const [pet] = (await post('spawn', { species: 'dire-wolf', role: 'pet', owner, at: [15_010, 15_000] })).creatures;
    expect(await server.read(`/api/creatures/${pet}`)).toMatchObject({ role: 'pet', band: null });
    const refused = await server.post('/api/admin/spawn', {
      species: 'human',
      role: 'warrior',
      owner,
      at: [15_020, 15_000],
    });
    expect(refused.status).toBe(400);
  });

  test('a paused world moves only by a step or for a spawn, and runs again when resumed', async () => {
    const blue = await server.join({ band: 'blue' });
    const { tick } = await post('pause');
    expect(await post('step', { ticks: 4 })).toEqual({ tick: tick + 4 });
    const pet = await post('spawn', { species: 'dire-wolf', role: 'pet', owner: 'cy', at: [9010, 9000] });
    expect(pet.tick).toBe(tick + 5);
    expect(await server.read(`/api/creatures/${pet.creatures[0]}`)).toMatchObject({ tick: tick + 5, band: 'blue' });
    await blue.settle();
    expect(blue.last('band').party).toHaveLength(2);
    await post('speed', { speed: 4 });
    expect(await post('resume')).toMatchObject({ paused: false, speed: 4 });
    await expect.poll(() => blue.last('frame').tick, { timeout: 60_000 }).toBeGreaterThan(tick + 10);
    expect(blue.all('pace').map(({ paused }) => paused)).toEqual([true, true, false]);
  });

  test.each([
    ['spawn', { species: 'bisen', at: [1, 1] }, 400, 'bison'],
    ['spawn', { species: 'bison', at: [-1, 1] }, 400, 'body: at'],
    ['spawn', { species: 'bison', at: [1, 1], cuont: 2 }, 400, 'count'],
    ['spawn', { species: 'bison', at: [1, 1], count: 500_000 }, 400, 'no room'],
    ['spawn', { species: 'bison', at: [1, 1], role: 'pet', owner: 99 }, 400, 'not a living band member'],
    ['bands', { name: 'red' }, 400, 'already'],
    ['bands', { name: 'grey', near: 'rde' }, 404, 'red'],
    ['speed', { speed: null }, 400, 'speed'],
    ['step', {}, 409, 'Pause'],
    ['reset', {}, 409, '--lockstep'],
  ])('%s with %j is refused with its cause', async (path, body, status, words) => {
    const response = await server.post(`/api/admin/${path}`, body);
    expect([response.status, (await response.json()).message]).toEqual([status, expect.stringContaining(words)]);
  });
});

describe('a public server', () => {
  const publicUrl = 'https://steppe.example/play';
  beforeAll(async () => {
    server = await TestServer.start(SCENARIO, { workers: 1, public: true, publicUrl });
  });
  afterAll(() => server.close());

  test('anyone may watch, and do nothing else', async () => {
    const visitor = await server.join({ token: undefined, seeAll: true });
    expect(visitor.welcome).toMatchObject({ role: 'spectator', band: null });
    expect(visitor.last('frame').count).toBe(2);
    await expect(server.join({ token: undefined, band: 'red' })).rejects.toMatchObject({ code: 'forbidden' });
    await expect(server.join({ token: 'wrong' })).rejects.toMatchObject({ code: 'unauthorized' });
    expect((await fetch(`${server.url}/api/world`)).status).toBe(200);
    expect((await fetch(`${server.url}/api/admin/bands`)).status).toBe(401);
  });

  test('links begin with its public address, which passes as a Host and an Origin', async () => {
    const statusWith = async (headers: Record<string, string>) => {
      const [response] = (await once(get(`${server.url}/healthz`, { headers }), 'response')) as [IncomingMessage];
      return response.resume().statusCode;
    };
    const { url, token } = await post('bands/red/link');
    expect(url).toBe(`${publicUrl}/#token=${token}`);
    expect(await statusWith({ host: 'steppe.example' })).toBe(200);
    expect(await statusWith({ origin: 'https://steppe.example' })).toBe(200);
    expect(await statusWith({ host: 'other.example' })).toBe(403);
  });
});
