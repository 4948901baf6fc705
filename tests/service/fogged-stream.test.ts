import { expect, onTestFinished, test } from 'vitest';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { idsSeenBy } from '../../workers/stream/fog.ts';
import { TestServer, type Visitor } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  creatures: [
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [4080, 1000] },
    { species: 'hippidion', count: 40, at: [4350, 1000], spread: 120 },
    { species: 'bison', role: 'captured', owner: 'ana', at: [4060, 1000] },
  ],
  orders: [{ band: 'red', do: 'goto', at: [4400, 1000] }],
};

test('whenever a player joins, it decodes what its band sees, in both formats', async () => {
  const server = await TestServer.start(SCENARIO, { workers: 1, sendRate: 5 });
  onTestFinished(() => server.close());
  const { world } = server.pool;
  const counts = new Set<number>();
  const expectTruth = ({ client }: Visitor) => {
    const seen = [...idsSeenBy(world, 0)].sort((a, b) => a - b);
    expect(client.creatures.map(({ id }) => id)).toEqual(seen);
    for (const { id, x, z } of client.creatures) {
      const row = world.creatures.id.indexOf(id);
      expect(Math.hypot(x - world.creatures.x[row] / FOOT, z - world.creatures.z[row] / FOOT)).toBeLessThan(0.09);
    }
    counts.add(seen.length);
  };
  for (let round = 0; round < 9; round++) {
    for (const format of ['binary', 'json'] as const) expectTruth(await server.join({ band: 'red', format }));
    await server.tick(19);
    if (world.tick % 3 === 0) for (const visitor of server.visitors) expectTruth(visitor);
  }
  expect(counts.size).toBeGreaterThan(1);
});
