import { describe, expect, it, onTestFinished } from 'vitest';
import { Chronicle, MAX_ENTRIES } from '../../workers/chronicle/chronicle.ts';
import { noNews } from '../../workers/chronicle/deed.ts';
import { Scene, seconds } from '../support/scene.ts';
import { TestServer } from '../support/server.ts';
import { ask, listen, member, quarry } from './support.ts';

const HOUR = seconds(3600);
const textsOf = ({ entries }) => entries.map(({ text }) => text);
const everything = { fog: null, limit: MAX_ENTRIES.inAll };

describe('a served world', () => {
  it("tells a band's story to it, and a rival only what is public", async () => {
    const server = await TestServer.start(
      {
        terrain: 'flat',
        ecology: false,
        bands: { offline: 'stay' },
        creatures: [
          member('ana', 'red', [7311, 9127]),
          member('bo', 'red', [7400, 9127], { health: 0.01 }),
          member('cai', 'blue', [20_000, 20_000]),
          quarry('mammoth', [7311, 9140], { name: 'first' }),
          quarry('mammoth', [7311, 9105], { name: 'second' }),
          quarry('hippidion', [7290, 9127], { name: 'horse' }),
          { name: 'calf', species: 'bison', role: 'captured', owner: 'ana', at: [7301, 9117] },
        ],
        settings: { tameMeals: 1, feedTime: 1, startingMeat: 777 },
        orders: [
          { tick: 0, band: 'red', to: ['ana'], do: 'name', name: 'Ümit' },
          ...['first', 'second', 'horse'].map((target, place) => ({
            tick: 1 + 90 * place,
            band: 'red',
            to: ['ana'],
            do: 'attack',
            target,
          })),
          { tick: 270, band: 'red', to: ['ana'], do: 'act', activity: 'feed', target: 'calf' },
        ],
      },
      { workers: 1, lockstep: true },
    );
    onTestFinished(() => server.close());
    const [redToken, blueToken] = [await server.tokenFor('red'), await server.tokenFor('blue')];
    const newcomers = [await listen(server, redToken), await listen(server, blueToken)];
    expect(newcomers.flatMap(({ of }) => of('away'))).toEqual([]);
    await server.dismissVisitors();
    await server.post('/api/admin/step', { ticks: 420 });
    await server.post('/api/admin/spawn', { species: 'human', role: 'hostile', at: [7404, 9127], weapons: ['club'] });
    await server.post('/api/admin/step', { ticks: 90 });

    const own = await server.read('/api/chronicle', redToken);
    expect(textsOf(own)).toEqual([
      "Ümit killed band red's first mammoth.",
      'Ümit of band red brought down a mammoth.',
      "Ümit killed band red's first hippidion.",
      'Ümit of band red tamed a bison, and called it Calf.',
      'Raiders fell on band red, and Bo took the first blow.',
      'Bo of band red was killed by a raider.',
      "Ümit killed band red's first raider.",
    ]);
    expect(Math.hypot(own.entries[0].x - 7311, own.entries[0].z - 9127)).toBeLessThan(15);
    const { tick } = own.entries[1];
    expect((await server.read(`/api/chronicle?since=${tick}`, redToken)).entries).toEqual(own.entries.slice(2));
    expect(await server.read(`/api/chronicle?until=${tick}&limit=1`, redToken)).toMatchObject({
      entries: [own.entries[1]],
      more: true,
    });
    expect((await server.read('/api/chronicle?band=blue', redToken)).entries).toEqual([]);
    for (const [query, code] of [
      ['band=gold', 'unknown-band'],
      ['band=', 'unknown-band'],
      ['since=-1', 'bad-query'],
      ['since=', 'bad-query'],
      ['from=1', 'bad-query'],
    ])
      expect((await ask(server, 'GET', `chronicle?${query}`)).code).toBe(code);

    const [red, blue] = [await listen(server, redToken), await listen(server, blueToken)];
    expect(red.heard.slice(-2)).toMatchObject([{ type: 'band' }, { type: 'away', since: 0, entries: own.entries }]);
    expect((await listen(server, redToken)).of('away'), 'a second tab').toEqual([]);

    const told = await server.read('/api/chronicle?band=red', blueToken);
    expect(told).toEqual({
      tick: own.tick,
      more: false,
      entries: [
        { tick: own.entries[0].tick, kind: 'kill', band: 'red', text: 'Band red brought down a mammoth.' },
        { tick, kind: 'kill', band: 'red', text: 'Band red brought down a mammoth.' },
        { tick: own.entries[3].tick, kind: 'taming', band: 'red', text: 'Band red tamed a bison.' },
      ],
    });
    expect(blue.of('away')).toEqual([{ type: 'away', since: 0, entries: told.entries }]);
    const standings = await server.read('/api/standings', blueToken);
    expect(standings.bands[0]).toEqual({
      name: 'red',
      rank: 1,
      recent: 229,
      bestHour: 229,
      points: 229,
      kills: 4,
      biggestKill: { species: 'mammoth', hitPoints: 900 },
      bestStreak: 3,
      tamed: 1,
      quests: 0,
      hoards: 0,
    });
    const all = JSON.stringify([blue.heard, standings, await server.read('/api/chronicle', blueToken)]);
    expect(all).not.toMatch(/Ümit|"ana"|\bBo\b|Calf|\b7[234]\d\d\b|\b91\d\d\b/);
  });
});

describe('the words', () => {
  function chronicleOf(scene, ticks, inputs = []) {
    const chronicle = new Chronicle();
    chronicle.add(scene.step(ticks, inputs).news);
    return chronicle;
  }

  it('do not name a rival that nobody lived to see', async () => {
    const scene = await Scene.of({
      bands: { pvp: true, offline: 'stay' },
      creatures: [
        member('ana', 'red', [1000, 1000], { health: 0.01, weapons: [] }),
        member('cai', 'blue', [1003, 1000], { heading: 270 }),
      ],
    });
    const chronicle = chronicleOf(scene, 60, [{ type: 'order', band: 1, do: 'attack', target: 'ana' }]);
    const read = (fog) => textsOf(chronicle.read(['red', 'blue'], { ...everything, fog }));
    expect(read(0)).toEqual(['Ana of band red was killed by someone unseen.', 'Band red was wiped out.']);
    expect(read(1)).toEqual(['Cai of band blue killed Ana of band red.']);
    expect(chronicle.standings(['red', 'blue'], 60).map(({ points }) => points)).toEqual([0, 0]);
  });

  it("tell of a camp, a quest and a new member, of which rivals learn only the quest's end", async () => {
    const scene = await Scene.of({
      hoards: true,
      bands: { growth: true },
      settings: {
        startingMeat: 200,
        campBuildTime: 1,
        talkTime: 1,
        lootTime: 1,
        growthPeriod: 2,
        growthPrice: 100,
        hoardMeat: 50,
      },
      creatures: [
        member('ana', 'red', [1000, 1000]),
        { name: 'elder', species: 'human', role: 'neutral', still: true, at: [1005, 1000] },
        { name: 'sentry', species: 'human', role: 'guard', at: [1000, 1200] },
      ],
    });
    const chronicle = new Chronicle();
    const act = (activity, time, ...before) =>
      chronicle.add(
        scene.step(seconds(time), [...before, { type: 'order', band: 0, to: ['ana'], do: 'act', activity }]).news,
      );
    act('camp', 6, { type: 'join', band: 0 });
    act('talk', 3);
    act('loot', 30, { type: 'remove', creature: 'sentry' });
    const read = (fog) => textsOf(chronicle.read(['red', 'blue'], { ...everything, fog }));
    expect(read(0)).toEqual([
      "Ana built band red's first camp.",
      expect.stringMatching(/^\w+ joined band red, drawn by the meat in its camp\.$/),
      'A stranger told Ana of band red where a hoard lies.',
      'Ana of band red raided a hoard, and took 50 meat.',
      'Ana finished a quest for band red.',
    ]);
    expect(read(1)).toEqual(['Band red finished a quest.']);
    expect(chronicle.standings(['red'], scene.world.tick)).toMatchObject([{ points: 50, hoards: 1, quests: 1 }]);
  });

  it('tell of seasons, and of a species that fails, with no figures', async () => {
    const scene = await Scene.of({
      ecology: { year: '4min' },
      creatures: [{ name: 'cow', species: 'bison', count: 6, at: [1000, 1000] }],
    });
    for (const number of [1, 2, 3, 4]) scene.kill(`cow-${number}`);
    expect(chronicleOf(scene, seconds(60)).read([], { ...everything, fog: 0 }).entries).toEqual([
      { tick: 900, kind: 'season', text: 'Summer came, in year 1. The young are afoot.' },
      { tick: 900, kind: 'decline', text: 'The bison is failing, and has grown scarce.' },
    ]);
  });

  it('tell of a trend once, however the numbers waver', () => {
    const chronicle = new Chronicle();
    const shares = [1, 1.5, 1.4, 1.6, 1, 0.49, 0.6, 0.4, 0, 0, 0.1, 0.9];
    chronicle.add({ ...noNews(), counts: shares.map((share, tick) => ({ tick, species: 'bison', share })) });
    expect(chronicle.read([], everything).entries.map(({ tick, kind }) => `${tick} ${kind}`)).toEqual([
      '1 boom',
      '5 decline',
      '8 extinction',
      '10 recovery',
      '11 recovery',
    ]);
  });
});

describe('over a long time', () => {
  const kill = (band, tick, more = {}) => ({
    tick,
    band,
    kind: 'kill',
    x: 0,
    z: 0,
    text: 'A kill.',
    victim: { species: 'bison', hitPoints: 300 },
    ...more,
  });

  it("stays bounded, and keeps firsts and a quiet band's entries", () => {
    let chronicle = new Chronicle();
    const names = Array.from({ length: 61 }, (_, band) => `band-${band}`);
    chronicle.add({ ...noNews(), deeds: [kill(60, 1)] });
    for (let tick = 1; tick <= 250; tick++) {
      const first = { key: 'bison', text: 'The first.' };
      chronicle.add({ ...noNews(), deeds: names.slice(0, 60).map((_, band) => kill(band, tick, { first })) });
      if (tick === 200) chronicle = new Chronicle(chronicle.save());
    }
    expect(chronicle.read(names, { ...everything, limit: 1e6 }).entries).toHaveLength(MAX_ENTRIES.inAll);
    expect(chronicle.read(names, { ...everything, band: 60 }).entries).toHaveLength(1);
    const busy = chronicle.read(names, { ...everything, band: 7 }).entries;
    expect([busy[0].text, busy.at(-1).tick, chronicle.standings(names, 250)[0].kills]).toEqual([
      'The first.',
      250,
      250,
    ]);

    const alone = new Chronicle();
    alone.add({ ...noNews(), deeds: Array.from({ length: 250 }, (_, tick) => kill(0, tick)) });
    expect(alone.read(names, everything).entries).toHaveLength(MAX_ENTRIES.each);
  });

  it('ranks a late joiner with one good hour above a band with more in all', () => {
    const chronicle = new Chronicle();
    const old = Array.from({ length: 20 }, (_, hour) => kill(0, hour * HOUR));
    chronicle.add({ ...noNews(), deeds: [...old, kill(1, 19 * HOUR), kill(1, 19 * HOUR + 5000)] });
    const table = (tick) =>
      chronicle
        .standings(['old', 'late', 'idle', '', 'idler'], tick)
        .map((one) => [one.rank, one.name, one.recent, one.bestHour, one.points].join());
    expect(table(19.5 * HOUR)).toEqual(['1,late,60,60,60', '2,old,30,30,600', '3,idle,0,0,0', '3,idler,0,0,0']);
    expect(table(30 * HOUR).slice(0, 2)).toEqual(['1,late,0,60,60', '2,old,0,30,600']);
  });
});
