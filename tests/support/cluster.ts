import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NATS_SERVER, startNats, startNetwork } from '../../bench/nats.ts';
import { ADMIN } from './crashes.ts';
import { ENVIRONMENT, MAIN } from './main.ts';

/** For `skipIf`. Says why when the answer is no, so that a skip is never silent. */
export function hasNats() {
  if (!NATS_SERVER) process.stderr.write('Skipping the tests of clusters: nats-server is not installed.\n');
  return NATS_SERVER !== undefined;
}

/** Resolves with the first answer that is not falsy. */
export async function until(ask, patienceMs = 45_000) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await sleep(100)) {
    const answer = await Promise.resolve()
      .then(ask)
      .catch(() => null);
    if (answer) return answer;
  }
  throw new Error(`It did not come true in ${patienceMs} ms: ${ask}`);
}

/** A real NATS on loopback, and the built commands round it, each behind a network of its own. */
export class TestCluster {
  readonly folder = mkdtempSync(join(tmpdir(), 'steppe-cluster-'));
  readonly processes = [];
  nats;
  private flags;

  static async start(flags?) {
    const cluster = new TestCluster();
    cluster.flags = flags ?? ['--jetstream', '--store_dir', join(cluster.folder, 'nats')];
    cluster.nats = await startNats(cluster.flags);
    return cluster;
  }

  get url() {
    return this.nats.url;
  }

  async killNats(downMs = 0, losesFiles = false) {
    this.nats.child.kill('SIGKILL');
    await once(this.nats.child, 'close');
    if (losesFiles) rmSync(join(this.folder, 'nats'), { recursive: true });
    await sleep(downMs);
    this.nats = await startNats(this.flags, this.nats.port);
  }

  /** `ready` is its first line, and `exited` its status. */
  async spawn(words, main = MAIN) {
    const network = await startNetwork(this.nats.port);
    const child = spawn(process.execPath, [main, ...words.map(String), '--nats', network.url, '--json'], {
      env: { ...ENVIRONMENT, STEPPE_ADMIN_TOKEN: ADMIN },
    });
    const exited = once(child, 'close').then(([status]) => {
      network.close();
      return status;
    });
    const failed = exited.then(() => Promise.reject(new Error(`${words[0]} ended: ${started.log}`)));
    const ready = Promise.race([once(child.stdout, 'data').then(([line]) => JSON.parse(line)), failed]);
    ready.catch(() => undefined);
    const stop = (signal = 'SIGTERM') => {
      child.kill(signal);
      return exited;
    };
    const started = { child, pid: child.pid, network, ready, exited, stop, log: '' };
    child.stderr.on('data', (text) => {
      started.log += text;
    });
    this.processes.push(started);
    return started;
  }

  /** Resolves once it is ready. A server or a relay then has `url` and `api`. */
  async run(...words) {
    const started = await this.spawn(words);
    const { url, port } = await started.ready;
    const api = async (path, body?) => {
      const headers = { authorization: `Bearer ${ADMIN}`, ...(body && { 'content-type': 'application/json' }) };
      const request = {
        method: body ? 'POST' : 'GET',
        headers,
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(60_000),
      };
      return (await fetch(`${url}/api/${path}`, request)).json();
    };
    return Object.assign(started, { url, port, api });
  }

  nodes(count) {
    return Promise.all(Array.from({ length: count }, () => this.run('node', '--workers', 1)));
  }

  close = async () => {
    await Promise.all(this.processes.map(({ stop }) => stop('SIGKILL')));
    this.nats.child.kill('SIGKILL');
    await once(this.nats.child, 'close');
    rmSync(this.folder, { recursive: true });
  };
}
