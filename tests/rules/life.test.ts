import { describe, expect, it } from 'vitest';
import { advance } from '../../workers/pool/advance.ts';
import { unbalancedSpecies } from '../../workers/queries/audit.ts';
import { reportLedger } from '../../workers/queries/ledger-report.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { isYoung } from '../../workers/sim/rules/life/age.ts';
import { cropPasture } from '../../workers/sim/rules/life/forage.ts';
import { takeSample, totalsRowOf } from '../../workers/sim/rules/population/ledger.ts';
import { MAX_SAMPLES } from '../../workers/sim/rules/state/tables/life-tables.ts';
import { expectNobodyLostOrDoubled, livingRows, tightestPair } from '../support/invariants.ts';
import { centreOf, Scene, seconds } from '../support/scene.ts';

const YEAR = seconds(120);
const herd = (species, count, more = {}) => ({ name: 'herd', species, count, at: [13_000, 13_000], ...more });
const living = (creatures, { settings, ecology, ...more } = {}) =>
  Scene.of({ ecology: { year: '2min', ...ecology }, settings: { lifePeriod: 2, ...settings }, creatures, ...more });
const herdSizes = ({ world }) =>
  [...world.herds.size.subarray(0, world.totals.herds[0])].filter(Boolean).sort((a, b) => a - b);
const causesOf = (scene) => [...new Set(scene.eventsOf('death').map(({ cause }) => cause))];

describe('forage', () => {
  const stand = (scene, x = 5000) => cropPasture(scene.world, x * FOOT, 5000 * FOOT, 1e9);

  it('grows by cover, and not in water', async () => {
    const kinds = ['tall-grass', 'woods', 'water'];
    const cover = kinds.map((kind, index) => ({ kind, rect: [(index + 2) * 4000, 0, (index + 3) * 4000, 9000] }));
    const scene = await living([], { cover });
    const [open, ...others] = [5000, 10_000, 14_000, 18_000].map((x) => stand(scene, x));
    expect(open / 100).toBeCloseTo(9000 * (1024 / 5280) ** 2, 1);
    expect(others.map((had) => Math.round((100 * had) / open))).toEqual([150, 60, 0]);
  });

  it('is grazed away, and comes back by season', async () => {
    const scene = await living([]);
    const full = stand(scene);
    expect(stand(scene)).toBe(0);
    const usual = (full * 30) / 3600;
    const bySeason = [0, 1, 2, 3].map(() => Math.round((10 * stand(scene.run(YEAR / 4))) / usual) / 10);
    expect(bySeason).toEqual([1.6, 1.3, 0.8, 0.3]);
  });
});

describe('a wild life', () => {
  it('has births in the warm half of the year, beside the parent, and the young grow up', async () => {
    const scene = (await living([herd('bison', 12)])).run(2 * YEAR);
    const births = scene.eventsOf('birth');
    expect(births.length).toBeGreaterThan(3);
    expect(births.filter(({ tick }) => tick % YEAR >= YEAR / 2)).toEqual([]);
    const [first, last] = [births[0], births.at(-1)];
    const parent = scene.trace(scene.world.nameById.get(first.by)).find(({ tick }) => tick === first.tick - 1);
    expect(Math.hypot(parent.x - first.x, parent.z - first.z)).toBeCloseTo(7, 1);
    const pointsOf = ({ creature }) => scene.world.creatures.hitPoints[scene.row(creature)] / 100;
    expect([pointsOf(first), pointsOf(last), scene.get(last.creature).health]).toEqual([300, 150, 1]);
    expect(isYoung(scene.world, scene.row(last.creature))).toBe(true);
    expect(tightestPair(scene.world)).toBeGreaterThan(0.5);
  });

  it('ends in old age, each at its own time, but not for a band or its pets', async () => {
    const short = { births: 0, grownAt: 0.2, lifespan: 1 };
    const scene = await living(
      [
        herd('bison', 12),
        { name: 'ana', species: 'human', band: 'red', at: [1000, 1000] },
        { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [1010, 1000] },
      ],
      { species: { bison: short, human: short, 'dire-wolf': { ...short, hungryAfter: 5, starvesAfter: 5 } } },
    );
    const ticks = scene
      .run(1.2 * YEAR)
      .eventsOf('death')
      .map(({ tick }) => tick);
    expect([ticks.length, causesOf(scene), scene.get('ana').alive, scene.get('rex').alive]).toEqual([
      12,
      ['age'],
      true,
      true,
    ]);
    expect(Math.min(...ticks)).toBeGreaterThan(0.5 * YEAR);
    expect(Math.max(...ticks) - Math.min(...ticks)).toBeGreaterThan(0.2 * YEAR);
  });

  it.each([
    ['bison', {}],
    ['dire-wolf', {}],
    ['human', { role: 'hostile' }],
    ['human', { role: 'neutral' }],
    ['human', { role: 'neutral', home: [13_000, 13_000] }],
  ])('ends in starvation for a %s %j with nothing to eat, unless ecology is off', async (species, more) => {
    const scenario = {
      species: { [species]: { hungryAfter: 20, starvesAfter: 20, births: 0 } },
      settings: { forageGrowth: 0 },
    };
    const scene = await living([herd(species, 4, more)], scenario);
    expect(scene.run(seconds(38)).eventsOf('death')).toEqual([]);
    expect([scene.run(seconds(10)).group('herd'), causesOf(scene)]).toEqual([[], ['starvation']]);
    const frozen = await Scene.of({ ...scenario, creatures: [herd(species, 4, more)] });
    expect(frozen.run(seconds(60)).group('herd')).toHaveLength(4);
  });

  it('goes on for people who gather, and their young take after them', async () => {
    const camp = herd('human', 4, { role: 'neutral', home: [13_000, 13_000] });
    const rovers = { name: 'rovers', species: 'human', role: 'neutral', count: 3, at: [1000, 1000] };
    const scene = await living([camp, rovers], {
      species: { human: { hungryAfter: 20, starvesAfter: 20, appetite: 1, births: 4, crowd: 100 } },
    });
    const born = scene
      .run(2 * YEAR)
      .eventsOf('birth')
      .map(({ creature }) => scene.get(creature));
    expect([scene.eventsOf('death'), [...new Set(born.map(({ role }) => role))]]).toEqual([[], ['neutral']]);
    // A camp holds a full herd and no more.
    expect(born.filter(({ x, z }) => Math.hypot(x - 13_000, z - 13_000) < 500)).toHaveLength(4);
  });

  it('has no births where its kind is crowded', async () => {
    const scene = await living([herd('bison', 20)], { species: { bison: { crowd: 2, births: 10 } } });
    expect(scene.run(YEAR).eventsOf('birth')).toEqual([]);
  });
});

describe('herds', () => {
  const barren = { species: { bison: { births: 0 } } };

  it('split when large, and the halves part', async () => {
    const scene = (await living([herd('bison', 44)], barren)).run(seconds(5));
    expect(herdSizes(scene)).toEqual([22, 22]);
    const [a, b] = scene.run(seconds(240)).world.herds.leader;
    const { x, z } = scene.world.creatures;
    expect(Math.hypot(x[a] - x[b], z[a] - z[b]) / FOOT).toBeGreaterThan(200);
  });

  it('take in stragglers of their kind, but not across water', async () => {
    const creatures = [
      herd('bison', 12),
      { name: 'stray', species: 'bison', at: [13_900, 13_000] },
      { species: 'mammoth', at: [13_000, 13_900] },
    ];
    const scene = (await living(creatures, { species: { bison: { births: 0 }, mammoth: { births: 0 } } })).run(
      seconds(240),
    );
    const { x, z } = centreOf(scene.group('herd'));
    expect(herdSizes(scene)).toEqual([1, 13]);
    expect(Math.hypot(scene.get('stray').x - x, scene.get('stray').z - z)).toBeLessThan(150);
    const cover = [{ kind: 'water', rect: [13_400, 0, 13_500, 26_400] }];
    expect(herdSizes((await living(creatures, { ...barren, cover })).run(seconds(10)))).toEqual([1, 1, 12]);
  });

  it('go their way in the warm half of the year, and back in the cold', async () => {
    const scene = await living([herd('bison', 12)], { ...barren, ecology: { year: '16min' } });
    const south = [0, 1, 2].map(() => centreOf(scene.run(seconds(480)).group('herd')).z);
    expect(Math.min(south[0] - 13_000, south[0] - south[1], south[2] - south[1])).toBeGreaterThan(300);
  });
});

describe('the ledger', () => {
  it('makes births wait at capacity, and nobody is deleted', async () => {
    const scene = await living([herd('bison', 12)], { ecology: { capacity: 15 }, species: { bison: { births: 10 } } });
    scene.run(YEAR);
    expect([livingRows(scene.world).length, scene.eventsOf('death')]).toEqual([15, []]);
    expect(scene.world.totals.birthsPutOff[0]).toBeGreaterThan(5);
    expectNobodyLostOrDoubled(scene.world);
  });

  it.each([true, false])('counts immigrants at the edge, with immigration %s', async (immigration) => {
    const scene = await living([herd('bison', 12)], {
      ecology: { immigration },
      settings: { immigrationPeriod: 100 },
      species: { bison: { births: 0, grownAt: 0.3, lifespan: 0.6 } },
    });
    const { population, arrivals, deaths } = reportLedger(scene.run(seconds(101)).world, { points: 2 }).series.bison;
    const come = immigration ? 10 : 0;
    expect([population, arrivals, deaths.age]).toEqual([
      [12, come],
      [0, come],
      [0, 12],
    ]);
    const { x, z } = scene.world.creatures;
    const toEdge = (row) => Math.min(x[row] / FOOT, z[row] / FOOT, 26_400 - x[row] / FOOT, 26_400 - z[row] / FOOT);
    expect(livingRows(scene.world).filter((row) => toEdge(row) > 200)).toEqual([]);
  });

  it('does not take a species that was listed only as a carcass to be dying out', async () => {
    const scene = await living([herd('bison', 1, { dead: true })], {
      ecology: { immigration: true },
      settings: { immigrationPeriod: 1 },
    });
    expect(livingRows(scene.run(seconds(3)).world)).toEqual([]);
  });

  it('is audited against the rows', async () => {
    const { world, crew } = await living([herd('bison', 12)]);
    expect(unbalancedSpecies(world)).toEqual([]);
    world.ledger.births[totalsRowOf(world.creatures.species[0])]++;
    expect(() => advance(world, crew, { ticks: 1, audit: true })).toThrow(
      'At tick 1 the ledger of bison does not add up',
    );
  });

  it('thins its past, and keeps the beginning and the latest', async () => {
    const { world } = await living([]);
    for (let sample = 1; sample <= 3000; sample++) {
      world.tick = sample * 75;
      takeSample(world);
    }
    const { ticks } = reportLedger(world, { points: 1000 });
    const gaps = ticks.slice(1).map((tick, index) => tick - ticks[index]);
    expect([ticks.length, ticks[0], ...gaps.slice(-24)]).toEqual([MAX_SAMPLES, 0, ...Array(24).fill(75)]);
    expect(Math.max(...gaps)).toBeLessThan(world.tick / 50);
  });
});
