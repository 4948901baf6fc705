import type { Command } from 'commander';
import { Bus } from '../../cluster/bus.ts';
import type { NatsOptions } from '../../cluster/connect.ts';
import { ClusterNode } from '../../cluster/node.ts';
import { DEFAULT_CLUSTER } from '../../cluster/placement.ts';
import { workersOf } from '../../worker-count.ts';
import { addNatsOptions } from '../cluster-options.ts';
import { addServiceOptions, inform, log, untilStopped } from '../hosting.ts';
import { addWorkersOption } from '../options.ts';
import { printResult } from '../output.ts';

interface NodeOptions extends NatsOptions {
  workers?: number;
  json?: boolean;
}

async function runNode({ cluster = DEFAULT_CLUSTER, ...options }: NodeOptions): Promise<void> {
  const bus = await Bus.connect({ ...options, cluster }, log);
  const workers = workersOf(options);
  let node: ClusterNode | undefined;
  let isHealthy = true;
  const stopped = untilStopped(async (onFault) => {
    node = new ClusterNode(bus, workers, inform, (error) => {
      isHealthy = false;
      onFault(error);
    });
    await node.join();
    const ready = { ready: true, cluster, pid: process.pid, workers };
    if (isHealthy)
      printResult(options.json, ready, () => `Ready for the cluster "${cluster}", with --workers ${workers}.`);
  });
  await stopped.finally(() => node?.leave(isHealthy));
}

export function addNodeCommand(program: Command): void {
  const command = program.command('node').description('lend this machine to a cluster, to run a shard or forecasts');
  addWorkersOption(addNatsOptions(command)).option('--json', 'print one JSON value, once it is ready');
  addServiceOptions(command).action(runNode);
}
