import { setTimeout as sleep } from 'node:timers/promises';
import { type BandInput, reject, type Verdict } from '../../workers/sim/index.ts';
import { tryToLock } from './lock.ts';
import { recover } from './recover.ts';
import type { WorldStore } from './sqlite/world-store.ts';

const POLL_MS = 100;
/** A server that is still replaying after a crash takes up to a minute to look at its mail. */
const PATIENCE_MS = 90_000;

/** Runs the world for the one tick on which the input enters. */
async function enterAlone(folder: string, store: WorldStore, input: BandInput, workers: number): Promise<Verdict> {
  const verdicts: [number, Verdict][] = [];
  const { pool } = await recover(folder, store, workers, {
    onVerdict: ({ seq }, verdict) => verdicts.push([seq, verdict]),
  });
  try {
    const seq = store.commit({ entries: [{ tick: pool.world.tick + 1, input }] });
    const [verdict] = (await pool.advance({ ticks: 1, inputs: [input] })).verdicts;
    store.commit({ verdicts: [...verdicts, [seq, verdict]] });
    return verdict;
  } finally {
    await pool.close();
  }
}

/** Only whoever holds the lock may add to history: this process if nobody serves the world, or else its server, by mail. */
export async function addBandTo(
  folder: string,
  store: WorldStore,
  input: BandInput,
  workers: number,
): Promise<Verdict> {
  let request: number | undefined;
  try {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(POLL_MS)) {
      const answer = request === undefined ? undefined : store.answerTo(request);
      if (answer) return answer;
      // Once the mail is posted, trying the lock again could keep a restarting server out.
      const unlock = request === undefined ? tryToLock(folder) : null;
      if (unlock) return await enterAlone(folder, store, input, workers).finally(unlock);
      request ??= store.postRequest(input);
    }
    return reject('no-answer', 'The server that holds this world did not answer. Try again.');
  } finally {
    if (request !== undefined) store.withdrawRequest(request);
  }
}
