import { type Command, InvalidArgumentError } from 'commander';
import type { Placement, PlacementOptions } from '../../cluster/placement.ts';
import { withPlacement } from '../../cluster/placement.ts';
import { InputError } from '../../input-error.ts';
import { loadBlueprint } from '../../scenario/load.ts';
import { secondsOf } from '../../scenario/quantities.ts';
import { explainingFailures } from '../../store/errors.ts';
import { Persistence } from '../../store/live/persistence.ts';
import { openStorage } from '../../store/live/storage.ts';
import { conflictsWith } from '../../store/origin.ts';
import { holdsWorld } from '../../store/sqlite/database.ts';
import { withStore } from '../../store/sqlite/world-store.ts';
import { requireTicksLeft } from '../../tick-limit.ts';
import { addPlacementOptions } from '../cluster-options.ts';
import { addNetworkOptions, adminToken, hostWorld, inform, log, showReplayProgress } from '../hosting.ts';
import { makeStoredWorld } from '../new-world.ts';
import { addWorldOptions, DEFAULT_SCENARIO, parseWorldTime, type WorldOptions } from '../options.ts';
import { type NetworkOptions, parseSize } from '../serving-options.ts';

interface ServeOptions extends WorldOptions, NetworkOptions, PlacementOptions {
  scenario?: string;
  create?: boolean;
  checkpointEvery?: number;
  diskBudget?: number;
  keepHistory?: number;
}

function parseInterval(text: string): number {
  const seconds = secondsOf(text);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('Give a duration, such as 30s or 5min.');
}

function parseStepTimeout(text: string): number {
  const seconds = parseInterval(text);
  if (seconds <= secondsOf('1d')) return seconds;
  throw new InvalidArgumentError('Give at most 1d, or leave it out to wait for ever.');
}

async function makeWorld(folder: string, options: ServeOptions): Promise<void> {
  const { scenario = DEFAULT_SCENARIO } = options;
  if (options.scenario === undefined && !options.create)
    throw new InputError(`${folder}: holds no world. To make one there, add --scenario NAME or --create.`);
  await makeStoredWorld(folder, scenario, options);
  inform(`Made a new world in ${folder}.`);
}

/** It only reads, so a world that is refused is left untouched. */
async function checkStored(folder: string, options: ServeOptions): Promise<void> {
  const [origin, reached] = await withStore(
    folder,
    { readOnly: true },
    (store) => [store.origin(), store.reached()] as const,
  );
  requireTicksLeft(reached, 1);
  const conflicts = await conflictsWith(origin, options);
  if (conflicts.length === 0) return;
  throw new InputError(
    `${folder}: holds a world made from "${origin.scenario}", which conflicts with the one asked for: ${conflicts.join('; ')}. Leave out what differs to carry on with it, or give another folder.`,
  );
}

async function serveStored(
  folder: string,
  options: ServeOptions,
  token: string,
  { open, cluster }: Placement,
): Promise<void> {
  await (holdsWorld(folder) ? checkStored(folder, options) : makeWorld(folder, options));
  const storage = await openStorage(folder, inform);
  try {
    const onProgress = showReplayProgress();
    const persistence = new Persistence(folder, storage, { ...options, workers: open, log, onProgress });
    const { pool, orders } = await persistence.resume();
    if (pool.world.tick > 0) inform(`Carrying on from tick ${pool.world.tick} of ${folder}.`);
    await hostWorld(pool, options, { token, persistence, orders, cluster });
  } finally {
    await storage.close();
  }
}

async function serveThrowaway(options: ServeOptions, token: string, { open, cluster }: Placement): Promise<void> {
  const { scenario = DEFAULT_SCENARIO } = options;
  const load = (seed = options.seed) => loadBlueprint(scenario, { ...options, seed });
  const remake = async (seed?: number) => open(await load(seed));
  const { intro, ...blueprint } = await load();
  await hostWorld(await open(blueprint), options, { token, remake, intro, cluster });
}

async function serve(folder: string | undefined, options: ServeOptions): Promise<void> {
  const token = adminToken();
  if (options.stepTimeout && !options.lockstep) throw new InputError('--step-timeout goes only with --lockstep.');
  const hasStorageOptions =
    options.create || options.checkpointEvery || options.diskBudget || options.keepHistory !== undefined;
  if (folder === undefined && hasStorageOptions)
    throw new InputError(
      '--create, --checkpoint-every, --disk-budget and --keep-history are for a stored world. Give its folder.',
    );
  await withPlacement(options, log, (placement) => {
    if (placement.cluster) placement.cluster.nodeTimeoutMs = Number.POSITIVE_INFINITY;
    if (folder === undefined) return serveThrowaway(options, token, placement);
    return explainingFailures(folder, 'written', () => serveStored(folder, options, token, placement));
  });
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve [dir]')
    .description('host the world in a folder, or else a throwaway one, and the viewer that shows it')
    .option('--scenario <scenario>', `a scenario file, or the name of a shipped one (default: ${DEFAULT_SCENARIO})`)
    .option('--create', 'make a world in the folder if it holds none')
    .option('--checkpoint-every <duration>', 'default: after 20s of tick work, or 10min', parseInterval)
    .option('--disk-budget <size>', 'the room that checkpoints may take (default: 1GB)', parseSize)
    .option(
      '--keep-history <duration>',
      'drop history older than this much world time (default: keep all)',
      parseWorldTime,
    )
    .option('--lockstep', 'run no clock: the world advances when every connected band asks for a step')
    .option('--step-timeout <duration>', 'in lockstep, move on without a band after this long', parseStepTimeout);
  addNetworkOptions(addPlacementOptions(addWorldOptions(command))).action(serve);
}
