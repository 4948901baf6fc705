import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { steppe } from '../support/built.ts';
import { hasNats, TestCluster, until } from '../support/cluster.ts';
import { KILLS, sufferMishaps } from '../support/cluster-mishaps.ts';

const SMALL = ['--wildlife', 300, '--squares', '1x1'];

async function startCluster() {
  const cluster = await TestCluster.start();
  onTestFinished(cluster.close);
  return cluster;
}

describe.skipIf(!hasNats())('a cluster', () => {
  /** tests/soaks/cluster.ts is the long form. */
  it('loses and doubles no order when its parts are killed, stopped and cut off', async () => {
    const { faults, accepted } = await sufferMishaps([...KILLS, 'stop node', 'cut relay', 'cut serve'], SMALL, 1);
    expect(faults).toEqual([]);
    expect(accepted).toBeGreaterThan(100);
  });

  it('shares out the strip of a lost node, takes in one that joins, and lets one leave, with one history', async () => {
    const cluster = await startCluster();
    const nodes = await cluster.nodes(4);
    const serve = await cluster.run(
      'serve',
      '--scenario',
      'steppe',
      ...SMALL,
      '--lockstep',
      '--shards',
      4,
      '--port',
      0,
    );
    const stepOn = async (count) => {
      await until(async () => (await serve.api('admin/cluster')).nodes.length === count);
      await serve.api('admin/step', { ticks: 40 });
      return (await serve.api('admin/cluster')).nodes.map(({ shard }) => shard).sort();
    };
    expect(await stepOn(4)).toEqual([0, 1, 2, 3]);
    await nodes[1].stop('SIGKILL');
    expect(await stepOn(3)).toEqual([0, 1, 2]);
    await cluster.nodes(2);
    expect(await stepOn(5)).toEqual([0, 1, 2, 3, null]);
    const left = nodes[0].stop();

    expect([await left, await stepOn(4)]).toEqual([0, [0, 1, 2, 3]]);
    expect(serve.log.match(/was lost/g)).toHaveLength(1);
    const { stdout } = await steppe('run', 'steppe', ...SMALL, '--ticks', 160, '--json');
    expect((await serve.api('world')).hash).toBe(JSON.parse(stdout).hash);
  });

  it('refuses a second serve, and one that wakes to find itself replaced writes nothing', async () => {
    const cluster = await startCluster();
    await cluster.nodes(1);
    const flags = ['--scenario', 'ambush', '--shards', 1, '--port', 0];
    const folder = join(cluster.folder, 'old');
    const old = await cluster.run('serve', folder, ...flags);
    const second = await cluster.spawn(['serve', ...flags]);
    expect([await second.exited, second.log]).toEqual([
      2,
      expect.stringContaining(`already served, by process ${old.pid}`),
    ]);
    await old.api('admin/pause', {});
    const { tick } = await old.api('world');
    await old.api('admin/spawn', { species: 'bison', at: [100, 100] });

    old.child.kill('SIGSTOP');
    const heir = await cluster.run('serve', ...flags);
    const late = old.api('admin/spawn', { species: 'bison', at: [200, 200] }).catch(() => 'no answer');
    old.child.kill('SIGCONT');
    expect([await old.exited, await late]).toEqual([2, 'no answer']);
    expect(old.log).toContain(`taken over by process ${heir.pid}`);
    expect(JSON.parse((await steppe('verify', folder, '--json')).stdout).tick).toBe(tick + 1);
    await until(async () => (await heir.api('world')).tick > 30);
  });

  it('waits when every node is gone, says so, and can still be stopped', async () => {
    const cluster = await startCluster();
    const [node] = await cluster.nodes(1);
    const serve = await cluster.run('serve', '--scenario', 'ambush', '--port', 0);
    await serve.api('admin/pause', {});
    const untilReadiness = (status) => until(async () => (await fetch(`${serve.url}/readyz`)).status === status);
    await node.stop('SIGKILL');
    await untilReadiness(503);
    const [next] = await cluster.nodes(1);
    await untilReadiness(200);
    const { tick } = await serve.api('admin/resume', {});
    await until(async () => (await serve.api('world')).tick > tick);
    await next.stop('SIGKILL');
    expect([await serve.stop(), serve.log]).toEqual([0, expect.stringContaining('The world waits for one')]);
  });

  it('finishes a forecast whose command was suspended for so long that its node dropped the seed', async () => {
    const cluster = await startCluster();
    const [node] = await cluster.nodes(1);
    const files = ['--csv', join(cluster.folder, 'f.csv'), '--chart', join(cluster.folder, 'f.svg')];
    const client = await cluster.spawn(['forecast', 'steppe', ...SMALL, '--ticks', 1500, ...files]);
    await until(() => node.log.includes('Forecasting'));
    client.child.kill('SIGSTOP');
    await sleep(22_000);
    client.child.kill('SIGCONT');
    expect((await client.ready).seeds).toHaveLength(1);
  });

  it('spreads a forecast over its nodes, and gives the seed of a lost one to another', async () => {
    const cluster = await startCluster();
    const flags = ['steppe', ...SMALL, '--ticks', 2000, '--seeds', '1..3'];
    const files = ['--csv', join(cluster.folder, 'f.csv'), '--chart', join(cluster.folder, 'f.svg')];
    const without = await cluster.spawn(['forecast', ...flags, ...files]);
    expect([await without.exited, without.log]).toEqual([2, expect.stringContaining('has no free node')]);
    const [doomed] = await cluster.nodes(2);
    const spread = await cluster.spawn(['forecast', ...flags, ...files]);
    await until(() => doomed.log.includes('Forecasting'));
    await doomed.stop('SIGKILL');
    expect(await spread.ready).toEqual(JSON.parse((await steppe('forecast', ...flags, ...files, '--json')).stdout));
  });
});
