import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Bus } from '../../services/cluster/bus.ts';
import { receiveAt, Sender } from '../../services/cluster/channel.ts';
import { scratch, steppe } from '../support/built.ts';
import { hasNats, TestCluster, until } from '../support/cluster.ts';

const RUN = ['run', 'steppe', '--wildlife', 300, '--squares', '1x1', '--ticks', 100, '--json'];

async function startCluster(flags?) {
  const cluster = await TestCluster.start(flags);
  onTestFinished(cluster.close);
  return cluster;
}

const refusal = (pattern) => ({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });

describe.skipIf(!hasNats())('setting up a cluster', () => {
  it('gives a run the hash that it has in one process, on 2 nodes and on 4', async () => {
    const cluster = await startCluster();
    const [alone] = await Promise.all([steppe(...RUN), cluster.nodes(4)]);
    for (const shards of [2, 4]) expect(await steppe(...RUN, '--nats', cluster.url, '--shards', shards)).toEqual(alone);
    expect(
      cluster.processes
        .map(({ log }) => log)
        .join()
        .match(/Running shard/g),
    ).toHaveLength(6);
  });

  it('names a missing NATS, a bad address and a NATS without JetStream', async () => {
    const cluster = await startCluster([]);
    expect(await steppe(...RUN, '--nats', cluster.url)).toEqual(refusal(/without JetStream.*-js/));
    const closed = await cluster.run('node');
    await closed.stop();
    for (const command of ['node', 'relay', 'serve'])
      expect(await steppe(command, '--nats', closed.network.url)).toEqual(
        refusal(/^There is no NATS at 127.0.0.1:\d+ /),
      );
    expect(await steppe('node', '--nats', 'http://me:secret@127.0.0.1')).toEqual(
      refusal(/^(?!.*secret)--nats takes an address/),
    );
    expect(await steppe(...RUN, '--cluster', 'a')).toEqual(refusal(/only with --nats/));
  });

  it('names too few nodes, and a node of another version, which stops', async () => {
    const cluster = await startCluster();
    const other = join(cluster.folder, 'other');
    for (const path of ['package.json', 'dist/bundle']) cpSync(path, join(other, path), { recursive: true });
    symlinkSync(resolve('node_modules'), join(other, 'node_modules'));
    appendFileSync(join(other, 'dist/bundle/worker.js'), '\n');
    const misfit = await cluster.spawn(['node'], join(other, 'dist/bundle/steppe.js'));
    await Promise.all([misfit.ready, cluster.nodes(1)]);
    expect(await steppe(...RUN, '--nats', cluster.url, '--shards', 2)).toEqual(
      refusal(new RegExp(`Too few nodes: .* has 1. The node ${misfit.pid} .* runs version .*--shards 1`)),
    );
    expect([await misfit.exited, misfit.log]).toEqual([2, expect.stringContaining('Install the same')]);
  });

  it('uses credentials and TLS, and never prints a password', async () => {
    const file = scratch();
    const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
    const [cert, key] = [file('cert.pem'), file('key.pem')];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
      { stdio: 'ignore' },
    );
    const tls = ['--tlsverify', '--tlscert', cert, '--tlskey', key, '--tlscacert', cert];
    const cluster = await startCluster([
      ...tls,
      '--user',
      'me',
      '--pass',
      'p@ss/word',
      '--jetstream',
      '--store_dir',
      file('nats'),
    ]);
    const run = (password, ...flags) =>
      steppe('run', 'ambush', '--ticks', 1, '--nats', `tls://me:${password}@127.0.0.1:${cluster.nats.port}`, ...flags);
    const trusted = ['--nats-ca', cert, '--nats-cert', cert, '--nats-key', key];
    expect((await run('p%40ss%2Fword', ...trusted)).status).toBe(0);
    expect(await run('wrong-one', ...trusted)).toEqual(refusal(/^(?!.*wrong-one)NATS at .* refused the credentials/));
    expect(await run('p%40ss%2Fword')).toEqual(refusal(/^TLS with NATS at .* failed/));
    expect(await run('x', '--nats-creds', file('none'))).toEqual(refusal(/^--nats-creds .* cannot be read/));
    expect(await run('x', '--nats-creds', cert, ...trusted)).toEqual(refusal(/credentials/));
  });

  it('delivers messages of any size once and in order, through a restart of NATS', async () => {
    const cluster = await startCluster();
    const bus = await Bus.connect({ nats: cluster.url, cluster: 'test' }, () => {});
    onTestFinished(() => bus.close());
    const sent = [0, 1, 3_000_000, 7, bus.maxBytes, 900_000].map((length, place) => Buffer.alloc(length, place));
    const sender = new Sender(bus, 'here');
    for (const message of sent) sender.send(message);
    const received = [];
    receiveAt(bus, 'here', (message) => received.push(message));
    await until(() => received.length > 0);
    const restarted = cluster.killNats(300);
    await Promise.all([restarted, ...sent.map((message) => sender.send(message))]);
    expect(received.map((message, place) => message.equals(sent[place % sent.length]))).toEqual(Array(12).fill(true));
  });
});
