import { beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../../workers/sim/engine/math/random.ts';
import { FOOT, MILE } from '../../workers/sim/engine/math/units.ts';
import { findAround } from '../../workers/sim/engine/space/nearby.ts';
import { NOBODY } from '../../workers/sim/engine/tables/table.ts';
import { haloOf } from '../../workers/sim/halo.ts';
import { namesOfBands } from '../../workers/sim/rules/bands/bands.ts';
import { Kind } from '../../workers/sim/rules/perception/kinds.ts';
import { isAlive } from '../../workers/sim/rules/perception/sides.ts';
import { hashOfPart, joinHashParts } from '../../workers/sim/rules/state/hash.ts';
import { defineRowPhase } from '../../workers/sim/rules/state/phase.ts';
import { REQUEST_NAMES } from '../../workers/sim/rules/state/requests.ts';
import { TABLES } from '../../workers/sim/rules/state/tables/layout.ts';
import { PHASES } from '../../workers/sim/tick.ts';
import { checkLocality, drawRegion, WORLD_WIDE_COLUMNS } from '../simulator/checks/locality.ts';
import { Scene, seconds } from '../support/scene.ts';
import { soloCrew } from '../support/solo.ts';
import { mixedWorld } from '../support/worlds.ts';

const human = (name, at, more = {}) => ({ name, species: 'human', role: 'member', band: name, at, ...more });
const mixed = mixedWorld(300);

/** Every brain, with births, herds that split and merge, routes, missiles, and pets and subjects that are far off. */
const EVERYTHING = {
  ...mixed,
  terrain: 'flat',
  ecology: { year: '60s' },
  settings: { lifePeriod: 2, rotTime: 10, orderedLeash: 6000 },
  species: { bison: { births: 6 } },
  creatures: [
    ...mixed.creatures,
    { species: 'bison', count: 44, at: [9000, 17_000] },
    { species: 'bison', count: 2, at: [7500, 15_000] },
    { species: 'bison', count: 3, at: [8500, 15_000] },
    human('far', [4000, 4000]),
    { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'far', at: [4010, 4000] },
    { name: 'lost', species: 'dire-wolf', role: 'pet', owner: 'far', at: [12_000, 4000] },
    { name: 'scout', species: 'teratorn', role: 'pet', owner: 'far', at: [4000, 4020] },
    { name: 'meat', species: 'mammoth', dead: true, at: [20_000, 4000] },
    human('hunter', [2000, 12_000], { count: 3 }),
    { name: 'quarry', species: 'bison', at: [20_000, 12_000] },
    { species: 'hippidion', dead: true, at: [11_700, 19_600] },
    { species: 'dire-wolf', hungry: true, count: 4, at: [11_690, 19_620] },
    human('talker', [2000, 2000]),
    { species: 'human', role: 'neutral', home: [2010, 2000], at: [2010, 2000] },
  ],
};

const order = (scene, band, more) => ({
  type: 'order',
  band: namesOfBands(scene.world).indexOf(band),
  seesAll: true,
  ...more,
});

function ordersAt(scene) {
  if (scene.world.tick !== 3) return [];
  return [
    order(scene, 'far', { to: ['scout'], do: 'goto', at: [4000, 9900] }),
    order(scene, 'far', { to: ['rex'], do: 'follow' }),
    order(scene, 'far', { to: ['far'], do: 'act', activity: 'butcher', target: 'meat' }),
    order(scene, 'hunter', { do: 'attack', target: 'quarry' }),
    order(scene, 'talker', { do: 'act', activity: 'hire' }),
  ];
}

const around = (scene, name, feet) => {
  const { x, z } = scene.get(name);
  return { x0: (x - feet) * FOOT, z0: (z - feet) * FOOT, x1: (x + feet) * FOOT, z1: (z + feet) * FOOT };
};

describe('a region with its halo', () => {
  it('ticks as it does in the whole world, at random places and times', async () => {
    const scene = await Scene.of(EVERYTHING);
    const random = new Random(16);
    const requests = new Set();
    const seen = { inside: 0, absent: 0, missiles: 0, planned: 0 };
    while (scene.world.tick < 700) {
      const { world } = scene;
      const inputs = ordersAt(scene);
      const kinds = [...world.requests.kind.subarray(0, world.totals.requests[0])].map((kind) => REQUEST_NAMES[kind]);
      if (inputs.length > 0 || kinds.some((kind) => !requests.has(kind)) || random.below(8) === 0) {
        const named = ['far', 'rex', 'lost', 'scout', 'hunter-1', 'red-1'][random.below(18)];
        const region =
          named && scene.get(named) ? around(scene, named, 30) : drawRegion(world, (limit) => random.below(limit));
        const { inside, absent } = checkLocality(world, inputs, region);
        for (const [name, count] of Object.entries({
          inside,
          absent,
          missiles: world.totals.missiles[0],
          planned: world.totals.planned[0],
        }))
          seen[name] += count;
        for (const kind of kinds) requests.add(kind);
      }
      for (const verdict of scene.step(1, inputs).verdicts) expect(verdict).toMatchObject({ status: 'accepted' });
    }
    expect(Object.keys(seen).filter((name) => seen[name] === 0)).toEqual([]);
    expect([...requests]).toEqual(
      expect.arrayContaining([
        'breed',
        'graze',
        'split',
        'merge',
        'leave-herd',
        'find-owner',
        'complete',
        'remove',
        'demand',
      ]),
    );
  });

  const watchers = () =>
    Scene.of({
      creatures: [
        { name: 'it', species: 'hippidion', at: [5000, 5000] },
        human('man', [5180, 5000]),
        human('yonder', [9000, 5000]),
      ],
    });

  it('differs if the halo is too narrow', async () => {
    const scene = await watchers();
    expect(checkLocality(scene.world, [], around(scene, 'it', 10))).toEqual({ inside: 1, absent: 1 });
    expect(() => checkLocality(scene.world, [], around(scene, 'it', 10), { halo: 100 * FOOT })).toThrow(
      /beyond its halo.*creatures/,
    );
  });

  it.each([
    [
      'reads too far',
      /beyond its halo. creatures.fatigue/,
      (world, me) =>
        (world.creatures.fatigue[me] = findAround(
          world,
          world.creatures.x[me],
          world.creatures.z[me],
          MILE,
          Kind.Living,
        )),
    ],
    ['takes an id', /changed world-wide state/, (world) => world.totals.lastId[0]++],
  ])('is found out when a rule %s', async (_, message, each) => {
    const scene = await watchers();
    const planted = defineRowPhase({
      name: 'planted',
      reads: [],
      writes: [],
      range: () => 0,
      due: 'thinkIn',
      only: isAlive,
      each,
    });
    expect(() => checkLocality(scene.world, [], around(scene, 'it', 10), { phases: [...PHASES, planted] })).toThrow(
      message,
    );
  });
});

it('has a halo within one tile by default, which grows with the ranges', async () => {
  const haloWith = async (settings) => {
    const { plan } = (await Scene.of({ settings })).world;
    return haloOf(plan.settings, plan.species) / FOOT;
  };
  expect(await haloWith({})).toBeLessThan(4096);
  expect(await haloWith({ sightRange: 1000 })).toBeGreaterThan((await haloWith({})) + 3000);
});

it('has parts whose hashes add up to that of the whole', async () => {
  const { world, hash } = (await Scene.of(EVERYTHING)).run(200);
  const parts = [null, ...[0, 1, 2]].map((strip) =>
    hashOfPart(world, (place) => (place && Math.floor(place.x / (100 * FOOT)) % 3) === strip),
  );
  expect(new Set(parts.map(String)).size).toBe(4);
  expect(joinHashParts(parts)).toBe(hash);
});

it('carries out an attack on a target 4 miles off', async () => {
  const scene = await Scene.of({
    creatures: [
      human('ana', [1000, 1000]),
      { name: 'it', species: 'hippidion', still: true, at: [1000 + 4 * 5280, 1000] },
    ],
  });
  expect(scene.order({ do: 'attack', target: 'it', seesAll: true }).status).toBe('accepted');
  scene.run(seconds(3000));
  expect(scene.eventsOf('order', 'ana').at(-1)).toMatchObject({ status: 'done', code: 'killed' });
});

describe('each phase', () => {
  const found = Object.fromEntries(PHASES.map(({ name }) => [name, { reads: new Set(), writes: new Set() }]));

  /** Runs the ticks on a view of the world that notes what each phase reads of others, and what state it writes. */
  beforeAll(async () => {
    const scene = await Scene.of({ ...EVERYTHING, wildlife: 0 });
    const { world } = scene;
    let [notes, me] = [null, NOBODY];
    const watched = (table, name, values) =>
      new Proxy(values, {
        get(_, row) {
          if (table === 'creatures' && Number(row) !== me && !WORLD_WIDE_COLUMNS.includes(name)) notes?.reads.add(name);
          return values[row];
        },
        set(_, row, value) {
          if (TABLES[table][name].isState && values[row] !== value)
            notes.writes.add(table === 'creatures' ? name : table);
          return Reflect.set(values, row, value);
        },
      });
    const view = { ...world };
    for (const table of ['creatures', 'herds', 'orders', 'deferred', 'routes', 'waypoints', 'missiles'])
      view[table] = Object.fromEntries(
        Object.entries(world[table]).map(([name, values]) => [name, watched(table, name, values)]),
      );
    const crew = soloCrew(world);
    scene.crew = {
      alone: crew.alone,
      share(phase) {
        if (!PHASES.includes(phase)) return crew.share(phase);
        // Picking rows is no rule, so a phase that takes its rows in turn is watched only then.
        const inTurn = (rule) =>
          rule &&
          ((world, row) => {
            [notes, me] = [found[phase.name], row];
            rule(Object.assign(view, { tick: world.tick }), row);
          });
        if (phase.each) return crew.share({ ...phase, each: inTurn(phase.each), onBeat: inTurn(phase.onBeat) });
        [notes, me] = [found[phase.name], NOBODY];
        soloCrew(Object.assign(view, { tick: world.tick })).share(phase);
      },
    };
    while (world.tick < 500) scene.step(1, ordersAt(scene));
  });

  it.each(PHASES.map((phase) => [phase.name, phase]))(
    '%s keeps to the columns that it declares',
    (name, { reads, writes, each }) => {
      const missing = (used, declared) => [...used].filter((column) => !declared.includes(column)).sort();
      expect({ reads: missing(found[name].reads, reads), writes: missing(found[name].writes, writes) }).toEqual({
        reads: [],
        writes: [],
      });
      if (each) expect(reads.filter((column) => writes.includes(column))).toEqual([]);
    },
  );
});
