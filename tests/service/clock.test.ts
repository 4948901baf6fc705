import { expect, test } from 'vitest';
import { runClock } from '../../services/host/clock.ts';
import { TestServer } from '../support/server.ts';

/** Runs the clock on made-up time, in which each step takes as long as `cost` says. */
async function simulate(ticks: number, cost: (tick: number) => number) {
  const stop = new AbortController();
  const starts: number[] = [];
  const reports: number[] = [];
  let now = 0;
  await runClock({
    signal: stop.signal,
    onOverload: (rate) => reports.push(rate),
    time: { now: () => now, sleep: async (milliseconds) => (now += milliseconds) },
    step: async () => {
      starts.push(now);
      now += cost(starts.length);
      if (starts.length > ticks) stop.abort();
    },
  });
  return { seconds: starts[ticks] / 1000, reports };
}

test('it keeps 15 ticks a second, and makes good a short hold-up', async () => {
  const { seconds, reports } = await simulate(300, (tick) => (tick === 40 ? 300 : 20));
  expect(seconds).toBeCloseTo(20);
  expect(reports).toEqual([]);
});

test('it gives up the time of a long hold-up, and says so once', async () => {
  const { seconds, reports } = await simulate(450, (tick) => (tick === 40 ? 5400 : 20));
  expect(seconds).toBeCloseTo(35);
  expect(reports.length).toBe(1);
});

test('under overload it slows down, and reports the rate', async () => {
  expect(await simulate(200, () => 100)).toEqual({ seconds: 20, reports: [10, 10] });
});

test('on real time it moves a served world by itself, skips no tick, and stops when told', async () => {
  const server = await TestServer.start({ terrain: 'flat' }, { workers: 1 });
  try {
    const spectator = await server.join({ format: 'json' });
    server.runLive();
    await expect.poll(() => spectator.all('snapshot').length, { timeout: 20_000 }).toBeGreaterThanOrEqual(8);
    const ticks = spectator.all('snapshot').map(({ tick }) => tick);
    expect(ticks).toEqual(ticks.map((_, index) => index));
  } finally {
    await server.close();
  }
  expect(await Promise.all(Array.from(server.visitors, ({ closed }) => closed))).toEqual([1001]);
});
