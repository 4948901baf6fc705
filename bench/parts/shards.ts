import { placeHere, withPlacement } from '../../services/cluster/placement.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { blueprintFor, timeInterleaved, warmUp } from '../../services/tools/timing/benchmark.ts';
import { TickStats } from '../../services/tools/timing/tick-stats.ts';
import type { Blueprint } from '../../workers/pool/create.ts';
import type { OpenPool } from '../../workers/pool/pool.ts';
import { onWorkers, WorldPool } from '../../workers/pool/pool.ts';
import { NATS_SERVER } from '../nats.ts';
import { withNodes } from '../nodes.ts';
import type { Plan } from '../plan.ts';
import { mostWorkers } from '../plan.ts';

const SHARDS = 2;

/** Ticks a world in each way by turns, from one saved state. */
async function timeWays(plan: Plan, blueprint: Blueprint, ways: Record<string, OpenPool>) {
  const first = await WorldPool.create(blueprint, mostWorkers(plan));
  await warmUp(first, plan.warmup);
  const { heights, cover } = first.world.terrain;
  const saved = { plan: blueprint.plan, land: { heights, cover }, state: await first.save() };
  await first.close();
  const pools: WorldPool[] = [];
  const checkpointMs: number[] = [];
  const stats = Object.keys(ways).map(() => new TickStats());
  try {
    for (const open of Object.values(ways)) {
      pools.push(await open(saved));
      await warmUp(pools[pools.length - 1], Math.min(plan.warmup, 60));
    }
    await timeInterleaved(pools, stats, plan.ticks);
    for (const pool of pools) {
      await pool.advance({ ticks: 1 });
      const start = performance.now();
      await pool.save();
      checkpointMs.push(performance.now() - start);
    }
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
  const runs = Object.keys(ways).map((name, index) => ({
    name,
    checkpointMs: checkpointMs[index],
    ...stats[index].summary(SHARDS),
  }));
  return runs.map((run) => ({ ...run, againstFirst: runs[0].meanTickMs / run.meanTickMs }));
}

/** The same two threads as one shard, as two shards, and as two nodes if there is a NATS. */
async function compareWays(plan: Plan) {
  const blueprint = await blueprintFor({ creatures: plan.shardedSize });
  const ways = {
    '1 shard of 2 workers': onWorkers(SHARDS),
    '2 shards of 1 worker': placeHere({ shards: SHARDS, workers: 1 }).open,
  };
  if (!NATS_SERVER) return timeWays(plan, blueprint, ways);
  return withNodes(SHARDS, 0, ({ url }) =>
    withPlacement({ nats: url, shards: SHARDS }, console.error, ({ open }) =>
      timeWays(plan, blueprint, { ...ways, '2 nodes of 1 worker': open }),
    ),
  );
}

/** The first world, one with twice its population and the same border, and one with that population and twice the border. */
async function compareBorders(plan: Plan) {
  const [side, perSquare] = plan.borderWorld;
  const runs = [];
  for (const [east, south] of [
    [side, 2 * side],
    [side, 4 * side],
    [2 * side, 2 * side],
  ]) {
    const blueprint = await blueprintOf({}, { squares: [east, south], wildlife: east * south * perSquare });
    const way = { [`${east}x${south} squares`]: placeHere({ shards: SHARDS, workers: 1 }).open };
    runs.push(...(await timeWays({ ...plan, warmup: Math.min(plan.warmup, 60) }, blueprint, way)));
  }
  return runs;
}

export async function measureShards(plan: Plan) {
  const ways = await compareWays(plan);
  return { ways, borders: await compareBorders(plan), agrees: ways.every(({ hash }) => hash === ways[0].hash) };
}
