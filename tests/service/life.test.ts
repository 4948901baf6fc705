import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Place } from '../../services/scenario/input/source.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { retunedSpecies } from '../../services/scenario/species/retune.ts';
import { scratch, steppe } from '../support/built.ts';
import { TestServer } from '../support/server.ts';

const WORLD = {
  terrain: 'flat',
  ecology: { year: '1min', capacity: 24 },
  settings: { lifePeriod: 1 },
  species: { bison: { births: 20 }, mammoth: { grownAt: 0.1, lifespan: 0.2, births: 0 } },
  creatures: [
    { name: 'herd', species: 'bison', count: 12, at: [5000, 5000], health: 0.5 },
    { species: 'mammoth', count: 6, at: [9000, 9000] },
    { name: 'ana', species: 'human', band: 'red', at: [1000, 1000] },
  ],
};

const answerTo = async (request: Promise<Response>) => {
  const response = await request;
  return { status: response.status, ...(await response.json()) };
};

test('the ledger, the calendar, the metrics and the log tell how the species fare', async () => {
  const log = [];
  const server = await TestServer.start(WORLD, { workers: 1, log: (line) => log.push(line) });
  onTestFinished(() => server.close());
  await server.tick(440);
  const { ticks, series } = await server.read('/api/ledger?points=5');
  expect([ticks.length, ticks[0], ticks.at(-1)]).toEqual([5, 0, 440]);
  expect([series.bison.population.at(-1), series.bison.births.at(-1), series.mammoth.deaths.age.at(-1)]).toEqual([
    17, 5, 6,
  ]);
  const metrics = await (await server.get('/metrics')).text();
  for (const line of [
    'species_low{species="mammoth"} 1',
    'species_low{species="bison"} 0',
    'at_capacity 1',
    'deaths_total{species="mammoth",cause="age"} 6',
  ])
    expect(metrics).toContain(`\nsteppe_${line}\n`);
  expect(metrics).toMatch(/steppe_births_put_off_total [1-9]/);
  expect(log).toEqual([expect.stringContaining('"mammoth" is low'), expect.stringContaining('capacity of 24')]);

  const player = await server.tokenFor('red');
  expect(await server.read('/api/calendar', player)).toMatchObject({ year: 1, season: 'summer', yearTicks: 900 });
  expect((await server.get('/api/ledger', player)).status).toBe(403);
  expect(await answerTo(server.get('/api/ledger?points=0'))).toMatchObject({ status: 400, code: 'bad-query' });
});

test('a species is added and retuned in a running world, a refused change alters nothing, and both replay', async () => {
  const file = scratch();
  await steppe('new', file('world'), '--scenario', file('w.json', JSON.stringify(WORLD)));
  const server = await TestServer.stored(file('world'), { lockstep: true, workers: 2 });
  const watcher = await server.join({ format: 'json' });
  const change = (name, fields) => answerTo(server.post(`/api/admin/species/${name}`, fields));
  const changes = [change('elk', { extends: 'hippidion', walk: 8 }), change('bison', { hitPoints: 600 })];
  expect(await Promise.all(changes)).toMatchObject([
    { species: { name: 'elk', walk: 8.03, hitPoints: 90 } },
    { species: { hitPoints: 600 } },
  ]);
  await server.post('/api/admin/spawn', { species: 'elk', count: 3, at: [5060, 5100] });
  await server.post('/api/admin/step', { ticks: 30 });
  await watcher.settle();
  expect(watcher.client.welcome.species.at(-1).name).toBe('elk');
  expect((await server.read('/api/species')).find(({ name }) => name === 'bison').tolerates).toContain('elk');
  expect((await server.read('/api/creatures/herd-1')).health).toBeCloseTo(0.5, 2);
  expect((await server.read('/api/ledger')).series.elk.arrivals.at(-1)).toBe(3);

  const before = await server.read('/api/world');
  for (const [name, fields, cause] of [
    ['bison', { births: -1 }, 'births: expected'],
    ['bison', { walk: 9, diet: ['elc'] }, 'diet[0]: there is no species "elc"'],
    ['bison', { hitPionts: 1 }, '"hitPoints"'],
    ['bison', { flies: true }, 'flies: '],
    ['moose', { walk: 5 }, 'a new species needs'],
    ['12', { extends: 'bison' }, 'not all digits'],
  ])
    expect(await change(name, fields)).toMatchObject({ status: 400, message: expect.stringContaining(cause) });
  expect(await server.read('/api/world')).toEqual(before);
  await server.close();

  expect(JSON.parse((await steppe('verify', file('world'), '--json')).stdout)).toMatchObject({
    ok: true,
    replayed: 1,
    hash: before.hash,
  });
  const again = await TestServer.stored(file('world'), { lockstep: true });
  onTestFinished(() => again.close());
  expect(await again.read('/api/world')).toMatchObject({ census: { elk: 3 } });
});

test('a change of nothing gives the same species', async () => {
  const { species } = (await blueprintOf({ species: { slow: { extends: 'swan', walk: 0.25, turnRate: 1 } } })).plan;
  expect(retunedSpecies(species, 'bison', {}, new Place('body'))).toEqual(species);
});

test('a world that was stored without a ledger begins one, and can be retuned', async () => {
  const file = scratch();
  cpSync(new URL('../fixtures/world-v1', import.meta.url), file('world'), { recursive: true });
  const server = await TestServer.stored(file('world'), { lockstep: true });
  onTestFinished(() => server.close());
  const { census } = await server.read('/api/world');
  expect((await server.read('/api/ledger')).series.human.population.at(-1)).toBe(census.human);
  await server.pool.advance({ ticks: 1, audit: true });
  expect((await server.read('/api/species'))[0].lifespan).toBe(10);
  expect(await answerTo(server.post('/api/admin/species/bison', { damage: 5 }))).toMatchObject({
    species: { damage: 5 },
  });
});
