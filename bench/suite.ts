import type { Layout } from '../services/scenario/creatures/wildlife.ts';
import type { describeHardware } from '../services/tools/timing/benchmark.ts';
import { measureAvatars } from './parts/avatars.ts';
import { measureBands } from './parts/bands.ts';
import { measureDataBrains } from './parts/brains.ts';
import { measureCluster } from './parts/cluster.ts';
import { measureGreedyPlayer } from './parts/greedy.ts';
import type { Scaling } from './parts/scaling.ts';
import { measureShards } from './parts/shards.ts';
import { measureSight } from './parts/sight.ts';
import { measureServed, measureSpectators } from './parts/spectators.ts';
import { measureStorage } from './parts/storage.ts';
import { measureTraining } from './parts/training.ts';
import { measureAged, measureDensity, measureGains } from './parts/variants.ts';
import { measureWeakScaling } from './parts/weak.ts';
import { measureWire } from './parts/wire.ts';
import { measureYuka } from './parts/yuka.ts';
import type { Part, Plan } from './plan.ts';
import { answerOf } from './processes.ts';

const SCALING_PROCESS = new URL('./parts/scaling-process.js', import.meta.url);

async function measureSizes(layout: Layout, sizes: number[], plan: Plan): Promise<Scaling[]> {
  const results: Scaling[] = [];
  for (const creatures of sizes) {
    console.error(`  ${creatures.toLocaleString('en-US')} creatures`);
    results.push(await answerOf(SCALING_PROCESS, [JSON.stringify({ scene: { creatures, layout }, plan })]));
  }
  return results;
}

export const SUITE = {
  even: (plan: Plan) => measureSizes('even', plan.evenSizes, plan),
  hotspot: (plan: Plan) => measureSizes('hotspot', plan.hotspotSizes, plan),
  weak: measureWeakScaling,
  gains: measureGains,
  brains: measureDataBrains,
  bands: measureBands,
  density: measureDensity,
  aged: measureAged,
  yuka: measureYuka,
  wire: measureWire,
  sight: measureSight,
  spectators: measureSpectators,
  served: measureServed,
  greedy: measureGreedyPlayer,
  avatars: measureAvatars,
  storage: measureStorage,
  training: measureTraining,
  shards: measureShards,
  cluster: measureCluster,
} satisfies Record<Part, (plan: Plan) => Promise<unknown>>;

export type Results = { [Name in Part]?: Awaited<ReturnType<(typeof SUITE)[Name]>> } & {
  hardware: ReturnType<typeof describeHardware>;
  plan: Plan;
};

/** The parts whose hashes, or whose two ways to one answer, differ. */
export function disagreements({
  even = [],
  hotspot = [],
  gains,
  brains,
  wire,
  sight,
  storage,
  shards,
}: Results): string[] {
  return Object.entries({ even, hotspot, gains, brains, wire, sight, storage, shards })
    .filter(([, results]) => [results ?? []].flat().some(({ agrees }) => !agrees))
    .map(([part]) => part);
}
