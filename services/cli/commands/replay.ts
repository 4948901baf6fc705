import type { Command } from 'commander';
import { Playback } from '../../host/playback.ts';
import { recover } from '../../store/recover.ts';
import { withStore } from '../../store/sqlite/world-store.ts';
import { workersOf } from '../../worker-count.ts';
import { addNetworkOptions, adminToken, hostWorld, log, showReplayProgress } from '../hosting.ts';
import { addWorkersOption, parseTick } from '../options.ts';
import type { NetworkOptions } from '../serving-options.ts';

interface ReplayOptions extends NetworkOptions {
  tick?: number;
  workers?: number;
}

async function replay(folder: string, options: ReplayOptions): Promise<void> {
  const token = adminToken();
  return withStore(folder, { readOnly: true }, async (store) => {
    const remake = async (tick = store.checkpoints().at(0)?.tick) => {
      const { pool, notes } = await recover(folder, store, workersOf(options), {
        tick,
        onProgress: showReplayProgress(),
      });
      for (const note of notes) log(note);
      return pool;
    };
    await hostWorld(await remake(options.tick), options, { token, remake, playback: new Playback(store) });
  });
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay <dir>')
    .description("show a stored world's past, read-only, even while it is served")
    .option('--tick <tick>', 'where to start (default: the beginning)', parseTick);
  addWorkersOption(command).option('--json', 'print one JSON value');
  addNetworkOptions(command).action(replay);
}
