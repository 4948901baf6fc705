import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { SingleBar } from 'cli-progress';
import { type Command, InvalidArgumentError } from 'commander';
import { CAUSES } from '../../../workers/sim/index.ts';
import { Bus } from '../../cluster/bus.ts';
import type { NatsOptions } from '../../cluster/connect.ts';
import { forecastOnNodes } from '../../cluster/forecast-client.ts';
import { DEFAULT_CLUSTER } from '../../cluster/placement.ts';
import { InputError } from '../../input-error.ts';
import { loadBlueprint } from '../../scenario/load.ts';
import { forecastChart, forecastCsv } from '../../tools/forecast/files.ts';
import { forecast } from '../../tools/forecast/forecast.ts';
import { type SpeciesForecast, summarise } from '../../tools/forecast/summary.ts';
import { workersOf } from '../../worker-count.ts';
import { addNatsOptions } from '../cluster-options.ts';
import { addWorldOptions, integerOption, parseSeed, type WorldOptions } from '../options.ts';
import { printResult, requireDifferentFiles, requireWritable, tableOf } from '../output.ts';

interface Options extends WorldOptions, Partial<NatsOptions> {
  ticks: number;
  seeds?: number[];
  csv: string;
  chart: string;
}

const MAX_SEEDS = 1000;

function parseSeeds(text: string): number[] {
  const seeds = text.split(',').flatMap((part) => {
    const [first, last = first, ...extra] = part.split('..').map(parseSeed);
    if (extra.length > 0 || last < first || last - first >= MAX_SEEDS)
      throw new InvalidArgumentError(
        `Give up to ${MAX_SEEDS} seeds as a rising range, such as 1..10, or a list, such as 3,7.`,
      );
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  if (seeds.length > MAX_SEEDS) throw new InvalidArgumentError(`Give up to ${MAX_SEEDS} seeds.`);
  return [...new Set(seeds)];
}

function tableOfSpecies(species: SpeciesForecast[]): string {
  const counts = ['start', 'end', 'lowest', 'highest', 'births', 'arrivals'] as const;
  const causes = CAUSES.filter((cause) => cause !== 'scenario' && cause !== 'removed');
  const rows = species.map((one) => {
    const figures = [...counts.map((count) => one[count]), ...causes.map((cause) => one.deaths[cause])];
    return [one.species, ...figures.map(Math.round), one.generations, one.diedOut];
  });
  return tableOf([['species', ...counts, ...causes, 'generations', 'died out'], ...rows]);
}

async function runForecast(scenario: string, options: Options): Promise<void> {
  const { ticks, csv, chart } = options;
  requireDifferentFiles('The scenario, --csv and --chart', [scenario, csv, chart]);
  if (options.seeds && options.seed !== undefined) throw new InputError('Give --seeds or --seed, and not both.');
  const first = await loadBlueprint(scenario, { ...options, seed: options.seeds?.[0] ?? options.seed });
  const seeds = options.seeds ?? [first.plan.seed];
  // Now, and not after hours of work.
  requireWritable(csv, '--csv');
  requireWritable(chart, '--chart');

  const format = 'forecast [{bar}] {percentage}%, {eta_formatted} to go';
  const bar = new SingleBar({
    format,
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    etaBuffer: 100,
  });
  const { nats, cluster = DEFAULT_CLUSTER } = options;
  const bus = nats === undefined ? null : await Bus.connect({ ...options, nats, cluster }, console.error);
  bar.start(seeds.length * ticks, 0);
  const work = {
    seeds,
    ticks,
    workers: workersOf(options),
    // The first has given any warnings.
    blueprintFor: async (seed: number) =>
      seed === seeds[0] ? first : loadBlueprint(scenario, { ...options, seed }, () => {}),
    onProgress: (done: number) => bar.increment(done),
  };
  const forecasts = await (bus ? forecastOnNodes(bus, work) : forecast(work)).finally(() => {
    bar.stop();
    return bus?.close();
  });

  writeFileSync(csv, forecastCsv(forecasts));
  writeFileSync(chart, forecastChart(`Forecast for ${basename(scenario)}`, forecasts));
  const species = summarise(forecasts);
  const runs = forecasts.map(({ seed, hash, birthsPutOff }) => ({ seed, hash, birthsPutOff }));
  if (runs.some(({ birthsPutOff }) => birthsPutOff > 0))
    console.error('The world reached its capacity, and births waited. "ecology: {capacity: N}" raises it.');
  printResult(
    options.json,
    { ticks, seeds: runs, species, csv, chart },
    () => `${tableOfSpecies(species)}\nWrote ${csv} and ${chart}.`,
  );
}

export function addForecastCommand(program: Command): void {
  const command = program
    .command('forecast')
    .description('run a scenario headless on several seeds, and report how its species fare')
    .argument('<scenario>', 'a scenario file, or the name of a shipped one')
    .requiredOption(
      '--ticks <count>',
      'how many ticks to run; 54000 make an hour',
      integerOption('the ticks', 1, 2 ** 30),
    )
    .option('--seeds <seeds>', "a range such as 1..10, or a list such as 3,7 (default: the scenario's)", parseSeeds)
    .option('--csv <file>', 'where to write the ledger', 'forecast.csv')
    .option('--chart <file>', 'where to write the chart, as SVG', 'forecast.svg');
  addNatsOptions(addWorldOptions(command), 'spread the seeds over the nodes at this NATS').action(runForecast);
}
