import { SHIPPED_AS_DATA } from '../../services/scenario/brains/shipped-as-data.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { squaresFor } from '../../services/tools/timing/benchmark.ts';
import { traitsOfPlan } from '../../workers/sim/index.ts';
import type { Plan } from '../plan.ts';
import { timeVariants } from './variants.ts';

/** The same world, with its predators' brain as shipped and as data. Both must end on one hash. */
export async function measureDataBrains(plan: Plan) {
  const overrides = { wildlife: plan.variantSize, squares: squaresFor(plan.variantSize) };
  const shipped = await blueprintOf({}, overrides);
  const predators = shipped.plan.species.filter((species) => traitsOfPlan(species).eats === 'meat');
  const species = Object.fromEntries(predators.map(({ name }) => [name, { brain: 'written' }]));
  const written = await blueprintOf({ brains: { written: SHIPPED_AS_DATA.predator }, species }, overrides);
  const env = { STEPPE_COMPILE: 'always' };
  const runs = await timeVariants(
    [
      { name: 'the shipped predator', blueprint: shipped, env },
      { name: 'the predator as data', blueprint: written, env },
    ],
    plan,
  );
  return {
    runs: runs.map((run) => ({ ...run, ratio: run.meanTickMs / runs[0].meanTickMs })),
    agrees: runs[0].hash === runs[1].hash,
  };
}
