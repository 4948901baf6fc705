// Serves a stored world to viewers, bots and pests, and judges how it bore them. Exits 1 if any verdict is false.
// After a build: npx tsx tests/soaks/server.ts [--minutes 60] [--creatures 5000] [--budget-mb 3]

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { bandsFor } from '../../services/tools/load/bot.ts';
import { type LoadReport, runLoad } from '../../services/tools/load/load.ts';
import { targetOf } from '../../services/tools/load/target.ts';
import { squaresFor } from '../../services/tools/timing/benchmark.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { MAIN } from '../support/main.ts';
import { keepBusy } from './busy-player.ts';
import { judgeSoak, MB, type Sample } from './server-verdicts.ts';

const SAMPLE_MS = 2000;
/** Everyone leaves and joins again this often, so that what a connection leaves behind would show. */
const ROUND_SECONDS = 60;
/** 200 clients. The slow ones stop for less than a heartbeat, so that they are there to resume. */
const CROWD = { viewers: 174, slow: 20, bots: 2, flooders: 2, garbage: 2, inView: 400, stall: 15 };

const figure = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
const { values } = parseArgs({ options: { minutes: figure(60), creatures: figure(5000), 'budget-mb': figure(3) } });
const [minutes, creatures, budgetMb] = [values.minutes, values.creatures, values['budget-mb']].map(Number);
if (![minutes, creatures, budgetMb].every((value) => value > 0 && Number.isFinite(value))) {
  console.error('--minutes, --creatures and --budget-mb each take a number above 0.');
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'steppe-soak-'));
const server = await serveBuilt(
  ...[folder, '--create', '--wildlife', creatures, '--squares', squaresFor(creatures).join('x'), '--workers', 1],
  ...['--checkpoint-every', '5s', '--disk-budget', `${budgetMb}MB`],
);
const target = targetOf(server.url, ADMIN);
const store = WorldStore.open(folder, { readOnly: true });
const start = performance.now();
const elapsed = () => (performance.now() - start) / 1000;

async function takeSample(): Promise<Sample> {
  const text = await (await server.get('/metrics')).text();
  const metric = (name: string) => Number(new RegExp(`^${name} (\\S+)$`, 'm').exec(text)?.[1]);
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const checkpoints = store.checkpoints();
  return {
    seconds: elapsed(),
    rss: metric('process_resident_memory_bytes'),
    heap: metric('nodejs_heap_size_used_bytes'),
    cpuSeconds: metric('process_cpu_seconds_total'),
    database: sizeOf('world.db'),
    writeAhead: sizeOf('world.db-wal'),
    checkpoints: checkpoints.reduce((sum, { size }) => sum + size, 0),
    checkpointTick: checkpoints.at(-1)?.tick ?? 0,
  };
}

const samples: Sample[] = [];
const rounds: LoadReport[] = [];
const failures: string[] = [];
let isOver = false;
const fail = (error: Error) => {
  failures.push(error.message);
  isOver = true;
};

async function keepSampling(): Promise<void> {
  while (!isOver) {
    samples.push(await takeSample());
    await sleep(SAMPLE_MS);
  }
}

async function keepLoading(): Promise<void> {
  const seconds = Math.ceil(minutes * 60);
  for (let done = 0; done < seconds && !isOver; done += ROUND_SECONDS) {
    const round = await runLoad(target, {
      ...CROWD,
      duration: Math.min(ROUND_SECONDS, seconds - done),
    });
    rounds.push(round);
    const { rss, heap, database } = samples[samples.length - 1];
    const sizes = Object.entries({ rss, heap, database }).map(([name, bytes]) => `${name} ${(bytes / MB).toFixed(1)}`);
    const pace = `${round.tickRate.toFixed(1)} ticks a second, p99 gap ${round.gapMs?.p99.toFixed(0)} ms`;
    console.error(`${(elapsed() / 60).toFixed(1)} min: ${pace}; MB of ${sizes.join(', ')}`);
  }
  isOver = true;
}

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => fail(new Error(`Ended early by ${signal}.`)));
const bands = await bandsFor(target, CROWD.bots);
const busyPlayers = await Promise.all(bands.map((band) => keepBusy(target, band, fail)));
await Promise.all([keepSampling().catch(fail), keepLoading().catch(fail)]);
const busy = await Promise.all(busyPlayers.map((stop) => stop()));
store.close();
const exitStatus = await server.stop('SIGTERM');
console.error('Verifying.');
const verified = spawnSync(process.execPath, [MAIN, 'verify', folder, '--workers', '1', '--json'], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
const verify = JSON.parse(verified.stdout || 'null');

const judged = judgeSoak(samples, rounds, busy, budgetMb * MB);
const verdicts = { ...judged.verdicts, ranToTheEnd: failures.length === 0 && exitStatus === 0, verified: !!verify?.ok };
const ok = Object.values(verdicts).every(Boolean);
console.log(JSON.stringify({ ok, minutes, creatures, crowd: CROWD, ...judged, verdicts, failures, verify }, null, 2));
if (ok) rmSync(folder, { recursive: true });
else console.error(`The world is kept in ${folder}.`);
process.exitCode = ok ? 0 : 1;
