#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { AddressSpaceError } from '../../workers/pool/address-space.ts';
import { InputError } from '../input-error.ts';
import { DiskError } from '../store/errors.ts';
import { isDamage } from '../store/sqlite/packing.ts';

/** Only the one that is asked for is loaded: all together take a second. */
const COMMANDS: [names: string[], load: () => Promise<(program: Command) => void>][] = [
  [['serve'], async () => (await import('./commands/serve.ts')).addServeCommand],
  [['run'], async () => (await import('./commands/run.ts')).addRunCommand],
  [['env'], async () => (await import('./commands/env.ts')).addEnvCommand],
  [['check'], async () => (await import('./commands/check.ts')).addCheckCommand],
  [['forecast'], async () => (await import('./commands/forecast.ts')).addForecastCommand],
  [['bench'], async () => (await import('./commands/bench.ts')).addBenchCommand],
  [['load'], async () => (await import('./commands/load.ts')).addLoadCommand],
  [['terrain'], async () => (await import('./commands/terrain.ts')).addTerrainCommand],
  [['sight'], async () => (await import('./commands/sight.ts')).addSightCommand],
  [['route'], async () => (await import('./commands/route.ts')).addRouteCommand],
  [
    ['new', 'verify', 'backup', 'restore', 'fork', 'prune'],
    async () => (await import('./commands/worlds.ts')).addWorldCommands,
  ],
  [['node'], async () => (await import('./commands/node.ts')).addNodeCommand],
  [['relay'], async () => (await import('./commands/relay.ts')).addRelayCommand],
  [['replay'], async () => (await import('./commands/replay.ts')).addReplayCommand],
  [['invite', 'token'], async () => (await import('./commands/access.ts')).addAccessCommands],
];

const { version, description } = createRequire(import.meta.url)('#package');

const program = new Command('steppe')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride();
const wanted = COMMANDS.filter(([names]) => names.includes(process.argv[2]));
for (const [, load] of wanted.length > 0 ? wanted : COMMANDS) (await load())(program);

// A reader that has had enough, such as `head`, is no failure. Nor is a terminal that has closed.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && !(error.code === 'EIO' && stream.isTTY)) throw error;
  });

/** Says what went wrong, and returns the exit status. What the system refused, as on a full disk, needs no stack trace. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // By name, since one from the storage worker has lost its class.
  if (error instanceof Error && [InputError.name, AddressSpaceError.name, 'TooManyShardsError'].includes(error.name)) {
    console.error(error.message);
    return 2;
  }
  if (error instanceof Error && error.name === DiskError.name) {
    console.error(error.message);
    return 1;
  }
  if (isDamage(error)) {
    console.error(`The world is damaged: ${error.message}. Restore it from a backup.`);
    return 2;
  }
  console.error(error instanceof Error && 'syscall' in error ? error.message : error);
  return 1;
}

await program.parseAsync().catch((error) => {
  process.exitCode = report(error);
});
