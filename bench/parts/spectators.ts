import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LoadReport } from '../../services/tools/load/load.ts';
import { ask, targetOf } from '../../services/tools/load/target.ts';
import { squaresFor } from '../../services/tools/timing/benchmark.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { mostWorkers, type Plan } from '../plan.ts';
import { answerOf, STEPPE, start } from '../processes.ts';

const SEND_RATE = 10;
const BOTS = 16;
const SLOW_VIEWERS = 2;
/** A window's ends can cost a tick or a snapshot. */
const MIN_RATE_SHARE = 0.98;

const keepsRates = ({ tickRate, snapshotsPerSecond, faults }: LoadReport) =>
  tickRate >= MIN_RATE_SHARE * TICKS_PER_SECOND &&
  (snapshotsPerSecond?.least ?? 0) >= MIN_RATE_SHARE * SEND_RATE &&
  Object.keys(faults).length === 0;

/** `steppe load` against `steppe serve`, as a user would run them, with more viewers each time. */
export async function measureSpectators(plan: Plan, storage: string[] = []) {
  const { servedSize, spectators, loadSeconds, warmup } = plan;
  const env = { STEPPE_ADMIN_TOKEN: randomUUID(), STEPPE_TOKEN: '' };
  const world = ['--wildlife', servedSize, '--squares', squaresFor(servedSize).join('x')];
  const serving = ['--workers', mostWorkers(plan), '--send-rate', SEND_RATE, '--host', '127.0.0.1', '--port', 0];
  const server = start<{ url: string }>(STEPPE, ['serve', ...storage, ...world, ...serving, '--json'], env);
  try {
    const { url } = await server.answer;
    const admin = (verb: string, body = {}) =>
      ask(targetOf(url, env.STEPPE_ADMIN_TOKEN), `/api/admin/${verb}`, 'POST', body);
    await admin('pause');
    for (let done = 0; done < warmup; done += TICKS_PER_SECOND) await admin('step', { ticks: TICKS_PER_SECOND });
    await admin('resume');
    const runs = [];
    for (const viewers of spectators) {
      const crowd = ['--viewers', viewers, '--bots', Math.min(BOTS, viewers), '--slow', SLOW_VIEWERS];
      const report = await answerOf<LoadReport>(
        STEPPE,
        ['load', url, ...crowd, '--duration', loadSeconds, '--json'],
        env,
      );
      runs.push({ ...report, holds: keepsRates(report) });
    }
    return runs;
  } finally {
    server.child.kill();
    await server.ended;
  }
}

/** The same, for longer, on a large world that is stored and checkpointed. */
export async function measureServed(plan: Plan) {
  const folder = await mkdtemp(join(tmpdir(), 'steppe-bench-'));
  try {
    return await measureSpectators({ ...plan, ...plan.storedAndServed }, [join(folder, 'world'), '--create']);
  } finally {
    await rm(folder, { recursive: true });
  }
}
