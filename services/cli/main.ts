#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError } from '../input-error.ts';
import { isDamage } from '../store/recover.ts';
import { addAccessCommands } from './access.ts';
import { addBenchCommand } from './bench.ts';
import { addCheckCommand } from './check.ts';
import { addForecastCommand } from './forecast.ts';
import { addLoadCommand } from './load.ts';
import { addReplayCommand } from './replay.ts';
import { addRouteCommand } from './route.ts';
import { addRunCommand } from './run.ts';
import { addServeCommand } from './serve.ts';
import { addSightCommand } from './sight.ts';
import { addTerrainCommand } from './terrain.ts';
import { addWorldCommands } from './worlds.ts';

const { version, description } = createRequire(import.meta.url)('#package');

const program = new Command('steppe')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride();
addServeCommand(program);
addRunCommand(program);
addCheckCommand(program);
addForecastCommand(program);
addBenchCommand(program);
addLoadCommand(program);
addTerrainCommand(program);
addSightCommand(program);
addRouteCommand(program);
addWorldCommands(program);
addReplayCommand(program);
addAccessCommands(program);

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    // By name, since one from the storage worker has lost its class.
    const isBadInput = error instanceof Error && error.name === InputError.name;
    if (isDamage(error)) console.error(`The world is damaged: ${error.message}. Restore it from a backup.`);
    else console.error(isBadInput ? (error as Error).message : error);
    process.exitCode = isBadInput || isDamage(error) ? 2 : 1;
  }
}
