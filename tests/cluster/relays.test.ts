import { once } from 'node:events';
import { join } from 'node:path';
import { connect as connectToNats } from '@nats-io/transport-node';
import { connect } from 'steppe/client';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { Random } from '../../workers/sim/index.ts';
import { steppe } from '../support/built.ts';
import { hasNats, TestCluster, until } from '../support/cluster.ts';
import { ADMIN } from '../support/crashes.ts';

async function openSocket({ url }, hello) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  const messages = [];
  socket.on('message', (data, isBinary) => messages.push(isBinary ? { type: 'frame' } : JSON.parse(data.toString())));
  const closed = once(socket, 'close').then(([status]) => status);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', ...hello }));
  const next = (test) => until(() => messages.find(test));
  return { socket, messages, closed, next };
}

describe.skipIf(!hasNats())('a world on two nodes, behind two relays', () => {
  let [cluster, serve, relays, token, folder] = [];
  beforeAll(async () => {
    cluster = await TestCluster.start();
    folder = join(cluster.folder, 'world');
    const early = cluster.run('relay', '--port', 0);
    await cluster.nodes(2);
    expect((await fetch(`${(await early).url}/api/world`)).status).toBe(503);
    serve = await cluster.run(
      'serve',
      folder,
      '--scenario',
      'friends',
      '--wildlife',
      300,
      '--squares',
      '1x1',
      '--port',
      0,
    );
    relays = [await early, await cluster.run('relay', '--port', 0)];
    token = await until(async () => (await relays[0].api('admin/bands/red/link', {})).token);
  });
  afterAll(() => cluster.close());

  it('lists its nodes and relays, and has metrics for each', async () => {
    const { nodes, relays: listed } = await relays[1].api('admin/cluster');
    expect(nodes.map(({ shard }) => shard).sort()).toEqual([0, 1]);
    expect(nodes[0]).toMatchObject({ pid: expect.any(Number), host: expect.any(String), tickMs: expect.any(Number) });
    expect(listed.map(({ pid }) => pid).sort()).toEqual(relays.map(({ pid }) => pid).sort());
    const metrics = await (
      await fetch(`${relays[0].url}/metrics`, { headers: { authorization: `Bearer ${ADMIN}` } })
    ).text();
    expect(metrics.match(/^steppe_(node_tick_seconds|relay_connections){/gm)).toHaveLength(4);
  });

  it('answers HTTP as serve does, tokens and refusals included', async () => {
    const as = (bearer) => ({ headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' } });
    for (const [path, request] of [
      ['/', {}],
      ['/api/world', {}],
      ['/api/admin/cluster', as(token)],
      ['/api/creatures/200', as(token)],
      ['/api/terrain?format=binary&samples=512', as(ADMIN)],
      ['/api/admin/spawn', { ...as(ADMIN), method: 'POST', body: '{"species": ' }],
      ['/api/admin/spawn', { ...as(ADMIN), method: 'POST', body: ' '.repeat(300_000) }],
      ['/api/world', { headers: { origin: 'https://elsewhere.example' } }],
      ['/nothing', {}],
    ]) {
      const [direct, relayed] = await Promise.all(
        [serve, relays[0]].map(async ({ url }) => {
          const response = await fetch(url + path, request);
          return [
            path,
            response.status,
            response.headers.get('content-type'),
            Buffer.from(await response.arrayBuffer()).toString('base64'),
          ];
        }),
      );
      expect(relayed).toEqual(direct);
    }
  });

  it('keeps a player under fog, and lets it carry on at another relay with `since`', async () => {
    const first = await openSocket(relays[0], { token, format: 'json' });
    const { creatures } = await first.next(({ type }) => type === 'snapshot');
    expect(creatures.length).toBeLessThan(100);
    const { x, z } = creatures.find(({ band }) => band === 'red');
    const order = JSON.stringify({ type: 'order', id: 'walk', do: 'goto', at: [x + 30, z] });
    first.socket.send(order);
    const accepted = await first.next(({ status }) => status === 'accepted');
    first.socket.terminate();
    const second = await openSocket(relays[1], { token, since: accepted.seq });
    second.socket.send(order);
    await second.next(({ id, status }) => id === 'walk' && status === 'done');
    expect(await second.next(({ type }) => type === 'caught-up')).toMatchObject({ lost: false });
    expect(await second.next(({ status }) => status === 'accepted')).toMatchObject({ tick: accepted.tick });
    second.socket.close();
  });

  it('holds the same limits on a socket', async () => {
    const stranger = await openSocket(relays[0], { token: 'wrong' });
    expect([await stranger.closed, stranger.messages[0].code]).toEqual([1008, 'unauthorized']);
    const flooder = await openSocket(relays[0], { token });
    for (let count = 0; count < 400; count++) flooder.socket.send('{"type":"view","rect":[0,0,9,9]}');
    expect([await flooder.closed, flooder.messages.at(-1).code]).toEqual([1008, 'flooding']);
    const wordy = await openSocket(relays[0], { token });
    wordy.socket.send('x'.repeat(20_000));
    expect(await wordy.closed).toBe(1009);
  });

  it('skips the snapshots of a viewer that stops reading, and goes on when it reads again', async () => {
    const skipped = async () => {
      const text = await (
        await fetch(`${serve.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN}` } })
      ).text();
      return Number(/^steppe_skipped_frames_total (\d+)/m.exec(text)[1]);
    };
    await serve.api('admin/spawn', { species: 'crane', count: 2500, at: [3000, 3000], still: true });
    const slow = await openSocket(relays[0], { token: ADMIN, format: 'json' });
    const before = await skipped();
    slow.socket.pause();
    await until(async () => (await skipped()) > before + 3);
    const { tick } = await serve.api('world');
    slow.socket.resume();
    await slow.next((message) => message.type === 'snapshot' && message.tick > tick);
    slow.socket.close();
  });

  it('comes to no harm from malformed messages, and its history is the replay', async () => {
    const [connection, random] = [await connectToNats({ servers: cluster.url }), new Random(1)];
    const seen = new Map();
    const subscription = connection.subscribe('steppe.>', {
      callback: (_, { subject, data }) => seen.set(subject, data.slice()),
    });
    const bot = await connect(`${relays[1].url}/#token=${token}`);
    await until(() => seen.size >= 8);
    subscription.unsubscribe();
    for (const [subject, real] of seen) {
      const noise = Uint8Array.from({ length: 200 }, () => random.below(256));
      const flipped = real.map((byte, place) => (place === real.length - 1 ? byte ^ 1 : byte));
      for (const bytes of ['', '{}', 'null', noise, real.subarray(0, -1), flipped, ...seen.values()])
        connection.publish(subject, bytes);
    }
    await connection.drain();
    bot.order({ do: 'wait', id: 'after' });
    await new Promise((resolve) => bot.on('receipt', resolve));
    await serve.api('admin/pause', {});
    const { hash } = await serve.api('world?hash=true');
    expect((await serve.api('admin/cluster')).regroups).toBe(0);
    const watcher = await openSocket(relays[0], { token });
    await watcher.next(({ type }) => type === 'welcome');
    expect([await serve.stop(), await watcher.closed]).toEqual([0, 1001]);
    bot.close();
    expect(JSON.parse((await steppe('verify', folder, '--json')).stdout)).toMatchObject({ ok: true, hash });
  });
});
