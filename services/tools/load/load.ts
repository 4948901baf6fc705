import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../input-error.ts';
import { BadClient } from './bad-client.ts';
import { Bot, bandsFor } from './bot.ts';
import { Camera } from './camera.ts';
import { type LoadClient, noteFault, percentilesMs, Readings, recordMs, type Trial } from './readings.ts';
import { ask, type Target } from './target.ts';
import { SlowViewer, Viewer } from './viewers.ts';

export interface LoadPlan {
  viewers: number;
  slow: number;
  bots: number;
  flooders: number;
  garbage: number;
  /** About how many creatures a view's rect should hold. */
  inView: number;
  /** In whole seconds. */
  duration: number;
  stall: number;
}

interface WorldFacts {
  tick: number;
  population: number;
  size: [number, number];
  lockstep: boolean;
  paused: boolean;
}

const DECODING_VIEWERS = 8;
const JOINING_AT_ONCE = 100;
const JOIN_WITHIN_MS = 120_000;
/** For the clock to make up any ticks that the joining cost it, which would otherwise count as a higher rate. */
const SETTLE_MS = 1000;
/** Clients take turns through each second. The count is prime, so that orders fall on every part of a tick. */
const TURNS_A_SECOND = 47;
/** An order still unanswered after this long at the end counts with its wait so far, or a jam would go unmeasured. */
const OVERDUE_MS = 1000;

type Joiner = LoadClient & { joined: Promise<unknown> };

async function join<Client extends Joiner>(count: number, make: (index: number) => Client, signal: AbortSignal) {
  const clients: Client[] = [];
  const timeUp = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
  const usher = async () => {
    while (clients.length < count && !signal.aborted) {
      const client = make(clients.length);
      clients.push(client);
      await Promise.race([client.joined, timeUp]);
    }
  };
  await Promise.all(Array.from({ length: JOINING_AT_ONCE }, usher));
  return clients;
}

async function takeTurns(groups: LoadClient[][], seconds: number, show: (text: string) => void): Promise<void> {
  const start = performance.now();
  const waitFor = (turn: number) => sleep(Math.max(0, start + (turn * 1000) / TURNS_A_SECOND - performance.now()));
  // Each round is a turn short of a second, or a client would always meet the same part of a tick.
  const round = TURNS_A_SECOND - 1;
  for (let turn = 0; turn < seconds * TURNS_A_SECOND && performance.now() - start < seconds * 1000; turn++) {
    for (const group of groups) {
      const edge = (place: number) => Math.ceil((group.length * place) / round);
      for (const client of group.slice(edge(turn % round), edge((turn % round) + 1))) client.act();
    }
    show(`measuring: ${Math.floor(turn / TURNS_A_SECOND)} of ${seconds} s`);
    await waitFor(turn + 1);
  }
}

const ratio = (amount: number, of: number) => (of > 0 ? amount / of : null);

function summarise({ readings, faults }: Trial, viewers: Viewer[], seconds: number) {
  const { sample } = readings;
  const rates = viewers.map(({ snapshots }) => snapshots / seconds);
  const total = rates.reduce((sum, rate) => sum + rate, 0);
  return {
    seconds,
    snapshotsPerSecond: rates.length > 0 ? { mean: total / rates.length, least: Math.min(...rates) } : null,
    gapMs: percentilesMs(readings.gaps),
    creaturesInView: ratio(sample.inView, sample.frames),
    creaturesSent: ratio(sample.sent, sample.frames),
    overviews: sample.overviews,
    bytesPerMovingCreature: ratio(sample.bytes, sample.moving),
    bytesPerSecond: readings.bytes / seconds,
    orders: { ...readings.orders, timed: readings.latencies.count },
    latencyMs: percentilesMs(readings.latencies),
    slow: { ...readings.slow },
    pests: { ...readings.pests },
    faults: Object.fromEntries(faults),
  };
}

export async function runLoad(target: Target, plan: LoadPlan, show: (text: string) => void = () => undefined) {
  const { population, size, lockstep, paused } = await ask<WorldFacts>(target, '/api/world');
  if (lockstep || paused)
    throw new InputError(`The world is ${lockstep ? 'in lockstep' : 'paused'}, so there is no stream to measure.`);
  const side = Math.round(Math.sqrt((plan.inView * size[0] * size[1]) / Math.max(1, population)));
  const camera = (index: number) => new Camera(index, side, size);
  const bands = await bandsFor(target, plan.bots);
  const trial: Trial = { readings: new Readings(), faults: new Map() };
  const tickNow = async () => (await ask<WorldFacts>(target, '/api/world')).tick;

  show('connecting');
  const signal = AbortSignal.timeout(JOIN_WITHIN_MS);
  const makeViewer = (index: number) => new Viewer(target, trial, camera(index), index < DECODING_VIEWERS);
  // Binary frames are so small that the system's buffers hide minutes of them. JSON fills those in seconds.
  const makeSlow = (index: number) =>
    new SlowViewer(target, trial, camera(plan.viewers + index), index % 2 ? 'json' : 'binary', plan.stall);
  const bots = await join(plan.bots, (index) => new Bot(target, trial, bands[index]), signal);
  const viewers = await join(plan.viewers, makeViewer, signal);
  const slow = await join(plan.slow, makeSlow, signal);
  const flooders = Array.from({ length: plan.flooders }, () => new BadClient(target, trial, 'flood'));
  const babblers = Array.from({ length: plan.garbage }, () => new BadClient(target, trial, 'garbage'));
  const groups = [bots, viewers, slow, flooders, babblers];
  try {
    if (signal.aborted) noteFault(trial, `not every client had joined after ${JOIN_WITHIN_MS / 1000} s`);
    await sleep(SETTLE_MS);
    const firstTick = await tickNow();
    trial.readings = new Readings();
    for (const viewer of viewers) viewer.snapshots = 0;
    const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
    await takeTurns(groups, plan.duration, show);
    const ticks = (await tickNow()) - firstTick;
    const seconds = (performance.now() - start) / 1000;
    const { user, system } = process.cpuUsage(cpuAtStart);
    for (const { waitedMs } of bots) if (waitedMs > OVERDUE_MS) recordMs(trial.readings.latencies, waitedMs);
    return {
      plan,
      population,
      tickRate: ticks / seconds,
      ...summarise(trial, viewers, seconds),
      generatorCores: (user + system) / 1e6 / seconds,
    };
  } finally {
    for (const client of groups.flat()) client.leave();
  }
}

export type LoadReport = Awaited<ReturnType<typeof runLoad>>;
