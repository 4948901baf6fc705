import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { foodWarnings } from '../../services/scenario/warnings.ts';
import { scratch, steppe } from '../support/built.ts';

const ODD = '=1+1, "<b>"';

describe('forecast', () => {
  it('writes a table, a CSV that adds up and a chart, with names kept as text', async () => {
    const file = scratch();
    const scenario = file(
      'w.json',
      JSON.stringify({
        terrain: 'flat',
        wildlife: 60,
        mix: { bison: 1, [ODD]: 1 },
        species: { [ODD]: { extends: 'hippidion' } },
        ecology: { year: '1min' },
      }),
    );
    const outputs = ['--csv', file('f.csv'), '--chart', file('f.svg')];
    const { status, stdout, stderr } = await steppe(
      'forecast',
      scenario,
      '--ticks',
      2000,
      '--seeds',
      '2..3',
      '--json',
      ...outputs,
    );
    const { seeds, species } = JSON.parse(stdout);
    const run = JSON.parse(
      (await steppe('run', scenario, '--ticks', 2000, '--seed', 3, '--workers', 1, '--json')).stdout,
    );
    expect([status, seeds.map(({ seed }) => seed), seeds[1].hash]).toEqual([0, [2, 3], run.hash]);
    expect(stderr).toContain('100%');
    expect(species).toMatchObject([
      { species: 'bison', start: 30, diedOut: 0 },
      { species: ODD, start: 30 },
    ]);

    const rows = parse(readFileSync(file('f.csv')), { columns: true, cast: true });
    expect(rows.at(-1)).toMatchObject({ seed: 3, tick: 2000, species: `'${ODD}`, population: run.census[ODD] });
    expect(rows.at(-1).births).toBeGreaterThan(0);
    for (const row of rows)
      expect(row.start + row.births + row.arrivals - row.predation - row.fight - row.starvation - row.age).toBe(
        row.population,
      );
    expect(readFileSync(file('f.svg'), 'utf8')).toMatch(/^(?!.*<b>).*bison/s);
    expect((await steppe('forecast', scenario, '--ticks', 1, ...outputs)).stdout).toMatch(
      /species +start +end.*\n +bison +30 +30/,
    );
  });

  it.each([
    [['--seeds', '5..1'], 'rising range'],
    [['--chart', 'no/such/folder/f.svg'], 'its folder does not exist'],
  ])('refuses %j before it runs', async (words, cause) => {
    const csv = scratch()('f.csv');
    const result = await steppe('forecast', 'ambush', '--ticks', 2 ** 30, '--csv', csv, ...words);
    expect([result.status, result.stderr, existsSync(csv)]).toEqual([2, expect.stringContaining(cause), false]);
  });
});

describe('check', () => {
  it('passes a scenario with a warning, and refuses a wrong one with the place', async () => {
    const file = scratch();
    const starved = await steppe('check', file('a.yaml', 'wildlife: 9\nmix: {dire-wolf: 1}'), '--json');
    expect([starved.status, JSON.parse(starved.stdout).warnings]).toEqual([
      0,
      [expect.stringContaining('"dire-wolf" has nothing to eat')],
    ]);
    const wrong = await steppe('check', file('b.yaml', 'seed: 1\nspecies:\n  bison: {births: -1}'));
    expect([wrong.status, wrong.stderr]).toEqual([2, expect.stringMatching(/b\.yaml:3.*species\.bison\.births.*-1/)]);
  });

  it('reports the halo, which follows from the settings', async () => {
    const haloOf = async (text) => JSON.parse((await steppe('check', scratch()('a.yaml', text), '--json')).stdout).halo;
    const usual = await haloOf('seed: 1');
    expect(usual).toBeGreaterThan(1000);
    expect(await haloOf('settings: {sightRange: 1000}')).toBeGreaterThan(usual + 3000);
  });

  it('counts a stranded creature among its warnings', async () => {
    const lake = 'terrain: flat\ncover: [{kind: water, rect: [0, 0, 900, 900]}]\n';
    const file = scratch()('a.yaml', `${lake}creatures: [{species: bison, at: [400, 400]}]`);
    expect(JSON.parse((await steppe('check', file, '--json')).stdout).warnings).toEqual([
      expect.stringMatching(/a\.yaml:3:\d+: creatures\[0\]\.at: .* in deep water/),
    ]);
  });

  it.each([
    [{ wildlife: 1000 }, []],
    [{ wildlife: 9, mix: { bison: 1 }, settings: { forageGrowth: 0 } }, ['no forage grows']],
    [{ wildlife: 9, mix: { bison: 1, smilodon: 1 }, species: { smilodon: { diet: [] } } }, ['no diet']],
    [{ wildlife: 9, mix: { mammoth: 1, smilodon: 1 } }, ['more hit points than its largest pack']],
  ])('warns of %j: %j', async (scenario, words) => {
    expect(foodWarnings(await blueprintOf(scenario))).toEqual(words.map((part) => expect.stringContaining(part)));
  });

  it.each([
    [{ species: { smilodon: { diet: ['bisn'] } } }, /smilodon\.diet\[0\].*"bison"/],
    [{ species: { bison: { lifespn: 3 } } }, /bison\.lifespn.*"lifespan"/],
    [{ species: { bison: { lifespan: 0.5 } } }, /bison\.lifespan.*above grownAt/],
    [{ species: { bison: { starvesAfter: '-1h' } } }, /bison\.starvesAfter.*out of range/],
    [{ settings: { forageGrowth: -1 } }, /settings\.forageGrowth/],
    [{ ecology: { yaer: '1h' } }, /ecology\.yaer.*"year"/],
    [{ wildlife: 100, ecology: { capacity: 50 } }, /ecology\.capacity.*starts with 100/],
  ])('refuses %j', async (scenario, message) => {
    await expect(blueprintOf(scenario)).rejects.toThrow(message);
  });
});
