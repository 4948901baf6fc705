import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { project, waitingShare } from '../../bench/parts/projection.ts';
import { estimateBytes, requireMemory } from '../../services/memory-estimate.ts';
import { scratch, steppe } from '../support/built.ts';

test('every part of the suite runs, and its results agree', async () => {
  const out = scratch()('results');
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/bench/main.js', '--tiny', '--out', out]);
  const results = JSON.parse(readFileSync(`${out}/results.json`, 'utf8'));
  for (const { runs, processBytes, estimatedBytes } of [...results.even, ...results.hotspot]) {
    expect(runs).toMatchObject([
      { workers: 1, resorts: 1, hash: expect.stringMatching(/^[0-9a-f]{16}$/) },
      { workers: 2, resorts: 1, hash: runs[0].hash },
    ]);
    expect(Math.abs(Math.log2(estimatedBytes / processBytes))).toBeLessThan(1);
  }
  const { gains, served, wire, sight, storage, yuka, spectators, greedy } = results;
  expect([gains, wire, sight, storage]).toMatchObject(Array(4).fill({ agrees: true }));
  expect(Math.min(yuka.everyTick.movedShare, yuka.staggered.movedShare)).toBeGreaterThan(0.5);
  expect([spectators[0].faults, served[0].faults]).toEqual([{}, {}]);
  for (const figure of ['tickRate', 'bytesAnHour', 'sent', 'queries', 'joins'])
    expect(greedy[0][figure]).toBeGreaterThan(0);
  expect(results.avatars).toMatchObject({ avatars: 500, errors: 0 });
  expect(results.avatars.bytesAMove).toBeLessThan(12);
  expect(readdirSync(out).filter((name) => name.endsWith('.svg'))).toHaveLength(4);
  expect(stdout).toMatch(/serial share at 500,000 +\| not run/);
}, 300_000);

test('a projection is held back by the serial steps and by the longest job', () => {
  const phases = [{ wallMs: 10, jobMs: [4, ...Array(12).fill(1)] }];
  expect(project([phases], 2, 32).map(({ tickMs }) => tickMs)).toEqual([34, 18, 10, 10, 10, 10, 10]);
  expect(waitingShare(phases, 2)).toBeCloseTo(0.2);
});

test('a world is refused only if its estimate is over the memory that there is', () => {
  const size = { creatures: 4_000_000, squares: 1024 };
  expect(() => requireMemory(size, [2], estimateBytes(size, [2]))).not.toThrow();
  expect(() => requireMemory(size, [2], 1e9)).toThrow(/4,000,000 creatures .* about [\d.]+ GB .* there is 1 GB/);
});

test('steppe bench refuses a size that no machine could hold', async () => {
  expect(await steppe('bench', '--creatures', 1e12)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^Room for .* needs about [\d,.]+ GB of memory[^\n]*\n$/),
  });
});

test.skipIf(process.platform !== 'linux')('under ulimit -v a world runs, or is refused with the estimate', async () => {
  const under = (gigabytes, creatures) =>
    promisify(execFile)('sh', [
      '-c',
      `ulimit -v ${gigabytes * 1e6}; exec "$0" "$@"`,
      process.execPath,
      'dist/bundle/steppe.js',
      'bench',
      '--creatures',
      creatures,
      '--workers',
      '2',
      '--ticks',
      '2',
      '--warmup',
      '0',
    ]).catch((error) => error);
  expect(await under(4, '1000000')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(
      /^Room for [\d,]+ creatures needs about [\d.]+ GB of address space, and "ulimit -v" allows 4.1 GB[^\n]*\n$/,
    ),
  });
  // The second has room for a WebAssembly memory, but then none for the workers.
  for (const gigabytes of [4, 12]) expect((await under(gigabytes, '3000')).stdout).toMatch(/hash/);
});
