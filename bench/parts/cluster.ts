import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { Camera } from '../../services/tools/load/camera.ts';
import type { LoadReport } from '../../services/tools/load/load.ts';
import { ask, targetOf } from '../../services/tools/load/target.ts';
import { NATS_SERVER } from '../nats.ts';
import type { Nodes } from '../nodes.ts';
import { withNodes } from '../nodes.ts';
import type { Plan } from '../plan.ts';
import { answerOf, STEPPE, start } from '../processes.ts';
import type { Served } from '../server.ts';
import { wildlifeOf, withServer } from '../server.ts';

const NODES = 2;
const RELAYS = 2;
/** On each of the two legs through NATS, so hosts are at least 5 ms apart each way. */
const LEG_MS = 3;
const VIEW_FEET = 6000;
const JOINING_AT_ONCE = 100;
/** Linux counts a process's time in hundredths of a second. */
const CLOCK_TICKS = 100;

function cpuSecondsOf(pids: number[]): number {
  const fieldsOf = (pid: number) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return pids.map(fieldsOf).reduce((sum, fields) => sum + Number(fields[11]) + Number(fields[12]), 0) / CLOCK_TICKS;
}

function withCluster<Result>(plan: Plan, delayMs: number, use: (served: Served, nodes: Nodes) => Promise<Result>) {
  return withNodes(NODES, delayMs, (nodes) =>
    withServer(plan, [...wildlifeOf(plan), '--nats', nodes.url, '--shards', NODES], (served) => use(served, nodes)),
  );
}

function measureDelayed(plan: Plan): Promise<LoadReport> {
  const crowd = ['--viewers', plan.relayViewers[0], '--bots', 8, '--duration', plan.loadSeconds, '--json'];
  return withCluster(plan, LEG_MS, ({ url, env }) => answerOf<LoadReport>(STEPPE, ['load', url, ...crowd], env));
}

/** However many viewers there are, they look at the places of the first few. */
async function watch(plan: Plan, count: number, relays: string[], { admin }: Served, pids: number[]) {
  const factsNow = () => ask<{ tick: number; size: number[] }>(admin, '/api/world');
  const { size } = await factsNow();
  const { token } = await ask<{ token: string }>(admin, '/api/admin/tokens', 'POST', { role: 'spectator' });
  const sockets: WebSocket[] = [];
  let frames = 0;
  const join = async () => {
    const { rect } = new Camera(sockets.length % plan.relayViewers[0], VIEW_FEET, size);
    const socket = new WebSocket(targetOf(relays[sockets.length % relays.length]).socketAddress);
    sockets.push(socket);
    socket.on('message', (_, isBinary) => {
      if (isBinary) frames++;
    });
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', token, view: { rect } }));
    await once(socket, 'message');
  };

  try {
    while (sockets.length < count)
      await Promise.all(Array.from({ length: Math.min(JOINING_AT_ONCE, count - sockets.length) }, join));
    await sleep(2000);
    const before = { ...(await factsNow()), frames, cpu: cpuSecondsOf(pids), serve: cpuSecondsOf(pids.slice(0, 1)) };
    await sleep(1000 * plan.loadSeconds);
    const ticks = (await factsNow()).tick - before.tick;
    return {
      viewers: count,
      tickRate: ticks / plan.loadSeconds,
      snapshotsPerSecond: (frames - before.frames) / count / plan.loadSeconds,
      cpuMsATick: (1000 * (cpuSecondsOf(pids) - before.cpu)) / ticks,
      serveMsATick: (1000 * (cpuSecondsOf(pids.slice(0, 1)) - before.serve)) / ticks,
    };
  } finally {
    for (const socket of sockets) socket.terminate();
  }
}

function measureRelays(plan: Plan) {
  return withCluster(plan, 0, async (served, { url, pids }) => {
    const relays = Array.from({ length: RELAYS }, () =>
      start<{ url: string }>(STEPPE, ['relay', '--nats', url, '--port', 0, '--json']),
    );
    try {
      const urls = await Promise.all(relays.map(async ({ answer }) => (await answer).url));
      const runs = [];
      for (const count of plan.relayViewers) runs.push(await watch(plan, count, urls, served, [served.pid, ...pids]));
      return runs;
    } finally {
      for (const { child } of relays) child.kill();
      await Promise.all(relays.map(({ ended }) => ended));
    }
  });
}

/** Null without nats-server, or off Linux. */
export async function measureCluster(plan: Plan) {
  if (!NATS_SERVER || process.platform !== 'linux') return null;
  return { delayed: await measureDelayed(plan), relays: await measureRelays(plan) };
}
