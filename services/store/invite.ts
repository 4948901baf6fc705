import { setTimeout as sleep } from 'node:timers/promises';
import { type BandInput, reject, type Verdict } from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import { requireTicksLeft } from '../tick-limit.ts';
import type { PersistenceOptions } from './live/persistence.ts';
import { withResumedWorld } from './live/resume.ts';
import { lockWorld, type Unlock } from './lock.ts';
import { FORMAT_VERSION, formatOf } from './sqlite/schema.ts';
import { type WorldStore, withStore } from './sqlite/world-store.ts';

const POLL_MS = 100;
/** A server that is still replaying after a crash takes up to a minute to look at its mail. */
const TIMEOUT_MS = 90_000;

/** Runs the world for the one tick on which the input enters. */
function addOffline(folder: string, unlock: Unlock, input: BandInput, options: PersistenceOptions): Promise<Verdict> {
  return withResumedWorld(folder, unlock, options, async (storage, pool) => {
    requireTicksLeft(pool.world.tick, 1);
    const seq = await storage.call((store) => store.commit({ entries: [{ tick: pool.world.tick + 1, input }] }));
    const [verdict] = (await pool.advance({ ticks: 1, inputs: [input] })).verdicts;
    await storage.call((store) => store.commit({ verdicts: [[seq, verdict]] }));
    return verdict;
  });
}

/** Returns null if the server stops before it answers. */
async function askServer(folder: string, store: WorldStore, input: BandInput): Promise<Verdict | null> {
  const request = store.postRequest(input);
  try {
    for (const start = Date.now(); Date.now() - start < TIMEOUT_MS; await sleep(POLL_MS)) {
      const unlock = await lockWorld(folder, 'command');
      unlock?.();
      const answer = store.answerTo(request);
      if (answer || unlock) return answer ?? null;
    }
    return reject('no-answer', 'The server that holds this world did not answer. Try again.');
  } finally {
    store.withdrawRequest(request);
  }
}

/** Only the holder of the lock may add to history: this process if nobody serves the world, or else its server. */
export async function addBandTo(folder: string, input: BandInput, options: PersistenceOptions): Promise<Verdict> {
  for (;;) {
    const unlock = await lockWorld(folder, 'command', options.log);
    if (unlock) return addOffline(folder, unlock, input, options);
    const verdict = await withStore(folder, { readOnly: false }, (store) => askServer(folder, store, input));
    if (verdict) return verdict;
  }
}

/** The first release would take an open invitation for a spectator's token. It refuses a newer format. */
export async function requireNewFormat(folder: string, log: (line: string) => void): Promise<void> {
  if (await withStore(folder, { readOnly: true }, ({ database }) => formatOf(database) === FORMAT_VERSION)) return;
  const unlock = await lockWorld(folder, 'command', log);
  if (!unlock) throw new InputError(`${folder}: is being served by an older Steppe. Upgrade that server first.`);
  await withStore(folder, { readOnly: false }, (store) => store.migrate()).finally(unlock);
}
