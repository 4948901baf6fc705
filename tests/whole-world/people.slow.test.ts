import { expect, it } from 'vitest';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { ROLE_NAMES } from '../../workers/sim/index.ts';
import { livingRows } from '../support/invariants.ts';

function sharesOf(world) {
  const roles = livingRows(world).map((row) => ROLE_NAMES[world.creatures.role[row]]);
  return Object.fromEntries(roles.map((role) => [role, roles.filter((other) => other === role).length / roles.length]));
}

it('keeps each role of people within half to twice its share, for 16 short years', async () => {
  const blueprint = await loadBlueprint(new URL('../rules/scenes/people-alone.yaml', import.meta.url).pathname);
  const year = 300 * 15;
  Object.assign(blueprint.plan, { ecology: { ...blueprint.plan.ecology, year } });
  const pool = await WorldPool.create(blueprint, 1);
  const start = sharesOf(pool.world);
  const ratios = [];
  for (let years = 0; years < 16; years += 2) {
    await pool.advance({ ticks: 2 * year });
    ratios.push(...Object.keys(start).map((role) => (sharesOf(pool.world)[role] ?? 0) / start[role]));
  }
  await pool.close();
  expect(Object.keys(start).sort()).toEqual(['guard', 'hostile', 'neutral', 'thief']);
  expect(Math.min(...ratios)).toBeGreaterThanOrEqual(0.5);
  expect(Math.max(...ratios)).toBeLessThanOrEqual(2);
});
