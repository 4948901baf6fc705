import { SHARED_WORK } from '../../workers/sim/index.ts';
import type { Results } from '../suite.ts';
import { percent, whole } from './figures.ts';
import type { Columns } from './sections.ts';
import { CROWD_COLUMNS, ms, section } from './sections.ts';

type Run = NonNullable<Results['shards']>['ways'][number];

const kilobytes = (bytes = 0) => whole(bytes / 1000);

const TRAFFIC_COLUMNS: Columns<Run> = {
  '': ({ name }) => name,
  living: ({ population }) => whole(population),
  'mean ms': ({ meanTickMs }) => ms(meanTickMs),
  median: ({ medianTickMs }) => ms(medianTickMs),
  'largest shard': ({ shards }) => percent(shards?.largestShare ?? 1),
  ghosts: ({ shards }) => whole(shards?.ghosts ?? 0),
  'kB a tick: ghosts': ({ shards }) => kilobytes(shards?.ghostBytes),
  census: ({ shards }) => kilobytes(shards?.censusBytes),
  herds: ({ shards }) => kilobytes(shards?.herdBytes),
  requests: ({ shards }) => kilobytes(shards?.requestBytes),
  'waiting ms': ({ shards }) => ms(shards?.waitingMs),
  'checkpoint ms': ({ checkpointMs }) => whole(checkpointMs),
};

/**
 * The same world on more nodes. The phases divide among them. A node's ghosts do not, and one between two others has two
 * borders. The coordinator's part stays, and it sends the world-wide tables to every node.
 */
function projectNodes({ meanTickMs, phases, shards }: Run) {
  if (!shards) return [];
  const local = SHARED_WORK.filter(({ name }) => name !== 'publishHerds');
  const phasesMs = local.reduce((sum, { name }) => sum + (phases[name] ?? 0), 0);
  const borderMs = phases.exchange - shards.waitingMs;
  return [16, 64].map((nodes) => ({
    nodes,
    tickMs: meanTickMs - phasesMs + (phasesMs * shards.count) / nodes + borderMs,
    ghostBytes: shards.ghostBytes * (nodes - 1),
    coordinatorBytes: ((shards.herdBytes + shards.censusBytes) * nodes) / shards.count + shards.requestBytes,
  }));
}

export function shardSections({ shards, cluster }: Results): string[] {
  const last = shards?.ways.at(-1);
  return [
    ...section('Shards', shards?.ways, { ...TRAFFIC_COLUMNS, 'against one': (run) => percent(run.againstFirst) }),
    ...section('Ghosts, by border and population', shards?.borders, TRAFFIC_COLUMNS),
    ...section('More nodes: a projection, not a measurement', last && projectNodes(last), {
      nodes: ({ nodes }) => nodes,
      'tick ms': ({ tickMs }) => ms(tickMs),
      'kB a tick: ghosts': ({ ghostBytes }) => kilobytes(ghostBytes),
      'to and from serve': ({ coordinatorBytes }) => kilobytes(coordinatorBytes),
    }),
    ...section('Two nodes, 6 ms apart', cluster ? [cluster.delayed] : [], CROWD_COLUMNS),
    ...section('Viewers behind relays', cluster?.relays, {
      viewers: ({ viewers }) => whole(viewers),
      'ticks a second': ({ tickRate }) => tickRate.toFixed(1),
      'snapshots a second': ({ snapshotsPerSecond }) => snapshotsPerSecond.toFixed(1),
      'CPU ms a tick, serve and nodes': ({ cpuMsATick }) => ms(cpuMsATick),
      'serve alone': ({ serveMsATick }) => ms(serveMsATick),
    }),
  ];
}
