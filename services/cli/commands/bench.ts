import { type Command, Option } from 'commander';
import type { PlacementOptions } from '../../cluster/placement.ts';
import { placeHere, withPlacement } from '../../cluster/placement.ts';
import { InputError } from '../../input-error.ts';
import { type BenchOptions, type BenchReport, benchmark } from '../../tools/timing/benchmark.ts';
import { defaultWorkersPerShard } from '../../worker-count.ts';
import { addPlacementOptions } from '../cluster-options.ts';
import { integerOption, parseSeed, parseWorkerCounts } from '../options.ts';
import { Progress, printResult, tableOf } from '../output.ts';

function describe({ hardware, squares, layout, ticks, warmup, runs }: BenchReport): string {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const columns = (label: string, cell: (run: BenchReport['runs'][number]) => string | number) => [
    label,
    ...runs.map(cell),
  ];
  return [
    `${hardware.cpu}, ${hardware.cores} cores, Node ${hardware.node}`,
    `${squares.join('x')} squares, ${layout} layout, ${ticks} ticks after ${warmup} of warm-up`,
    tableOf([
      columns('workers', (run) => run.workers),
      columns('population', (run) => run.population),
      columns('mean tick, ms', (run) => run.meanTickMs.toFixed(2)),
      columns('median', (run) => run.medianTickMs.toFixed(2)),
      columns('p99', (run) => run.p99TickMs.toFixed(2)),
      columns('worst', (run) => run.worstTickMs.toFixed(2)),
      columns('speed-up', (run) => (runs[0].medianTickMs / run.medianTickMs).toFixed(2)),
      ...Object.keys(runs[0].phases).map((phase) => columns(`${phase}, ms`, (run) => run.phases[phase].toFixed(2))),
      columns('serial share', (run) => percent(run.serialShare)),
      columns('re-sorts', (run) => run.resorts),
      columns('moving', (run) => percent(run.activity.moving)),
      columns('holding a target', (run) => percent(run.activity.holdingTarget)),
      columns('fighting', (run) => percent(run.activity.fighting)),
      columns('fewest fighting', (run) => run.activity.fewestFighting),
      columns('heap bytes a creature-tick', (run) => run.heapBytesPerCreatureTick.toFixed(3)),
      ...Object.keys(runs[0].shards ?? {}).map((figure) =>
        columns(`shards: ${figure}`, (run) => Number(Reflect.get(run.shards ?? {}, figure).toFixed(2))),
      ),
      columns('hash', (run) => run.hash),
    ]),
  ].join('\n');
}

type Options = Omit<BenchOptions, 'workers'> &
  Omit<PlacementOptions, 'workers'> & { workers?: number[]; json?: boolean };

async function bench(options: Options): Promise<void> {
  const progress = new Progress();
  const { nats, shards = 1 } = options;
  if (nats !== undefined && (options.workers?.length ?? 0) > 1)
    throw new InputError('With --nats each node has its own --workers, so there are no counts to compare.');
  const workers = options.workers ?? [...new Set([1, nats ? 1 : defaultWorkersPerShard(shards)])];
  const report = await withPlacement({ ...options, workers: workers[0] }, console.error, ({ open, cluster }) => {
    const openOn = (count: number) => (cluster ? open : placeHere({ shards, workers: count }).open);
    return benchmark({ ...options, workers, openOn }, (text) => progress.show(text));
  });
  progress.clear();
  printResult(options.json, report, () => describe(report));
  if (new Set(report.runs.map(({ hash }) => hash)).size > 1) {
    console.error('The hashes differ between runs, so the world has more than one history.');
    process.exitCode = 1;
  }
}

export function addBenchCommand(program: Command): void {
  addPlacementOptions(program.command('bench'))
    .description('time the whole tick, on generated land with about 3,900 creatures a square')
    .option(
      '--creatures <count>',
      'how many (default: 100000, or what the scenario has)',
      // Too many are refused later, with the memory that they would need.
      integerOption('the creatures', 1, Number.MAX_SAFE_INTEGER),
    )
    .option(
      '--workers <counts>',
      'worker counts to compare, such as 1,2 (default: 1, and one a core)',
      parseWorkerCounts,
    )
    .option('--ticks <count>', 'ticks to time', integerOption('the ticks', 1, 1_000_000), 300)
    .option(
      '--warmup <count>',
      'ticks to run first, for hunts to start',
      integerOption('the warm-up', 0, 1_000_000),
      900,
    )
    .option('--repeat <count>', 'how many times to make and time each world', integerOption('the repeats', 1, 100), 1)
    .addOption(
      new Option('--layout <layout>', 'hotspot puts half in one square').choices(['even', 'hotspot']).default('even'),
    )
    .option('--resort', 'set the clock on, so that a re-sort falls among the timed ticks')
    .option('--scenario <scenario>', 'time this scenario in place of the default mix')
    .option('--seed <number>', 'the seed', parseSeed)
    .option('--json', 'print one JSON value')
    .action(bench);
}
