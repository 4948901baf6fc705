import { expect, test } from 'vitest';
import { describeFailure } from './failure.ts';
import { runRulesAlone } from './rules-alone.ts';
import { Simulation } from './simulation.ts';
import { Tally } from './tally.ts';

/** Between them they meet every mishap, and the re-sort, within these ticks. */
const RUNS = [
  { seed: 228, ticks: 90 },
  { seed: 120, ticks: 70 },
  { seed: 66, ticks: 40 },
];

test('a few seeds hold every invariant, and meet every mishap, compiled and not', { timeout: 600_000 }, async () => {
  const tally = new Tally();
  for (const { seed, ticks } of RUNS) {
    await Simulation.run(seed, ticks, tally).catch((error) =>
      expect.fail(describeFailure({ seed, ticks, hasServer: true }, error)),
    );
  }
  const wanted = {
    mishaps: ['checkpoint', 'stop', 'crash', 'crash in a tick', 'worker killed in a tick', 'prune'],
    checked: ['binary pictures', 'json pictures', 'receipts'],
    'ticks served': ['JavaScript', 'compiled, always', 'compiled, checked'],
    world: ['re-sorts'],
  };
  for (const [heading, names] of Object.entries(wanted))
    expect(names.filter((name) => tally.count(heading, name) === 0)).toEqual([]);
});

test('a corrupted world fails with the command that repeats it', async () => {
  const corrupt = ({ world }) => world.tick === 2 && world.bands.meat[0]++;
  const error = await runRulesAlone(120, 9, new Tally(), corrupt).catch((thrown) => thrown);
  expect(describeFailure({ seed: 120, ticks: 9, hasServer: false }, error)).toMatch(
    /at tick 3. history: .* bands.meat of 0 .*\n.*npx tsx tests\/simulator\/run.ts --seed 120 --ticks 9 --no-server$/,
  );
});
