import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { TestServer } from '../support/server.ts';
import { ask, listen, member } from './support.ts';

const WORLD = {
  terrain: 'flat',
  ecology: false,
  creatures: [
    member('ana', 'red', [1000, 1000]),
    member('cai', 'Straße', [9000, 1000]),
    { species: 'hippidion', count: 4, spread: 10, at: [5000, 5000] },
  ],
};
const OPTIONS = { workers: 1, lockstep: true, trustProxy: ['127.0.0.1'] };

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start(WORLD, OPTIONS);
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close());

const invite = (uses, on = server) => ask(on, 'POST', 'admin/tokens', { role: 'join', uses });
const join = ({ token }, name, on = server) => ask(on, 'POST', 'join', { name }, token);
const usesLeft = async ({ token }) => (await ask(server, 'GET', 'join', undefined, token)).usesLeft;

test('a stranger joins under a name of its own, in sight of game', async () => {
  const link = await invite(2);
  const name = `<img src=x> "'; DROP TABLE tokens;-- /%41?#${'é'.repeat(20)}`;
  const joined = await join(link, ` ${name} `);
  expect(joined).toMatchObject({ status: 200, name, url: `${server.url}/#token=${joined.token}` });
  const player = await listen(server, joined.token);
  expect([player.welcome.band, player.welcome.fog, player.of('away')]).toEqual([name, true, []]);
  expect(player.client.creatures.map(({ species }) => species)).toContain('hippidion');
  expect(await usesLeft(link)).toBe(1);
  expect((await ask(server, 'DELETE', `admin/bands/${encodeURIComponent(name)}`)).status).toBe(200);
});

test('a refusal is plain, and spends neither a use nor a tick', async () => {
  const link = await invite(1);
  const { tick } = await server.read('/api/world');
  for (const name of ['red', 'RED', ' r\u200ded', 'ｒｅｄ', 'STRASSE'])
    expect(await join(link, name), name).toMatchObject({ status: 409, code: 'name-taken' });
  for (const name of ['', '  ', '\u200b', '42', '..', 'x'.repeat(65), 'a\r\nb', '\x1b[2J', '\u202eder'])
    expect(await join(link, name), name).toMatchObject({ status: 400, code: 'bad-name' });
  expect((await join(link, 'x'.repeat(65))).message).toContain('1 to 64 characters');
  expect((await join(link, 7)).status).toBe(400);
  expect([await usesLeft(link), (await server.read('/api/world')).tick]).toEqual([1, tick]);

  await ask(server, 'DELETE', `admin/tokens/${link.id}`);
  expect(await join(link, 'late')).toMatchObject({ status: 401, message: expect.stringContaining('revoked') });
});

test('joins at once neither overspend nor share a name', async () => {
  const link = await invite(3);
  const answers = await Promise.all(['gold', 'Gold', 'GOLD', 'a', 'b', 'c', 'd'].map((name) => join(link, name)));
  const made = answers.filter(({ status }) => status === 200).map(({ name }) => name.toLowerCase());
  expect([made.length, new Set(made).size]).toEqual([3, 3]);
  expect((await server.read('/api/world')).bands).toHaveLength(5);
  expect(await join(link, 'e')).toMatchObject({ status: 410, code: 'used-up' });
});

test("an open invitation's token can do nothing else, and no other token can join", async () => {
  const { token } = await invite(1);
  const { paths } = await server.read('/api/openapi.json');
  const others = Object.keys(paths).filter((path) => !/healthz|readyz|openapi|join/.test(path));
  expect(others).toContain('/api/standings');
  for (const path of others)
    for (const method of Object.keys(paths[path])) {
      const request = { method: method.toUpperCase(), headers: { authorization: `Bearer ${token}` } };
      expect((await fetch(server.url + path.replace(/\{\w+\}/, 'red'), request)).status, path).toBe(403);
    }
  const visitor = await server.open();
  await expect(visitor.client.hello({ token })).rejects.toMatchObject({ code: 'join-only' });
  expect([await visitor.closed, visitor.inbox.length]).toEqual([1008, 2]);
  expect((await join({ token: await server.tokenFor('red') }, 'mine')).status).toBe(403);
});

test('the released route makes a band whose name is like another, and warns', async () => {
  const { status, warnings } = await ask(server, 'POST', 'admin/bands', { name: 'Red' });
  expect([status, warnings]).toEqual([200, [expect.stringContaining('already a band "red"')]]);
  expect((await ask(server, 'POST', 'admin/bands', { name: 'teal' })).warnings).toEqual([]);
});

test('the host sees who is on, announces, and removes a band', async () => {
  const token = await server.tokenFor('red');
  const presence = async () => (await server.read('/api/admin/bands')).find(({ name }) => name === 'red');
  expect(await presence()).toMatchObject({ connected: false, lastSeen: null, lastSeenTick: null });
  const [before, { tick }] = [Date.now(), (await listen(server, token)).welcome];
  expect(await presence()).toMatchObject({ connected: true, lastSeenTick: tick });
  await server.dismissVisitors();
  await server.post('/api/admin/step', { ticks: 5 });
  expect(await presence()).toMatchObject({ connected: false, lastSeenTick: tick });
  expect(Date.parse((await presence()).lastSeen)).toBeGreaterThanOrEqual(before);

  const [red, rival] = [await listen(server, token), await listen(server, await server.tokenFor('Straße'))];
  const host = await server.join({ seeAll: true });
  for (const text of ['', 'x'.repeat(501), '\x1b[2J'])
    expect((await ask(server, 'POST', 'admin/announce', { text })).code).toBe('bad-text');
  expect(await ask(server, 'POST', 'admin/announce', { text: '<b>Ten minutes</b>' })).toMatchObject({ clients: 3 });
  expect(await ask(server, 'DELETE', 'admin/bands/red')).toMatchObject({ status: 200, creatures: [1] });
  await Promise.all([rival.settle(), host.settle()]);
  expect(rival.of('announcement')).toEqual([{ type: 'announcement', tick: tick + 5, text: '<b>Ten minutes</b>' }]);
  expect([await red.closed, red.last('error').code]).toEqual([1008, 'band-gone']);
  expect([rival.last('bands').bands[0], host.welcome.band]).toEqual(['', 'Straße']);
  expect((await ask(server, 'DELETE', 'admin/bands/red')).status).toBe(404);
  for (const path of ['world', 'standings', 'admin/bands', 'admin/tokens', 'chronicle'])
    expect(JSON.stringify(await server.read(`/api/${path}`))).not.toMatch(/"red"|""/);

  await ask(server, 'POST', 'admin/bands', { name: 'red' });
  expect((await server.get('/api/world', token)).status, 'the old token').toBe(401);
});

test('joining is limited by address, and ends when the world is full', async () => {
  const small = await TestServer.start(WORLD, OPTIONS);
  onTestFinished(() => small.close());
  const { token } = await invite(100, small);
  const joinFrom = async (address, name) => {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'x-forwarded-for': address,
    };
    const response = await fetch(`${small.url}/api/join`, { method: 'POST', headers, body: JSON.stringify({ name }) });
    return (await response.json()).code ?? 'joined';
  };
  for (let count = 0; count < 30; count++) expect(await joinFrom('192.0.2.1', `band ${count}`)).toBe('joined');
  expect([await joinFrom('192.0.2.1', 'more'), await joinFrom('192.0.2.2', 'more')]).toEqual(['rate-limit', 'joined']);
  for (let count = 0; count < 100; count++) await joinFrom('192.0.2.3', 'red');
  expect(await joinFrom('192.0.2.3', 'red')).toBe('rate-limit');

  const { plan, totals } = small.pool.world;
  await small.post('/api/admin/spawn', {
    species: 'bison',
    dead: true,
    count: plan.capacity - totals.living[0] - 3,
    at: [20_000, 20_000],
  });
  expect(await joinFrom('192.0.2.4', 'last')).toBe('world-full');
  expect((await ask(small, 'GET', 'join', undefined, token)).usesLeft).toBe(69);
});
