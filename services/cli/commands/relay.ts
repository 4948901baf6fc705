import type { Command } from 'commander';
import { Bus } from '../../cluster/bus.ts';
import type { NatsOptions } from '../../cluster/connect.ts';
import { DEFAULT_CLUSTER } from '../../cluster/placement.ts';
import type { Relay, RelayOptions } from '../../relay/relay.ts';
import { startRelay } from '../../relay/relay.ts';
import { addNatsOptions } from '../cluster-options.ts';
import { addServiceOptions, log, untilStopped } from '../hosting.ts';
import { printResult } from '../output.ts';
import { addListeningOptions } from '../serving-options.ts';

type Options = NatsOptions & RelayOptions & { json?: boolean };

async function runRelay({ cluster = DEFAULT_CLUSTER, ...options }: Options): Promise<void> {
  const bus = await Bus.connect({ ...options, cluster }, log);
  let relay: Relay | undefined;
  const stopped = untilStopped(async (onFault) => {
    relay = await startRelay(bus, options, onFault);
    const { url, port } = relay;
    printResult(options.json, { url, port }, () => `Relaying the cluster "${cluster}" at ${url}`);
  });
  await stopped.finally(async () => {
    await relay?.close();
    await bus.close();
  });
}

export function addRelayCommand(program: Command): void {
  const command = program
    .command('relay')
    .description("serve the viewer, the websocket and HTTP for a cluster's world");
  addListeningOptions(addNatsOptions(command)).option('--json', 'print one JSON value, once it listens');
  addServiceOptions(command).action(runRelay);
}
