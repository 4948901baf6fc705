import { Counter, Gauge, type Registry } from 'prom-client';
import type { ClusterReport, NodeReport } from '../../../proto/answers.ts';
import type { WorldPool } from '../../../workers/pool/pool.ts';
import { axisOf } from '../../../workers/shards/partition.ts';
import { ShardedPool } from '../../../workers/shards/sharded-pool.ts';
import { FOOT } from '../../../workers/sim/index.ts';
import type { Cluster } from '../../cluster/cluster.ts';

/** It waits for nothing, so it can be asked while the world is stalled. */
export function reportCluster(pool: WorldPool, cluster?: Cluster): ClusterReport {
  const { status, group, regroups = 0 } = pool instanceof ShardedPool ? pool : {};
  const running = group?.processes ?? [];
  const isSame = (one: (typeof running)[number], other: typeof one) => one.pid === other.pid && one.host === other.host;
  const nodes = (cluster?.members.of('node') ?? running).map((node, place): NodeReport => {
    const shard = cluster ? running.findIndex((one) => isSame(one, node)) : place;
    const { workMs = 0, ghosts = 0 } = status?.loads[shard] ?? {};
    return { pid: node.pid, host: node.host, shard: shard < 0 ? null : shard, tickMs: workMs, ghosts };
  });
  return {
    nodes,
    relays: (cluster?.members.of('relay') ?? []).map(({ pid, host, connections }) => ({ pid, host, connections })),
    axis: axisOf(pool.world),
    borders: status?.borders.map((border) => border / FOOT) ?? [],
    regroups,
  };
}

export function addClusterMetrics(registry: Registry, report: () => ClusterReport): void {
  const registers = [registry];
  const byProcess = (
    name: string,
    help: string,
    read: () => [{ pid: number; host: string; shard?: number | null }, number][],
  ) =>
    new Gauge({
      name: `steppe_${name}`,
      help,
      labelNames: ['host', 'pid', 'shard'],
      registers,
      collect() {
        this.reset();
        for (const [{ host, pid, shard }, value] of read())
          this.set({ host, pid, ...(shard !== undefined && { shard: shard ?? 'spare' }) }, value);
      },
    });
  byProcess('node_tick_seconds', "What each node's last tick took.", () =>
    report().nodes.map((node) => [node, node.tickMs / 1000]),
  );
  byProcess('node_ghosts', "Each node's copies of its neighbours' creatures.", () =>
    report().nodes.map((node) => [node, node.ghosts]),
  );
  byProcess('relay_connections', "Each relay's open websockets.", () =>
    report().relays.map((relay) => [relay, relay.connections]),
  );
  new Counter({
    name: 'steppe_regroups_total',
    help: 'Times that the shards were reassigned, because a node joined, left or was lost.',
    registers,
    collect() {
      this.reset();
      this.inc(report().regroups);
    },
  });
}
