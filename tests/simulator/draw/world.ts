import { blueprintOf } from '../../../services/scenario/load.ts';
import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { SORT_PERIOD } from '../../../workers/sim/rules/population/sort-rows.ts';
import { Arena } from './arena.ts';
import { Chance } from './chance.ts';
import { drawScenario } from './scenario.ts';

/** Creatures are put in water on purpose, and the loader warns of each. */
async function loadQuietly(scenario, overrides) {
  const { error } = console;
  console.error = () => undefined;
  return blueprintOf(scenario, overrides).finally(() => {
    console.error = error;
  });
}

export async function drawWorld(seed) {
  const chance = new Chance(seed, 'world');
  const arena = new Arena(chance);
  const scenario = drawScenario(chance, arena);
  // Squares smaller than the arena give every worker jobs.
  const blueprint = await loadQuietly(scenario, { squareSize: chance.between(100, 400) * FOOT });
  const listed = scenario.creatures.reduce((sum, { count }) => sum + count, scenario.wildlife);
  // With the usual thousands of rows to spare, none would be used twice.
  blueprint.plan.capacity = (blueprint.plan.ecology?.capacity ?? listed) + chance.pick([0, 10, 40]);
  const firstTick = chance.oneIn(3) ? SORT_PERIOD - chance.between(20, 150) : 0;
  return { arena, scenario, blueprint, firstTick };
}
