import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { scratch, steppe } from '../support/built.ts';
import { Scene } from '../support/scene.ts';

const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const HUNT = {
  terrain: 'flat',
  settings: { rotTime: '3s' },
  creatures: [
    { name: 'cat', species: 'smilodon', at: [1000, 1000], hungry: true },
    { name: 'bait', species: 'hippidion', at: [1050, 1000], still: true },
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [3000, 3000] },
    { species: 'bison', at: [9000, 9000] },
  ],
  orders: [{ tick: 5, band: 'red', to: ['ana'], do: 'goto', at: [3020, 3000] }],
};

describe('steppe run', () => {
  it('prints one JSON value, and writes the trace and the events', async () => {
    const file = scratch();
    const flags = ['--trace', file('trace'), '--events', file('events'), '--json'];
    const { status, stdout } = await steppe('run', file('hunt.json', JSON.stringify(HUNT)), '--ticks', 200, ...flags);
    expect(status).toBe(0);
    const { hash } = new Scene(await blueprintOf(HUNT)).run(200);
    expect(JSON.parse(stdout)).toMatchObject({
      tick: 200,
      hash,
      population: 3,
      census: { smilodon: 1, human: 1, bison: 1 },
    });

    const trace = linesOf(file('trace'));
    expect(trace.filter(({ name }) => name === 'cat').map(({ tick }) => tick)).toEqual(
      Array.from({ length: 200 }, (_, index) => index + 1),
    );
    expect(trace[0]).toMatchObject({
      name: 'cat',
      id: 1,
      y: 0,
      alive: true,
      health: 1,
      action: 'hunt',
      sneak: 'off',
      target: 2,
    });
    const bait = trace.filter(({ name }) => name === 'bait');
    expect([bait.at(-1).alive, bait.length < 200]).toEqual([false, true]);
    expect(
      linesOf(file('events'))
        .map(({ kind, status }) => status ?? kind)
        .sort(),
    ).toEqual(['accepted', 'death', 'done', 'hit', 'hit']);
  });

  it('leaves an old trace alone when it cannot start', async () => {
    const file = scratch();
    const flags = ['--trace', file('trace', 'old'), '--events', file('no/events')];
    const { status } = await steppe('run', 'ambush', '--ticks', 1, ...flags);
    expect([status, readFileSync(file('trace'), 'utf8')]).toEqual([2, 'old']);
  });

  it.runIf(process.platform === 'linux')('says in one line that the disk is full', async () => {
    const { status, stderr } = await steppe('run', 'ambush', '--ticks', 1, '--workers', 1, '--trace', '/dev/full');
    expect([status, stderr]).toEqual([1, 'ENOSPC: no space left on device, write\n']);
  });

  it('lets flags override the scenario', async () => {
    const run = async (...flags) =>
      JSON.parse((await steppe('run', scratch()('s.yaml', 'wildlife: 5'), '--ticks', 0, '--json', ...flags)).stdout);
    const [plain, changed] = await Promise.all([run(), run('--wildlife', 300, '--squares', '2x1', '--seed', 4)]);
    expect([plain.population, changed.population]).toEqual([5, 300]);
  });
});

describe('steppe bench', () => {
  it('reports each worker count, with one hash', async () => {
    const { status, stdout } = await steppe(
      'bench',
      '--creatures',
      2000,
      '--workers',
      '1,2',
      '--ticks',
      12,
      '--warmup',
      20,
      '--json',
    );
    const { hardware, runs } = JSON.parse(stdout);
    expect([status, runs.map(({ workers }) => workers), runs[1].hash]).toEqual([0, [1, 2], runs[0].hash]);
    expect(hardware.cores).toBeGreaterThan(0);
    expect(runs[0].p99TickMs).toBeGreaterThanOrEqual(runs[0].medianTickMs);
    expect(Object.keys(runs[0].phases)).toEqual(expect.arrayContaining(['propose', 'look', 'decide']));
    expect(runs[0].activity.moving).toBeGreaterThan(0.2);
  });
});

describe('bad input', () => {
  it.each([
    [['run', 'stepe', '--ticks', 1], 'Did you mean "steppe"?'],
    [['run', 'missing.yaml', '--ticks', 1], 'missing.yaml: cannot be read: there is no such file'],
    [['run', 'steppe'], "required option '--ticks"],
    [['run', 'steppe', '--ticks', 'ten'], 'Give the ticks as a whole number'],
    [['run', 'steppe', '--ticks', 1, '--squares', '8'], 'such as 8x8'],
    [['run', 'steppe', '--ticks', 1, '--trace', 'no/such/folder/trace'], 'its folder does not exist'],
    [['bench', '--workers', '1,x'], 'such as 1,2'],
    [['invite', 'world', '--band', 'red', '--public-url', 'example.org'], 'such as https://'],
    [['bnch'], 'Did you mean bench?'],
  ])('%j exits 2 and gives the fix', async (words, message) => {
    const { status, stdout, stderr } = await steppe(...words);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
