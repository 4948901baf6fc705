import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, CommanderError, Option } from 'commander';
import { integerOption, parseWorkerCounts } from '../services/cli/options.ts';
import { cannotWrite } from '../services/file-errors.ts';
import { InputError } from '../services/input-error.ts';
import { describeHardware, requireMemoryFor } from '../services/tools/timing/benchmark.ts';
import { ABUSES } from './parts/greedy-player.ts';
import { FULL, mostWorkers, PARTS, type Part, type Plan, TINY } from './plan.ts';
import { chartsOf } from './report/charts.ts';
import { reportOf } from './report/tables.ts';
import { disagreements, type Results, SUITE } from './suite.ts';

interface Options extends Partial<Plan> {
  sizes?: number[];
  tiny?: boolean;
  out: string;
}

const ascending = (counts: number[]) => [...new Set(counts)].sort((a, b) => a - b);
const listOf = (name: string, most: number) => (text: string) =>
  ascending(text.split(',').map(integerOption(name, 1, most)));

function write(folder: string, results: Results): void {
  const files = [
    ['results.json', JSON.stringify(results, null, 2)],
    ['results.md', reportOf(results)],
    ...chartsOf(results),
  ];
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of files) writeFileSync(join(folder, name), `${text.trimEnd()}\n`);
  } catch (error) {
    throw cannotWrite(`--out ${folder}`, error);
  }
}

async function run(asked: Part[], { sizes, tiny, out, ...changes }: Options): Promise<void> {
  const parts = asked.length > 0 ? asked : PARTS;
  const plan = { ...(tiny ? TINY : FULL), ...(sizes && { evenSizes: sizes, hotspotSizes: sizes }), ...changes };
  if (changes.spectators) plan.storedAndServed = { ...plan.storedAndServed, spectators: changes.spectators };
  // A saved copy is held beside the worlds that are timed.
  const copies = [...plan.workers, mostWorkers(plan)];
  if (parts.includes('even')) requireMemoryFor(Math.max(...plan.evenSizes), copies);
  if (parts.includes('hotspot')) requireMemoryFor(Math.max(...plan.hotspotSizes), copies);
  if (parts.includes('weak')) requireMemoryFor(plan.perWorker * mostWorkers(plan), plan.workers);

  const results: Results = { hardware: describeHardware(), plan };
  write(out, results);
  for (const part of parts) {
    console.error(`${part}, ${Math.round(process.uptime())} s in`);
    Object.assign(results, { [part]: await SUITE[part](plan) });
    // After each part, so that a run that is cut short leaves what it had.
    write(out, results);
  }
  console.error(`The JSON, tables and charts are in ${out}, after ${Math.round(process.uptime())} s.\n`);
  console.log(reportOf(results));
  for (const part of disagreements(results)) {
    console.error(`The results of "${part}" do not agree with each other.`);
    process.exitCode = 1;
  }
}

await new Command('npm run bench --')
  .description('measure Steppe against its targets and its peers')
  .addArgument(new Argument('[parts...]', 'which to run (default: all)').choices(PARTS))
  .option('--sizes <counts>', 'creatures for even and hotspot', listOf('each size', Number.MAX_SAFE_INTEGER))
  .option('--workers <counts>', 'worker counts to compare', (text) => ascending(parseWorkerCounts(text)))
  .option('--spectators <counts>', 'crowds to try', listOf('each crowd', 10_000))
  .addOption(new Option('--abuses <kinds...>', 'what the greedy player does').choices(ABUSES))
  .option('--greedy-sockets <count>', 'its sockets', integerOption('the sockets', 1, 1000))
  .option('--greedy-seconds <count>', 'how long each abuse is measured', integerOption('the seconds', 1, 600))
  .option('--ticks <count>', 'ticks to time', integerOption('the ticks', 2, 1_000_000))
  .option('--warmup <count>', 'ticks to run first', integerOption('the warm-up', 0, 1_000_000))
  .option('--tiny', 'only prove that each part runs, and that its results agree')
  .option('--out <folder>', 'where to write the results', 'bench-results')
  .exitOverride()
  .action(run)
  .parseAsync()
  .catch((error) => {
    if (error instanceof InputError) console.error(error.message);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  });
