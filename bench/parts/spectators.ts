import type { LoadReport } from '../../services/tools/load/load.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import type { Plan } from '../plan.ts';
import { answerOf, STEPPE } from '../processes.ts';
import { wildlifeOf, withScratch, withServer } from '../server.ts';

const SEND_RATE = 10;
const BOTS = 16;
const SLOW_VIEWERS = 2;
/** A window's ends can cost a tick or a snapshot. */
const MIN_RATE_SHARE = 0.98;

const keepsRates = ({ tickRate, snapshotsPerSecond, faults }: LoadReport) =>
  tickRate >= MIN_RATE_SHARE * TICKS_PER_SECOND &&
  (snapshotsPerSecond?.least ?? 0) >= MIN_RATE_SHARE * SEND_RATE &&
  Object.keys(faults).length === 0;

/** `steppe load` against `steppe serve`, as a user would run them, with more viewers each time. */
export function measureSpectators(plan: Plan, storage: string[] = []) {
  const { spectators, loadSeconds } = plan;
  return withServer(plan, [...storage, ...wildlifeOf(plan), '--send-rate', SEND_RATE], async ({ url, env }) => {
    const runs = [];
    for (const viewers of spectators) {
      const crowd = ['--viewers', viewers, '--bots', Math.min(BOTS, viewers), '--slow', SLOW_VIEWERS];
      const report = await answerOf<LoadReport>(
        STEPPE,
        ['load', url, ...crowd, '--duration', loadSeconds, '--json'],
        env,
      );
      runs.push({ ...report, holds: keepsRates(report) });
    }
    return runs;
  });
}

/** The same, for longer, on a large world that is stored and checkpointed. */
export function measureServed(plan: Plan) {
  return withScratch((folder) => measureSpectators({ ...plan, ...plan.storedAndServed }, [folder, '--create']));
}
