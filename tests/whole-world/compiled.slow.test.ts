import { expect, it, vi } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { mixedWorld } from '../support/worlds.ts';

it('gives a world with every brain, walls, water and births the hash that it has as JavaScript', async () => {
  const scenario = {
    ...mixedWorld(600),
    cover: [{ kind: 'water', rect: [11_700, 18_700, 11_760, 19_000] }],
    ecology: { year: '60s' },
    settings: { lifePeriod: 2, rotTime: 10 },
  };
  const hashes = [];
  for (const [wish, workers] of [
    ['never', 1],
    ['always', 2],
    ['checked', 1],
  ]) {
    vi.stubEnv('STEPPE_COMPILE', wish);
    const pool = await WorldPool.create(await blueprintOf(scenario), workers);
    const { measures } = await pool.advance({ ticks: 3000, measure: true });
    hashes.push([await pool.read('hash'), measures.isCompiled]);
    await pool.close();
  }
  vi.unstubAllEnvs();
  expect(hashes).toEqual([
    [hashes[0][0], false],
    [hashes[0][0], true],
    [hashes[0][0], true],
  ]);
});

it('finds every branch of the rules within the compiled subset, even in an empty world', async () => {
  const pool = await WorldPool.create(await blueprintOf({ squares: [1, 1] }), 1);
  const files = await pool.read('compiledFunctions').finally(() => pool.close());
  const fileOf = (name) => Object.keys(files).find((file) => files[file].includes(name));
  expect([fileOf('proposeMove'), fileOf('tick')]).toEqual([
    expect.stringMatching(/^workers.sim.*propose.ts$/),
    undefined,
  ]);
  expect(Object.keys(files).filter((file) => file.endsWith('walls.ts'))).toHaveLength(1);
});

it('rolls a spell of grazing of many days within what compiled code does exactly', async () => {
  vi.stubEnv('STEPPE_COMPILE', 'checked');
  const scenario = { terrain: 'flat', wildlife: 60, settings: { grazeMin: 0.1, grazeMax: 1_000_000 } };
  const pool = await WorldPool.create(await blueprintOf(scenario), 1);
  pool.world.creatures.grazeUntil.fill(0);
  expect((await pool.advance({ ticks: 30 }).finally(() => pool.close())).tick).toBe(30);
});
