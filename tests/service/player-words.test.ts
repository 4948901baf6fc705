import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { untilFirstClient } from '../../services/http/first-client.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { RECEIPT_WORDS } from '../../services/sockets/notice-words.ts';
import { clauseOf } from '../../workers/queries/describe.ts';
import { generatedName } from '../../workers/queries/names.ts';
import { OUTCOME_NAMES, Outcome } from '../../workers/sim/rules/state/tables/order-codes.ts';
import { estimateOdds } from '../../workers/stream/odds.ts';
import { Scene, seconds } from '../support/scene.ts';
import { TestServer } from '../support/server.ts';

const ana = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };

async function serve(scenario, options = {}) {
  const server = await TestServer.start({ terrain: 'flat', ecology: false, ...scenario }, { workers: 1, ...options });
  onTestFinished(() => server.close());
  return server;
}

test('generated names differ, across every change of length', () => {
  const ids = [1, 16_000, 670_000, 26_870_000, 2 ** 40].flatMap((from) =>
    Array.from({ length: 15_000 }, (_, more) => from + more),
  );
  const names = ids.map(generatedName);
  expect(new Set(names).size).toBe(ids.length);
  expect(names.filter((name) => !/^[A-Z][a-z]{3,}$/.test(name))).toEqual([]);
});

test("a generated name gives way to a scenario's, and is the same for every client", async () => {
  const taken = generatedName(2);
  const server = await serve({
    creatures: [
      { ...ana, name: taken.toLowerCase() },
      { ...ana, name: 'red', count: 2, at: [1020, 1000] },
    ],
  });
  for (const hello of [{ band: 'red' }, { seeAll: true }]) {
    const { creatures } = (await server.join(hello)).last('band');
    expect(creatures.map(({ displayName }) => displayName)).toEqual([taken, `${taken} the Younger`, generatedName(3)]);
  }
});

test.each([
  ['Hungry', 'it is hungry'],
  ['Sees prey', 'it sees prey'],
  ['Is tied up', 'it is tied up'],
  ['Bumped into something', 'it bumped into something'],
  ['Exhausted', 'it is exhausted'],
  ['Someone is too near', 'someone is too near'],
  ['Its owner is in danger', 'its owner is in danger'],
  ['Nothing better: graze', 'it has nothing better to do'],
])('"%s" reads as "%s"', (says, clause) => expect(clauseOf(says, 'it')).toBe(clause));

test('words name whom a horse flees and whom a tracker tracks, but not to a band that cannot see them', async () => {
  const server = await serve({
    walls: [{ rect: [1050, 950, 1054, 1050], height: 12 }],
    creatures: [
      ana,
      { name: 'foe', species: 'human', role: 'tracker', at: [1100, 1000] },
      { name: 'mare', species: 'hippidion', at: [5000, 5000] },
      { species: 'dire-wolf', at: [5100, 5000], still: true },
    ],
  });
  await server.tick(20);
  const wordsOf = async (name, token?) =>
    (await server.read(`/api/creatures/${name}?words=true&missing=null`, token))?.words;
  expect(await wordsOf('mare')).toMatchObject({
    sentence: 'Fleeing a dire wolf, because someone is too near.',
    subject: { id: 4, called: 'the dire wolf' },
  });
  expect((await wordsOf('foe')).sentence).toBe('Tracking Ana, because Foe knows of a quarry.');
  expect(await server.read('/api/clashes')).toMatchObject([{ kind: 'hunt', creature: 2, quarry: 1 }]);
  const red = await server.tokenFor('red');
  expect(JSON.stringify(await wordsOf('ana', red))).not.toMatch(/Foe|tracker/);
  expect(await wordsOf('foe', red)).toBeUndefined();
  expect(await server.read('/api/clashes', red)).toEqual([]);
  expect(await server.read('/api/odds?of=ana&target=foe', red)).toBeNull();
  expect(await server.read('/api/odds?of=ana&target=mare')).toMatchObject({ verdict: 'flees' });
  expect(await server.read('/api/odds?target=mare')).toMatchObject({ code: 'bad-query' });
});

test("every code that an order's rules can give has words for a player", () => {
  const folders = ['workers/sim/rules/orders', 'workers/sim/rules/orders/activities'];
  const files = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.ts'))
      .map((name) => `${folder}/${name}`),
  );
  const source = [...files, 'workers/sim/rules/inputs/admit-order.ts', 'workers/sim/rules/inputs/addressing.ts'].map(
    (file) => readFileSync(file, 'utf8'),
  );
  const codes = new Set(Array.from(source.join().matchAll(/reject\(\s*'([\w-]+)'/g), ([, code]) => code));
  // Only a program can give these.
  const unworded = ['ray-misses', 'two-points', 'unknown-activity', 'unknown-order'];
  expect([...codes].filter((code) => !(code in RECEIPT_WORDS.rejected)).sort()).toEqual(unworded);
  expect(OUTCOME_NAMES.slice(Outcome.Finished + 1).filter((code) => !(code in RECEIPT_WORDS.failed))).toEqual([]);
});

describe('the odds agree with the fight', () => {
  async function fight(hunters, species, count, seed) {
    const band = { ...ana, name: 'red', count: hunters, spread: 10 };
    const scene = await Scene.of({
      seed,
      creatures: [band, { name: 'foe', species, count, at: [1090, 1000], spread: 20 }],
    });
    const [attackers, target] = [scene.group('red').map(({ id }) => id), scene.get('foe-1').id];
    const { verdict } = estimateOdds(scene.world, { attackers, target, fog: 0 });
    scene.order({ do: 'attack', target });
    scene.run(seconds(60));
    const health = scene.group('red').reduce((sum, one) => sum + one.health, 0) / hunters;
    return { verdict, lost: hunters - scene.group('red').length, health };
  }
  const overSeeds = (...sides) => Promise.all([1, 2, 3].map((seed) => fight(...sides, seed)));

  test.each([
    [4, 'bison', 1],
    [4, 'dire-wolf', 2],
    [6, 'smilodon', 1],
  ])('%i against %s ×%i is good, and nobody dies', async (...sides) => {
    expect(await overSeeds(...sides)).toMatchObject(Array(3).fill({ verdict: 'good', lost: 0 }));
  });

  test.each([
    [4, 'bison', 12],
    [2, 'mammoth', 1],
    [1, 'smilodon', 1],
  ])('%i against %s ×%i is deadly, and the band is mauled', async (...sides) => {
    const fights = await overSeeds(...sides);
    expect(fights.map(({ verdict }) => verdict)).toEqual(Array(3).fill('deadly'));
    expect(Math.min(...fights.map(({ health }) => health))).toBeLessThan(0.6);
  });
});

describe('a scene', () => {
  const intro = { says: 'Ana waits.', view: [900, 900, '1100ft', 1100], follow: 'ana' };

  test('has its intro checked, and a player is told only its words', async () => {
    const loaded = (await blueprintOf({ terrain: 'flat', intro, creatures: [ana] })).intro;
    await expect(blueprintOf({ intro: { ...intro, follow: 'anna' }, creatures: [ana] })).rejects.toThrow(
      /intro.follow.*ana/s,
    );
    const server = await serve({ creatures: [ana] }, { intro: loaded });
    expect((await server.join()).welcome.intro).toEqual({
      says: 'Ana waits.',
      view: [900, 900, 1100, 1100],
      follow: 1,
    });
    expect((await server.join({ band: 'red' })).welcome.intro).toEqual({ says: 'Ana waits.' });
  });

  test('plays again with the same history, for an admin only', async () => {
    const server = await serve({ creatures: [ana, { species: 'bison', count: 5, at: [1500, 1000] }] });
    await server.tick(30);
    const hash = await server.pool.read('hash');
    expect((await server.post('/api/admin/restart', {}, await server.tokenFor('red'))).status).toBe(403);
    await server.post('/api/admin/restart');
    await server.tick(30);
    expect(await server.pool.read('hash')).toBe(hash);
  });

  test("that is held starts for any client, but not for the viewer's files", async () => {
    const server = await serve({ creatures: [ana] });
    let started = 0;
    const hold = () => untilFirstClient(server.server.app.server, new AbortController().signal).then(() => started++);
    void hold();
    await server.get('/');
    expect(started).toBe(0);
    await server.get('/api/world');
    expect(started).toBe(1);
    await Promise.all([hold(), server.open()]);
  });
});
