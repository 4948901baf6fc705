import { afterAll, beforeAll, expect, test } from 'vitest';
import { Camera } from '../../services/tools/load/camera.ts';
import { runLoad } from '../../services/tools/load/load.ts';
import { targetOf } from '../../services/tools/load/target.ts';
import { steppe } from '../support/built.ts';
import { TestServer, TOKEN } from '../support/server.ts';

test.each([
  ['http://127.0.0.1:8080', 'ws://127.0.0.1:8080/ws', 'fallback'],
  ['ws://localhost:1/ws', 'ws://localhost:1/ws', 'fallback'],
  ['https://[::1]:2/steppe/#token=a%2Bb', 'wss://[::1]:2/steppe/ws', 'a+b'],
])('%s is a target', (link, socketAddress, token) => {
  expect(targetOf(link, 'fallback')).toMatchObject({ socketAddress, token });
});

test.each([
  'http://example.org',
  'http://192.0.2.1:8080',
  'http://0.0.0.0:8080',
  'http://127.0.0.1.example.org',
  'http://localhost.example.org',
  'http://127.0.0.1@example.org',
  'http://example.org#@127.0.0.1',
  'http://[::]',
  'file://localhost/etc',
  '127.0.0.1:8080',
])('%s is not', (link) => {
  expect(() => targetOf(link)).toThrow(/not loopback|Give the address/);
});

test('a camera keeps moving, and stays in the world', () => {
  const camera = new Camera(3, 1000, [5000, 3000]);
  const rects = Array.from({ length: 500 }, () => camera.pan());
  expect(rects.filter(([x0, z0, x1, z1]) => x0 < 0 || z0 < 0 || x1 > 5000 || z1 > 3000)).toEqual([]);
  expect(new Set(rects.map(String)).size).toBeGreaterThan(450);
});

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start({ terrain: 'flat', wildlife: 1000 }, { workers: 1 });
  server.runLive();
});
afterAll(() => server.close());

test('every kind of client runs at once, and those that behave are served', async () => {
  const plan = { viewers: 12, slow: 2, bots: 2, flooders: 1, garbage: 1, inView: 200, duration: 2, stall: 1 };
  const faults: string[] = [];
  // A loaded machine may fit little into one run.
  await expect
    .poll(
      async () => {
        const report = await runLoad(targetOf(server.url, TOKEN), plan);
        const { tickRate, creaturesInView, bytesPerMovingCreature, orders, slow, pests } = report;
        const figures = [tickRate, creaturesInView, bytesPerMovingCreature, orders.timed, slow.resumed, pests.errors];
        faults.push(...Object.keys(report.faults));
        return [...figures, report.snapshotsPerSecond?.least].map((figure) => Number(figure) > 0);
      },
      { timeout: 100_000 },
    )
    .toEqual(Array(7).fill(true));
  expect(faults).toEqual([]);
});

test('a wrong token is bad input', async () => {
  expect(await steppe('load', `${server.url}/#token=wrong`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^The token is missing or wrong/),
  });
});
