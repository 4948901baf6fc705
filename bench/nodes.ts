import { once } from 'node:events';
import { startNats, startNetwork } from './nats.ts';
import { STEPPE, start } from './processes.ts';
import { withScratch } from './server.ts';

export interface Nodes {
  /** For the process that runs the world. */
  url: string;
  pids: number[];
}

/** Runs NATS and nodes of one worker each. `delayMs` is added between each process and NATS, each way. */
export function withNodes<Result>(
  count: number,
  delayMs: number,
  use: (nodes: Nodes) => Promise<Result>,
): Promise<Result> {
  return withScratch(async (folder) => {
    const nats = await startNats(['--jetstream', '--store_dir', folder]);
    const network = delayMs > 0 ? await startNetwork(nats.port, delayMs) : null;
    const { url } = network ?? nats;
    const nodes = Array.from({ length: count }, () => start(STEPPE, ['node', '--nats', url, '--workers', 1, '--json']));
    try {
      await Promise.all(nodes.map(({ answer }) => answer));
      return await use({ url, pids: nodes.map(({ child }) => child.pid ?? 0) });
    } finally {
      for (const { child } of nodes) child.kill();
      await Promise.all(nodes.map(({ ended }) => ended));
      network?.close();
      nats.child.kill();
      await once(nats.child, 'close');
    }
  });
}
