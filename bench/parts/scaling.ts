import { estimateBytes, sizeOfPlan } from '../../services/memory-estimate.ts';
import type { Layout } from '../../services/scenario/creatures/wildlife.ts';
import {
  blueprintFor,
  scheduleResort,
  squaresFor,
  timeInterleaved,
  warmUp,
} from '../../services/tools/timing/benchmark.ts';
import { TickStats } from '../../services/tools/timing/tick-stats.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import type { SavedWorld } from '../../workers/pool/saved.ts';
import { mostWorkers, type Plan } from '../plan.ts';
import { timeJobs } from './job-timing.ts';
import { project, waitingShare } from './projection.ts';

/** A new thread runs about this many creature-ticks before its code is compiled for speed. */
const COMPILING_WORK = 5_000_000;
const MIN_COMPILING_TICKS = 10;
const JOB_TIMING_TICKS = 15;

export interface Scene {
  creatures: number;
  layout: Layout;
}

/** The warm-up that all worker counts share. It is the process's first work, so its time and memory are its own. */
async function warmOnce(scene: Scene, plan: Plan, ticks: number) {
  const blueprint = await blueprintFor(scene);
  const pool = await WorldPool.create(blueprint, mostWorkers(plan));
  try {
    scheduleResort(pool, 1 + plan.warmup + Math.ceil(plan.ticks / 2));
    await pool.advance({ ticks: 1 });
    const firstTickSeconds = process.uptime();
    await warmUp(pool, ticks);
    const footprint = {
      firstTickSeconds,
      processBytes: process.resourceUsage().maxRSS * 1024,
      estimatedBytes: estimateBytes(sizeOfPlan(blueprint.plan), [pool.workers]),
    };
    const { heights, cover } = pool.world.terrain;
    const land = { heights, cover };
    return { footprint, saved: { plan: blueprint.plan, land, state: await pool.save() } };
  } finally {
    await pool.close();
  }
}

async function timeEachCount(saved: SavedWorld, plan: Plan, untimed: number) {
  const pools: WorldPool[] = [];
  const stats = plan.workers.map(() => new TickStats());
  try {
    for (const workers of plan.workers) pools.push(await WorldPool.restore(saved, workers));
    for (const pool of pools) await warmUp(pool, untimed);
    await timeInterleaved(pools, stats, plan.ticks);
    return stats.map((one, index) => one.summary(plan.workers[index]));
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}

/** One size on every worker count. To be run in a process of its own. */
export async function measureScaling(scene: Scene, plan: Plan) {
  const workers = mostWorkers(plan);
  const untimed = Math.min(plan.warmup, Math.max(MIN_COMPILING_TICKS, Math.ceil(COMPILING_WORK / scene.creatures)));
  const { footprint, saved } = await warmOnce(scene, plan, plan.warmup - untimed);
  const runs = await timeEachCount(saved, plan, untimed);
  const ticks = await timeJobs(saved, workers, untimed, Math.min(plan.ticks, JOB_TIMING_TICKS));
  const [fewest, most] = [runs[0], runs[runs.length - 1]];
  const serialMs = most.meanTickMs * most.serialShare;
  return {
    ...scene,
    squares: squaresFor(scene.creatures),
    ...footprint,
    runs,
    barrierWaitMs: waitingShare(ticks.flat(), workers) * (most.meanTickMs - serialMs),
    projection: project(ticks, serialMs, fewest.workers * fewest.meanTickMs * (1 - fewest.serialShare)),
    agrees: runs.every(({ hash }) => hash === fewest.hash),
  };
}

export type Scaling = Awaited<ReturnType<typeof measureScaling>>;
