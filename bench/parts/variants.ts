import { blueprintOf } from '../../services/scenario/load.ts';
import { blueprintFor, squaresFor, timeWorlds } from '../../services/tools/timing/benchmark.ts';
import { TickStats } from '../../services/tools/timing/tick-stats.ts';
import type { Blueprint } from '../../workers/pool/create.ts';
import { mostWorkers, type Plan } from '../plan.ts';

/** Each worker reads these as it starts. */
const MODES = {
  'as shipped': { STEPPE_COMPILE: 'always', STEPPE_SHORTCUTS: 'on' },
  'without shortcuts': { STEPPE_COMPILE: 'always', STEPPE_SHORTCUTS: 'off' },
  'not compiled': { STEPPE_COMPILE: 'never', STEPPE_SHORTCUTS: 'on' },
};
const DENSITY_FACTOR = 10;

interface Variant {
  name: string;
  blueprint: Blueprint;
  env?: Record<string, string>;
}

export async function timeVariants(variants: Variant[], plan: Plan, warmup = plan.warmup) {
  const [workers, before] = [mostWorkers(plan), { ...process.env }];
  const stats = variants.map(() => new TickStats());
  let made = 0;
  const nextBlueprint = () => {
    const variant = variants[made++];
    Object.assign(process.env, variant.env);
    return variant.blueprint;
  };
  try {
    await timeWorlds(nextBlueprint, { workers: variants.map(() => workers), warmup, ticks: plan.ticks }, stats);
  } finally {
    for (const name of Object.keys(MODES['as shipped'])) delete process.env[name];
    Object.assign(process.env, before);
  }
  return variants.map(({ name }, index) => ({ name, ...stats[index].summary(workers) }));
}

/** What shortcuts and compiling each gain. */
export async function measureGains(plan: Plan) {
  const blueprint = await blueprintFor({ creatures: plan.variantSize });
  const runs = await timeVariants(
    Object.entries(MODES).map(([name, env]) => ({ name, blueprint, env })),
    plan,
  );
  return { runs, agrees: runs.every(({ hash }) => hash === runs[0].hash) };
}

/** The same number of creatures on the usual land, and on a tenth of it. */
export async function measureDensity(plan: Plan) {
  const wildlife = plan.denseSize;
  const on = (share: number) => blueprintOf({}, { wildlife, squares: squaresFor(wildlife / share) });
  return timeVariants(
    [
      { name: 'default density', blueprint: await on(1) },
      { name: `${DENSITY_FACTOR} times that`, blueprint: await on(DENSITY_FACTOR) },
    ],
    plan,
  );
}

/** By then herds have met, split and bred, and hunters are no longer hungry all at once. */
export async function measureAged(plan: Plan) {
  const blueprint = await blueprintFor({ creatures: plan.variantSize });
  return timeVariants([{ name: `after ${plan.agedTicks} ticks`, blueprint }], plan, plan.agedTicks);
}
