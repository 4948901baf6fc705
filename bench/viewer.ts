// What the viewer costs a browser. After a build:
//   node dist/bench/viewer.js [--creatures 20000] [--feet-per-pixel 12] [--seconds 20] [--minutes 0]

import { randomUUID } from 'node:crypto';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { type CDPSession, chromium, type Page } from 'playwright-core';
import { runClock } from '../services/host/clock.ts';
import { startServer } from '../services/http/server.ts';
import { blueprintOf } from '../services/scenario/load.ts';
import { WorldPool } from '../workers/pool/pool.ts';

const SCREEN = { width: 1280, height: 720 };
const MIDDLE = 26_400;
const HERD = 50;
const WARMUP_MS = 5000;
const HEAP_SAMPLES = 10;

/** Adds up the time in each animation frame's callbacks, and keeps it for the frames that drew. */
const FRAME_TIMER = `{
  const request = requestAnimationFrame;
  let frame = { at: 0, ms: 0, drew: false };
  window.requestAnimationFrame = (callback) => request((at) => {
    if (at !== frame.at) {
      if (frame.drew) window.frameMs?.push(frame.ms);
      frame = { at, ms: 0, drew: false };
    }
    const [start, drawn] = [performance.now(), window.steppe?.framesDrawn()];
    callback(at);
    frame.ms += performance.now() - start;
    frame.drew ||= window.steppe?.framesDrawn() > drawn;
  });
}`;

const { creatures, feetPerPixel, seconds, minutes } = new Command()
  .option('--creatures <count>', 'how many are in view', Number, 20_000)
  .option('--feet-per-pixel <feet>', 'the zoom: under 2.5 draws figures, for up to 3,000', Number, 12)
  .option('--seconds <seconds>', 'how long frames are timed', Number, 20)
  .option('--minutes <minutes>', 'how long the heap is watched, with the camera on the move', Number, 0)
  .parse()
  .opts<{ creatures: number; feetPerPixel: number; seconds: number; minutes: number }>();

const rounded = (figure: number) => Number(figure.toFixed(2));

/** Herds on a lattice that fills most of the screen, with one pack to twenty of them. */
function scenario(): object {
  const herds = Math.ceil(creatures / HERD);
  const columns = Math.ceil(Math.sqrt((herds * SCREEN.width) / SCREEN.height));
  const spacing = (0.85 * SCREEN.width * feetPerPixel) / columns;
  return {
    squares: [2, 2],
    terrain: 'flat',
    creatures: Array.from({ length: herds }, (_, herd) => ({
      species: herd % 20 === 0 ? 'dire-wolf' : herd % 2 ? 'bison' : 'hippidion',
      count: HERD,
      at: [(herd % columns) - (columns - 1) / 2, Math.floor(herd / columns) - herds / columns / 2].map(
        (step) => MIDDLE + step * spacing,
      ),
    })),
  };
}

async function timeFrames(page: Page, session: CDPSession) {
  const scriptMs = async () =>
    1000 *
    ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? 0);
  // Thread time leaves out what other processes take, of which software WebGL is the largest.
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const before = await scriptMs();
  await page.evaluate('window.frameMs = []');
  await sleep(1000 * seconds);
  const times = (
    await page.evaluate<number[]>('(() => { const all = frameMs; frameMs = undefined; return all; })()')
  ).sort((a, b) => a - b);
  return {
    framesPerSecond: rounded(times.length / seconds),
    medianFrameMs: rounded(times[times.length >> 1]),
    p95FrameMs: rounded(times[Math.floor(0.95 * times.length)]),
    /** With the panels and the messages between frames. */
    allScriptCpuMsPerFrame: rounded(((await scriptMs()) - before) / times.length),
  };
}

async function watchHeap(page: Page, session: CDPSession): Promise<number[]> {
  const megabytes: number[] = [];
  for (let sample = 0; minutes > 0 && sample <= HEAP_SAMPLES; sample++) {
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    megabytes.push(rounded((usedSize + backingStorageSize) / 2 ** 20));
    for (const key of sample < HEAP_SAMPLES ? ['n', 'm', 'Escape'] : []) {
      await page.keyboard.press(key);
      if (key === 'Escape') await page.evaluate(`location.hash = 'at=${MIDDLE},${MIDDLE}&zoom=${feetPerPixel}'`);
      await sleep((60_000 * minutes) / HEAP_SAMPLES / 3);
    }
  }
  return megabytes;
}

const { findChromium } = await import(new URL('../../scripts/find-chromium.mjs', import.meta.url).href);
const token = randomUUID();
const pool = await WorldPool.create(await blueprintOf(scenario()), 1);
const server = await startServer(pool, {
  host: '127.0.0.1',
  port: 0,
  token,
  sendRate: 7.5,
  log: console.error,
  onFault: console.error,
});
const stop = new AbortController();
const clock = runClock({ step: () => server.served.tick(), signal: stop.signal, onOverload: () => undefined });
const browser = await chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader'] });
try {
  const page = await browser.newPage({ viewport: SCREEN });
  const session = await page.context().newCDPSession(page);
  await page.addInitScript(FRAME_TIMER);
  await page.goto(`${server.url}/#token=${token}&at=${MIDDLE},${MIDDLE}&zoom=${feetPerPixel}`);
  const timeUntil = (condition: string) =>
    page.evaluate<number>(`new Promise((resolve) => {
      const timer = setInterval(() => ${condition} && (clearInterval(timer), resolve(Math.round(performance.now()))), 20);
    })`);
  const firstPictureMs = await timeUntil('window.steppe?.hasPicture()');
  const wholeLandMs = await timeUntil('steppe.landIsComplete()');
  await sleep(WARMUP_MS);
  const inView = await page.evaluate('steppe.creatures().length');
  const frames = await timeFrames(page, session);
  const hardware = { cpu: cpus()[0].model, cores: cpus().length, chromium: browser.version() };
  const heapMegabytes = await watchHeap(page, session);
  console.log(
    JSON.stringify({ hardware, inView, feetPerPixel, firstPictureMs, wholeLandMs, ...frames, minutes, heapMegabytes }),
  );
} finally {
  await browser.close();
  stop.abort();
  await clock;
  await server.close();
}
