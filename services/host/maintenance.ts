import { setTimeout as sleep } from 'node:timers/promises';
import type { Persistence } from '../store/live/persistence.ts';
import type { ServedWorld } from './served-world.ts';

const ROUND_MS = 400;
const ATTENDANCE_MS = 60_000;
const RETRY_DISK_MS = 1000;

/** Bands that `steppe invite` has asked for. They wait for a tick, so nothing waits for them. */
async function serveInvitations(served: ServedWorld, { storage }: Persistence): Promise<void> {
  const report = (error: Error) => served.options.log(`An invitation could not be served: ${error.message}`);
  const requests = await storage.call((store) => store.takeRequests()).catch(report);
  for (const { id, input } of requests ?? []) {
    served
      .change(input)
      .then(({ verdict }) => storage.call((store) => store.answerRequest(id, verdict)))
      .catch(report);
  }
}

/** Background tasks of a stored world, which run whether or not it ticks. Returns a function that ends it. */
export function startMaintenance(served: ServedWorld): () => Promise<void> {
  const { persistence, playback, onFault } = served.options;
  const stop = new AbortController();
  const rest = (milliseconds: number) => sleep(milliseconds, true, { signal: stop.signal }).catch(() => false);
  const every = async (milliseconds: number, task: () => Promise<unknown>) => {
    while (await rest(milliseconds)) await task();
  };
  // Each has a loop of its own, so that a long job cannot delay a revocation or the record of the tick.
  const loops: Promise<void>[] = [];
  if (persistence || playback) {
    loops.push(every(ROUND_MS, () => served.tokens.refresh().then(() => served.closeRevoked())));
  }
  if (persistence) {
    const { journal, checkpointer } = persistence;
    loops.push(
      every(ROUND_MS, async () => (await journal.flush()) && serveInvitations(served, persistence)),
      every(ATTENDANCE_MS, async () => served.noteAttendance()),
      every(ROUND_MS, async () => journal.refusal ?? served.attendance.save()),
      every(RETRY_DISK_MS, async () => journal.refusal && journal.retry()),
      every(ROUND_MS, () =>
        served.runJob(async ({ pool }) => checkpointer.isDue(pool.world.tick) && checkpointer.begin(pool)),
      ),
    );
  }
  const ended = Promise.all(loops.map((loop) => loop.catch(onFault)));
  return async () => {
    stop.abort();
    await ended;
  };
}
