import type { Command } from 'commander';
import { type Alarm, Watchdog } from '../../../workers/queries/watchdog.ts';
import { censusOf } from '../../../workers/sim/index.ts';
import type { Placement, PlacementOptions } from '../../cluster/placement.ts';
import { withPlacement } from '../../cluster/placement.ts';
import { loadBlueprint } from '../../scenario/load.ts';
import { addPlacementOptions } from '../cluster-options.ts';
import { addWorldOptions, integerOption, type WorldOptions } from '../options.ts';
import { JsonLinesFile, Progress, printResult, requireDifferentFiles, requireWritable } from '../output.ts';

interface RunOptions extends WorldOptions, PlacementOptions {
  ticks: number;
  trace?: string;
  events?: string;
  watchdog?: boolean;
}

/** A batch is sized to about this many creature-ticks, or trace lines, so that progress shows and memory stays flat. */
const BATCH_WORK = 5_000_000;
const BATCH_LINES = 20_000;
const MAX_BATCH = 1000;

function describeAlarm({ tick, id, name, species, kind, actions, x, z }: Alarm): string {
  const who = `${species} ${id}${name === null ? '' : ` (${JSON.stringify(name)})`}`;
  return `Tick ${tick}: ${who} is ${kind} at [${Math.round(x)}, ${Math.round(z)}]: ${actions.join(' and ')}.`;
}

async function run(scenario: string, options: RunOptions, { open }: Placement): Promise<void> {
  requireDifferentFiles('The scenario, --trace and --events', [scenario, options.trace, options.events]);
  const blueprint = await loadBlueprint(scenario, options);
  // Opening the trace empties it, so the other must be known to open first.
  if (options.events !== undefined) requireWritable(options.events, '--events');
  const trace = options.trace === undefined ? null : new JsonLinesFile(options.trace, '--trace');
  const events = options.events === undefined ? null : new JsonLinesFile(options.events, '--events');
  const { capacity, names } = blueprint.plan;
  const batch = Math.ceil(Math.min(MAX_BATCH, BATCH_WORK / capacity, trace ? BATCH_LINES / names.length : MAX_BATCH));
  const progress = new Progress();
  const pool = await open(blueprint);
  try {
    const { world } = pool;
    const watchdog = options.watchdog ? new Watchdog(world) : null;
    while (world.tick < options.ticks) {
      const ticks = watchdog ? 1 : Math.min(batch, options.ticks - world.tick);
      const result = await pool.advance({ ticks, trace: trace !== null, events: events ? 'all' : 'orders' });
      if (watchdog) await pool.load('all');
      watchdog?.observe();
      trace?.write(result.trace);
      events?.write(result.events);
      for (const event of result.events) {
        if (event.kind !== 'order' || event.status !== 'rejected') continue;
        console.error(`Tick ${event.tick}: an order of band "${event.band}" was rejected. ${event.message}`);
      }
      progress.show(`tick ${world.tick} of ${options.ticks}`);
    }
    progress.clear();
    const result = {
      tick: world.tick,
      hash: await pool.read('hash'),
      population: world.totals.living[0],
      census: censusOf(world),
      carcasses: world.totals.carcasses[0],
      ...(watchdog && { watchdog: watchdog.alarms }),
    };
    for (const alarm of watchdog?.alarms ?? []) console.error(describeAlarm(alarm));
    if (watchdog?.alarms.length) process.exitCode = 1;
    printResult(options.json, result, () =>
      [
        `tick ${result.tick}, hash ${result.hash}`,
        `${result.population} living, ${result.carcasses} carcasses`,
        ...Object.entries(result.census).map(([species, living]) => `${String(living).padStart(9)} ${species}`),
      ].join('\n'),
    );
  } finally {
    trace?.close();
    events?.close();
    await pool.close();
  }
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('run a scenario headless, at full speed')
    .argument('<scenario>', 'a scenario file, or the name of a shipped one')
    .requiredOption(
      '--ticks <count>',
      'how many ticks to run; 15 make a second',
      integerOption('the ticks', 0, 2 ** 30),
    )
    .option('--trace <file>', 'write a JSON line a tick for each named creature')
    .option('--events <file>', 'write a JSON line for each hit, death, birth and change in an order')
    .option(
      '--watchdog',
      'report creatures that are stuck, orbiting, making no headway or flipping between two actions, and exit 1 if any',
    );
  addPlacementOptions(addWorldOptions(command)).action((scenario: string, options: RunOptions) =>
    withPlacement(options, console.error, (placement) => run(scenario, options, placement)),
  );
}
