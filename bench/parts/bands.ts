import { blueprintOf } from '../../services/scenario/load.ts';
import { squaresFor, timeInterleaved, warmUp } from '../../services/tools/timing/benchmark.ts';
import { TickStats } from '../../services/tools/timing/tick-stats.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { FOOT, type Input, isFirmGround, Random, SHIPPED_ENCOUNTERS } from '../../workers/sim/index.ts';
import { mostWorkers, type Plan } from '../plan.ts';

/** How far a band without signs is sent, which is about how far one with them goes. */
const WALK_FEET = 1500;

interface Variant {
  name: string;
  scenario: object;
  /** What sets a band going from a point. */
  start?(band: number, at: [number, number]): Input[];
}

const VARIANTS: Variant[] = [
  { name: 'no bands', scenario: {} },
  {
    name: 'bands that only run',
    scenario: { settings: { tracksRange: 0, smokeRange: 0, birdsRange: 0, signPeriod: 60 } },
    start: (band, [x, z]) => [{ type: 'order', band, do: 'goto', at: [Math.abs(x - WALK_FEET), z] }],
  },
  {
    name: 'bands at play',
    scenario: { encounters: true, hoards: true, bands: { upkeep: true, growth: true } },
    // A run is too short for encounters to come by chance. Over hours, about half of all bands have one on its way.
    start: (band) => [
      { type: 'order', band, do: 'act', activity: 'track' },
      ...(band % 2 === 0
        ? [{ type: 'encounter' as const, band, encounter: SHIPPED_ENCOUNTERS[band % SHIPPED_ENCOUNTERS.length].name }]
        : []),
    ],
  },
];

/** At the same random points in every variant. It takes two ticks. */
async function addBands(pool: WorldPool, { start }: Variant, count: number): Promise<void> {
  const random = new Random(1);
  const { width, depth } = pool.world.terrain;
  const points: [number, number][] = [];
  while (start && points.length < count) {
    const [x, z] = [random.below(width), random.below(depth)];
    if (isFirmGround(pool.world.terrain, x, z, pool.world.settings.maxGrade)) points.push([x / FOOT, z / FOOT]);
  }
  await pool.advance({ ticks: 1, inputs: points.map((at, band) => ({ type: 'band', name: `band-${band}`, at })) });
  const inputs = points.flatMap((at, band): Input[] => [{ type: 'join', band }, ...(start?.(band, at) ?? [])]);
  await pool.advance({ ticks: 1, inputs });
}

/** What bands of four add to the tick, and how much of that is their signs, encounters, hoards and upkeep. */
export async function measureBands(plan: Plan) {
  const overrides = { wildlife: plan.variantSize, squares: squaresFor(plan.variantSize) };
  const workers = mostWorkers(plan);
  const stats = VARIANTS.map(() => new TickStats());
  const pools: WorldPool[] = [];
  try {
    for (const variant of VARIANTS) {
      const pool = await WorldPool.create(await blueprintOf(variant.scenario, overrides), workers);
      pools.push(pool);
      await addBands(pool, variant, plan.bands);
      await warmUp(pool, plan.warmup);
    }
    await timeInterleaved(pools, stats, plan.ticks);
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
  const runs = VARIANTS.map(({ name }, index) => ({ name, ...stats[index].summary(workers) }));
  const [none, running] = runs.map(({ meanTickMs }) => meanTickMs);
  return runs.map((run) => ({ ...run, againstNone: run.meanTickMs / none, againstRunning: run.meanTickMs / running }));
}
