import { beforeAll, describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { Random } from '../../workers/sim/engine/math/random.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { forgetAllNeighbours } from '../../workers/sim/rules/movement/neighbours.ts';
import { TABLES } from '../../workers/sim/rules/state/tables/layout.ts';
import { sideTablesOf } from '../../workers/sim/rules/state/world.ts';
import { tick } from '../../workers/sim/tick.ts';
import { expectNobodyLostOrDoubled } from '../support/invariants.ts';
import { shuffleRows } from '../support/rows.ts';
import { Scene } from '../support/scene.ts';
import { BUSY_WORLD } from '../support/worlds.ts';

const TICKS = 2000;
const make = async (overrides = {}) => new Scene(await blueprintOf(BUSY_WORLD, overrides));

function shuffled(items, random) {
  const ranked = items.map((item) => [random.below(1e9), item]);
  return ranked.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

describe('one history', () => {
  let reference;
  beforeAll(async () => {
    reference = (await make()).run(TICKS);
  });

  it('is tested on a world with hunts, deaths and border crossings', () => {
    expect(reference.eventsOf('death').filter(({ cause }) => cause === 'predation').length).toBeGreaterThan(1);
    const crossers = [...reference.world.idByName.keys()].filter(
      (name) => new Set(reference.trace(name).map(({ x }) => x < 26_400)).size > 1,
    );
    expect(crossers.length).toBeGreaterThan(20);
    expectNobodyLostOrDoubled(reference.world);
  });

  it.each([1, 2, 3, 32])('gives the same hash on %i workers', async (workers) => {
    const pool = await WorldPool.create(await blueprintOf(BUSY_WORLD, { squareSize: 6000 * FOOT }), workers);
    try {
      await pool.advance({ ticks: TICKS - 50 });
      for (let count = 0; count < 50; count++) await pool.advance({ ticks: 1 });
      expect(await pool.read('hash')).toBe(reference.hash);
      // Otherwise one worker could have done it all.
      expect(pool.jobsByWorker().filter((jobs) => jobs > 100).length).toBeGreaterThanOrEqual(Math.min(workers, 2));
    } finally {
      await pool.close();
    }
  });

  it('gives another hash for another seed', async () => {
    expect((await make({ seed: 12 })).run(TICKS).hash).not.toBe(reference.hash);
  });

  it('gives the same hash with rows and jobs shuffled', async () => {
    const scene = await make({ squareSize: 9000 * FOOT });
    const random = new Random(5);
    const crew = {
      alone: scene.crew.alone,
      share(phase) {
        for (const job of shuffled([...Array(phase.count(scene.world)).keys()], random)) phase.run(scene.world, job);
      },
    };
    while (scene.world.tick < TICKS) {
      if (scene.world.tick % 97 === 0) shuffleRows(scene.world, scene.crew, random);
      tick(scene.world, crew, []);
    }
    expect(scene.hash).toBe(reference.hash);
  });

  it('gives the same hash in squares of another size', async () => {
    expect((await make({ squareSize: 1777 * FOOT })).run(TICKS).hash).toBe(reference.hash);
  });

  it('gives the same hash when everyone searches for obstacles every tick', async () => {
    const scene = await make();
    while (scene.world.tick < TICKS) {
      forgetAllNeighbours(scene.world);
      scene.world.creatures.groundRoom.fill(0);
      scene.world.creatures.firmBeyond.fill(0);
      tick(scene.world, scene.crew, []);
    }
    expect(scene.hash).toBe(reference.hash);
  });

  it('changes its hash when any column of state changes', async () => {
    const scene = (await make()).run(200);
    // Only the waypoints of a route count.
    scene.world.routes.count[0] = 1;
    const { hash, world } = scene;
    const tables = [['creatures', 1], ...sideTablesOf(world)].filter(([name, rows]) => rows > 0 && name !== 'totals');
    for (const [table] of tables) {
      for (const [name, { isState, isSlot }] of Object.entries(TABLES[table])) {
        if (!isState || isSlot) continue;
        const before = world[table][name][0];
        world[table][name][0] = before === 2 ? 1 : 2;
        expect(scene.hash, `${table}.${name}`).not.toBe(hash);
        world[table][name][0] = before;
      }
    }
    expect(scene.hash).toBe(hash);
  });
});
