#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError } from '../input-error.ts';
import { addBenchCommand } from './bench.ts';
import { addRouteCommand } from './route.ts';
import { addRunCommand } from './run.ts';
import { addServeCommand } from './serve.ts';
import { addSightCommand } from './sight.ts';
import { addTerrainCommand } from './terrain.ts';

const { version, description } = createRequire(import.meta.url)('#package');

const program = new Command('steppe')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride();
addServeCommand(program);
addRunCommand(program);
addBenchCommand(program);
addTerrainCommand(program);
addSightCommand(program);
addRouteCommand(program);

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(error instanceof InputError ? error.message : error);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
