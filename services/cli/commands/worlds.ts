import type { Command } from 'commander';
import { backUp, forkWorld, restoreBackup } from '../../store/copies.ts';
import { pruneWorld } from '../../store/prune.ts';
import type { ReplayWatcher } from '../../store/recover.ts';
import { verifyWorld } from '../../store/verify.ts';
import { workersOf } from '../../worker-count.ts';
import {
  addWorkersOption,
  addWorldOptions,
  DEFAULT_SCENARIO,
  parseTick,
  parseWorldTime,
  type WorldOptions,
} from '../options.ts';
import { Progress, printResult } from '../output.ts';

interface Options {
  workers?: number;
  json?: boolean;
}

async function withProgress<Result>(work: (watcher: ReplayWatcher) => Promise<Result>): Promise<Result> {
  const progress = new Progress();
  try {
    return await work({ onProgress: (tick, to) => progress.show(`replaying: tick ${tick} of ${to}`) });
  } finally {
    progress.clear();
  }
}

async function makeWorld(folder: string, options: WorldOptions & { scenario: string }): Promise<void> {
  // The other commands here start sooner without the scenario reader.
  const { makeStoredWorld } = await import('../new-world.ts');
  const result = await makeStoredWorld(folder, options.scenario, options);
  printResult(
    options.json,
    result,
    () => `Made a world of ${result.population} creatures in ${folder}. Host it with "steppe serve ${folder}".`,
  );
}

async function verify(folder: string, options: Options & { since: number }): Promise<void> {
  const result = await withProgress((watcher) => verifyWorld(folder, workersOf(options), options.since, watcher));
  for (const line of [...result.notes, ...result.faults]) console.error(line);
  printResult(options.json, result, () =>
    result.ok
      ? `${folder} is whole: tick ${result.tick}, hash ${result.hash}, ${result.checkpoints} checkpoints, ${result.replayed} stretches replayed.`
      : `${folder} is damaged.`,
  );
  if (!result.ok) process.exitCode = 1;
}

async function fork(folder: string, into: string, options: Options & { tick?: number }): Promise<void> {
  const { notes, ...result } = await withProgress((watcher) =>
    forkWorld(folder, into, options.tick, workersOf(options), watcher),
  );
  for (const note of notes) console.error(note);
  printResult(
    options.json,
    result,
    () => `${into} begins at tick ${result.tick} of ${folder}, with the hash ${result.hash}.`,
  );
}

async function prune(folder: string, { keep, ...options }: Options & { keep: number }): Promise<void> {
  const result = await withProgress(({ onProgress }) =>
    pruneWorld(folder, keep, { workers: workersOf(options), log: console.error, onProgress }),
  );
  const megabytes = (result.bytes / 1e6).toFixed(1);
  printResult(
    options.json,
    result,
    () => `The history of ${folder} begins at tick ${result.firstTick}. It takes ${megabytes} MB.`,
  );
}

export function addWorldCommands(program: Command): void {
  const command = (name: string, description: string) => program.command(name).description(description);
  const withJson = (made: Command) => made.option('--json', 'print one JSON value');

  addWorldOptions(command('new <dir>', 'make a stored world'))
    .option('--scenario <scenario>', 'a scenario file, or the name of a shipped one', DEFAULT_SCENARIO)
    .action(makeWorld);
  withJson(
    addWorkersOption(
      command('verify <dir>', "check a world's checksums, and replay it from each checkpoint to the next"),
    ),
  )
    .option('--since <tick>', 'replay only from the checkpoint at or before this tick', parseTick, 0)
    .action(verify);
  withJson(command('backup <dir> <file>', 'copy a world to one file, even while it is served')).action(
    async (folder: string, file: string, options: Options) => {
      const tick = await backUp(folder, file);
      printResult(options.json, { tick, file }, () => `Copied ${folder}, up to tick ${tick}, to ${file}.`);
    },
  );
  withJson(command('restore <file> <dir>', 'make a world from a backup, in a new or empty folder')).action(
    async (file: string, folder: string, options: Options) => {
      const tick = await restoreBackup(file, folder);
      printResult(options.json, { tick }, () => `Restored ${file}, up to tick ${tick}, to ${folder}.`);
    },
  );
  withJson(addWorkersOption(command('fork <dir> <new>', 'make a new world from a tick of an old one')))
    .option('--tick <tick>', 'where to branch (default: the latest)', parseTick)
    .action(fork);
  withJson(addWorkersOption(command('prune <dir>', "drop a stopped world's older history, and give the space back")))
    .requiredOption('--keep <duration>', 'the world time to keep, such as 30d', parseWorldTime)
    .action(prune);
}
