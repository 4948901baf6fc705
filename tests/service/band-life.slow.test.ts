import { describe, expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../../services/library/index.ts';
import { BUSY_BANDS, BUSY_BANDS_TICKS, DEEDS, deedsIn, from, HOME, person } from '../support/band-life.ts';
import { TestServer } from '../support/server.ts';
import { copyOfFixture } from '../support/stored-worlds.ts';

const ALL_ON = { encounters: true, hoards: true, bands: { upkeep: true, growth: true } };
const red = person('member', HOME, { name: 'red', band: 'red', count: 2 });

async function serve(scenario, options = {}) {
  const server = await TestServer.start({ terrain: 'flat', ...scenario }, { workers: 1, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function answerTo(server, path, body, token?) {
  const response = await server.post(`/api/admin/${path}`, body, token);
  return { status: response.status, ...(await response.json()) };
}

test('a rival gets the very same, whatever a band out of its sight does with camp, quests and encounters', async () => {
  const [tracker] = BUSY_BANDS.creatures.filter(({ role }) => role === 'tracker');
  /** All that blue is sent, decoded, and what red hears of. */
  async function play(orders) {
    const creatures = BUSY_BANDS.creatures.filter((entry) => entry !== tracker);
    // Blue has a camp at once, so that it meets nobody. It is too far off for signs of red's doings.
    const settings = {
      ...BUSY_BANDS.settings,
      tracksRange: 1000,
      birdsRange: 1000,
      growthPeriod: 100,
      mealPeriod: 100,
    };
    const camp = { band: 'blue', do: 'act', activity: 'camp' };
    const scenario = { ...BUSY_BANDS, wildlife: 0, ecology: false, settings, creatures, orders: [camp, ...orders] };
    const server = await serve(scenario, { lockstep: true });
    const join = async (band, format) => server.join({ token: await server.tokenFor(band), format });
    const visitors = [await join('red', 'json'), await join('blue', 'json'), await join('blue', 'binary')];
    for (let tick = 0; tick < BUSY_BANDS_TICKS; tick += 100)
      await Promise.all(visitors.slice(0, 2).map(({ client }) => client.step(100)));
    await visitors[2].settle();
    const sent = visitors.slice(1).map(({ inbox }) => JSON.stringify(inbox.filter(({ type }) => type !== 'stepped')));
    return { sent, deeds: deedsIn(visitors[0].all('event')), band: visitors[1].last('band') };
  }
  const [busy, idle] = [await play(BUSY_BANDS.orders), await play([{ band: 'red', do: 'act', activity: 'camp' }])];
  expect(busy.deeds).toEqual(DEEDS.filter((deed) => !/band|joined/.test(deed)));
  expect(busy.band).toMatchObject({ camp: { x: from(5280)[0] }, quests: [], hoards: [], signs: [{ kind: 'smoke' }] });
  expect(busy.sent).toEqual(idle.sent);
});

test('a rival who looks on sees people at work, and hears nothing of what came of it', async () => {
  const watcher = person('member', from(-60, 100), { band: 'green' });
  const server = await serve(
    { ...BUSY_BANDS, wildlife: 0, creatures: [...BUSY_BANDS.creatures, watcher] },
    { lockstep: true },
  );
  const token = await server.tokenFor('green');
  const [own, rival] = [
    await server.join({ token: await server.tokenFor('red') }),
    await server.join({ token, format: 'json' }),
  ];
  const actions = new Set();
  for (let tick = 0; tick < 960; tick += 10) {
    await Promise.all([own.client.step(10), rival.client.step(10)]);
    for (const { action } of rival.client.creatures) actions.add(action);
  }
  expect([...actions]).toEqual(expect.arrayContaining(['camp', 'loot', 'track']));
  expect(deedsIn(own.all('event'))).toEqual(expect.arrayContaining(['camp built', 'joined', 'looted', 'quest done']));
  expect(rival.all('event').filter(({ band }) => band === 'red')).toEqual([]);
  expect(rival.all('band').filter(({ camp, quests }) => camp !== null || quests.length > 0)).toEqual([]);
  const { id } = rival.client.creatures.find(({ action }) => action === 'track');
  expect(Object.keys(await server.read(`/api/creatures/${id}`, token))).not.toContain('why');
});

describe('POST /api/admin/encounters', () => {
  test('sends one, tells the band only when it is in sight, and names what is wrong with a bad call', async () => {
    const server = await serve({ creatures: [red] }, { lockstep: true });
    const token = await server.tokenFor('red');
    const player = await server.join({ token, format: 'json' });
    const call = (body, as?) => answerTo(server, 'encounters', body, as);
    expect(await call({ band: 'red', encounter: 'thief' })).toEqual({ status: 200, tick: 1, creatures: [3] });
    await player.client.step(150);
    expect([player.all('event'), player.client.creatures.length]).toEqual([[], 2]);
    await player.client.step(750);
    expect(player.all('event').map(({ kind }) => kind)).toEqual(['encounter', 'demanded']);

    for (const [body, words] of [
      [{ band: 'red', encounter: 'theif' }, 'there is no encounter "theif". Did you mean "thief"?'],
      [{ band: 'rde', encounter: 'thief' }, 'there is no band "rde"'],
      [{ band: 'red' }, '"encounter" is missing'],
      [{ band: 'red', encounter: 'thief', count: 9 }, 'count: unknown key'],
      [{ band: ['red'], encounter: 'thief' }, 'band: expected a name'],
    ])
      expect(await call(body)).toMatchObject({ status: 400, message: expect.stringContaining(words) });
    expect((await call({ band: 'red', encounter: 'thief' }, token)).status).toBe(403);
    expect(server.pool.world.tick).toBe(901);
  });
});

test('an order id that is used again for another sign is refused', async () => {
  const creatures = [red, ...[900, -1200].map((east) => ({ species: 'bison', at: from(east) }))];
  const server = await serve({ creatures });
  const { client } = await server.join({ token: await server.tokenFor('red') });
  const receipts = client.band.signs.map(({ id }) => client.order({ id: 'a', do: 'act', activity: 'track', sign: id }));
  await server.tick();
  expect((await Promise.all(receipts)).map(({ code, status }) => code ?? status).sort()).toEqual([
    'accepted',
    'id-reused',
  ]);
});

test('a world stored by the first release takes all of it, and keeps it over a restart', async () => {
  const folder = copyOfFixture('format-1-clean');
  const settings = { encounterPeriod: 2, mealPeriod: 1, censusPeriod: 1 };
  const first = await TestServer.stored(folder);
  try {
    await first.post('/api/admin/pause');
    await answerTo(first, 'spawn', person('guard', [9000, 9200]));
    expect((await first.join({ band: 'blue' })).last('band')).toMatchObject({ camp: null, quests: [], hoards: [] });
    const table = { cats: { species: 'smilodon', count: [1, 2] } };
    expect((await answerTo(first, 'settings', { ...ALL_ON, encounters: table, ...settings })).status).toBe(200);
  } finally {
    await first.close();
  }
  const server = await TestServer.stored(folder);
  onTestFinished(() => server.close());
  const player = await server.join({ band: 'blue' });
  const { meat, hoards } = player.last('band');
  await server.tick(75);
  expect([hoards.length, player.last('band').meat < meat]).toEqual([1, true]);
  expect((await server.read('/api/world')).census.smilodon).toBeGreaterThan(0);
});

test('the library turns it on and off, and calls up an encounter', async () => {
  const world = await createWorld({ terrain: 'flat', ecology: false, creatures: [red] }, { workers: 1 });
  onTestFinished(() => world.close());
  const arrivalsUnder = async (fields) => {
    await world.configure({ encounterPeriod: 2, encounterRange: 0, ...fields });
    const before = world.population;
    await world.step(90, [{ band: 'red', do: 'wait' }]);
    return world.population > before;
  };
  const arrivals = [await arrivalsUnder({}), await arrivalsUnder(ALL_ON), await arrivalsUnder({ encounters: false })];
  expect(arrivals).toEqual([false, true, false]);
  expect((await world.encounter('red', 'pterosaur')).creatures).toHaveLength(1);
  await expect(world.encounter('red', 'dragon')).rejects.toThrow(/no encounter "dragon"/);
  await expect(world.configure({ encounters: { cats: { species: 'smilodn' } } })).rejects.toThrow(/"smilodon"/);
});
