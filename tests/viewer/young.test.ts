import { expect, onTestFinished, test } from 'vitest';
import { YOUNG } from '../../proto/tile.ts';
import { isYoung } from '../../workers/sim/rules/life/age.ts';
import { TestServer } from '../support/server.ts';

test('the young are marked in frames', async () => {
  const server = await TestServer.start({ terrain: 'flat', squares: [1, 1], wildlife: 600 }, { workers: 1 });
  onTestFinished(() => server.close());
  const { world } = server.pool;
  const young = [...world.creatures.id.subarray(0, world.totals.rows[0])].filter((_, row) => isYoung(world, row));
  const { id, marks } = (await server.join()).last('frame');
  expect(young.length).toBeGreaterThan(0);
  expect(new Set(id.filter((_, place) => marks[place] & YOUNG))).toEqual(new Set(young));
});
