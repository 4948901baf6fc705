import { describe, expect, it } from 'vitest';
import { Balancer } from '../../workers/shards/balancer.ts';
import { FOOT, GAME, signRowsOf } from '../../workers/sim/index.ts';
import { moveOf } from '../support/avatars.ts';
import { Scene } from '../support/scene.ts';
import { cutIntoShards } from '../support/shards.ts';

const BORDER = 10_240;
const human = (name, role, at, more = {}) => ({ name, species: 'human', role, at, ...more });
const member = (name, at, more = {}) => human(name, 'member', at, { band: 'red', ...more });

/** Plays it whole and in two shards, and returns the first once they agree. */
async function astride(make, play, border = BORDER) {
  const [whole, sharded] = [await make(), await make()];
  const { coordinator, shards } = cutIntoShards(sharded.world, 2);
  coordinator.fixedBorders = [border * FOOT];
  for (const scene of [whole, sharded]) play(scene);
  const names = [...whole.world.idByName.keys()];
  const sides = names.flatMap((name) => whole.trace(name).map(({ z }) => z < border));
  expect(new Set(sides).size).toBe(2);
  expect(names.map((name) => sharded.trace(name))).toEqual(names.map((name) => whole.trace(name)));
  expect(sharded.events).toEqual(whole.events);
  expect(sharded.hash).toBe(whole.hash);
  return Object.assign(whole, { coordinator, shards });
}

const sceneOf =
  (creatures, more = {}) =>
  () =>
    Scene.of({ creatures, ...more });

describe('a scene astride a border has the trace and the events that it has without one', () => {
  it('a hunt', async () => {
    const creatures = [
      { name: 'prey', species: 'hippidion', count: 5, health: 0.4, at: [5000, BORDER - 30] },
      { name: 'wolf', species: 'dire-wolf', count: 5, hungry: true, spread: 20, at: [5000, BORDER - 180] },
    ];
    const scene = await astride(sceneOf(creatures), (one) => one.run(600));
    expect(scene.eventsOf('death').length).toBeGreaterThan(0);
  });

  it('the ambush', async () => {
    const { world } = await Scene.shipped('ambush');
    const places = [...world.creatures.z.subarray(0, world.totals.rows[0])].map((z) => z / FOOT);
    const border = 256 * Math.round((Math.min(...places) + Math.max(...places)) / 512);
    const play = (one) => {
      one.order({ do: 'stealth' });
      one.order({ do: 'stealth-attack', target: one.world.totals.lastId[0], seesAll: true });
      one.run(900);
    };
    const scene = await astride(() => Scene.shipped('ambush'), play, border);
    expect(scene.eventsOf('spotted').length + scene.eventsOf('hit').length).toBeGreaterThan(0);
  });

  it('a pet at the end of its leash', async () => {
    const creatures = [
      member('ana', [5000, BORDER - 500]),
      { name: 'dog', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [5000, BORDER - 480] },
    ];
    const scene = await astride(sceneOf(creatures), (one) => {
      one.order({ to: ['dog'], do: 'goto', at: [5000, BORDER + 450] });
      one.order({ to: ['ana'], do: 'goto', at: [5000, BORDER - 1500] });
      one.run(1200);
    });
    expect(scene.story('dog', 'rule')).toContain('leash');
  });

  it('a signal to someone in another shard, beyond the halo', async () => {
    const scene = await astride(
      sceneOf([member('ana', [5000, BORDER - 3000]), member('bo', [5010, BORDER - 3000])]),
      (one) => {
        one.order({ to: ['bo'], do: 'goto', at: [5300, BORDER + 3000], onSignal: true });
        one.step(1, [{ type: 'edit', creature: 'bo', at: [5000 * FOOT, (BORDER + 3000) * FOOT] }]);
        one.run(10).order({ do: 'signal' });
        one.run(150);
      },
    );
    expect(scene.get('bo').x).toBeGreaterThan(5050);
  });

  it('a herd that splits', async () => {
    const creatures = [{ name: 'horse', species: 'hippidion', count: 70, at: [5000, BORDER] }];
    const scene = await astride(sceneOf(creatures, { ecology: true }), (one) => one.run(500));
    expect(scene.world.totals.herds[0]).toBeGreaterThan(1);
  });

  it("an avatar's jump, and its strike from afar", async () => {
    const creatures = [
      human('hero', 'avatar', [5000, BORDER - 6000]),
      { name: 'cat', species: 'smilodon', hungry: true, at: [5000, BORDER - 6100] },
      { name: 'horse', species: 'hippidion', count: 6, at: [5000, BORDER + 6000] },
    ];
    const scene = await astride(sceneOf(creatures), (one) => {
      one.run(40).step(30, [moveOf(one, { id: 'hero', at: [5000, BORDER + 5950] })]);
      one.step(60, [{ type: 'strike', band: GAME, by: 'hero', target: 'cat', damage: 30 }]);
    });
    expect([scene.story('horse-1').includes('flee'), scene.eventsOf('hit', 'cat').length]).toEqual([true, 1]);
  });

  it('a band tracking a herd', async () => {
    const creatures = [
      member('red', [5000, BORDER - 700], { count: 3 }),
      { name: 'bison', species: 'bison', count: 8, at: [5000, BORDER + 900] },
    ];
    const scene = await astride(sceneOf(creatures), (one) => {
      expect(signRowsOf(one.world, 0)).toHaveLength(1);
      one.order({ do: 'act', activity: 'track' });
      one.run(2600);
    });
    expect(scene.statuses('red-1')).toContain('done');
  });

  it('a route of several miles', async () => {
    const walls = [BORDER - 100, BORDER + 6000].map((z) => ({ rect: [4700, z, 5300, z + 4], height: 12 }));
    const scene = await astride(sceneOf([member('ana', [5000, BORDER - 400])], { walls }), (one) => {
      one.order({ do: 'goto', at: [5000, BORDER + 15_000] });
      one.run(1500);
    });
    expect(scene.get('ana').z).toBeGreaterThan(BORDER + 100);
    expect(scene.world.routes.count[0]).toBeGreaterThan(1);
  });
});

it('a shard holds its own strip and its ghosts, and a quiet tick takes one exchange', async () => {
  const scene = await Scene.of({ squares: [1, 2], wildlife: 3000 });
  const { coordinator, shards } = cutIntoShards(scene.world, 2);
  scene.run(45);
  for (const { world } of shards) expect(world.totals.rows[0] / 3000).toBeLessThan(0.62);
  expect(coordinator.status.traffic).toMatchObject({ steps: 45, extraRounds: 0 });
});

it('a border moves toward the busier shard, a tile at a time, and only for a clear difference', async () => {
  const { world } = await Scene.of({ squares: [1, 1] });
  const partition = { axis: 'z', borders: [3 * 4096 * FOOT], halo: 2583 * FOOT };
  const owned = [0, 1].map((shard) =>
    world.tiles.count.map((_, tile) => Number(tile < 3 * world.tilesEast !== (shard === 1))),
  );
  const after = (workMs) => {
    const balancer = new Balancer();
    for (let tick = 0; tick < 150; tick++) balancer.note(workMs);
    return balancer.nextBorders(world, partition, owned)[0] / FOOT;
  };
  expect(
    [
      [10, 10.5],
      [30, 10],
      [1, 50],
    ].map(after),
  ).toEqual([12_288, 8192, 16_384]);
});
