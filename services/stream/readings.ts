import type { Readings } from '../host/monitoring/metrics.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { Persistence } from '../store/live/persistence.ts';

async function checkpointAge({ storage }: Persistence): Promise<number> {
  const checkpoints = await storage.call((store) => store.checkpoints());
  return (Date.now() - (checkpoints.at(-1)?.madeAt ?? 0)) / 1000;
}

/** Where the metrics find a served world's figures. None takes a turn, so a busy world can still be scraped. */
export function readingsOf(served: ServedWorld): Readings {
  const { persistence } = served.options;
  const { totals } = served.outbox;
  return {
    tick: () => served.stage.pool.world.tick,
    creatures: () => served.stage.pool.world.totals.living[0],
    paused: () => Number(served.pace.paused),
    connections: () => served.lobby.size,
    clients: () => served.sessions.size,
    queued_bytes: () => served.lobby.queuedBytes,
    sent_bytes_total: () => totals.bytes,
    frames_total: () => totals.frames,
    skipped_frames_total: () => totals.skippedFrames,
    checkpoint_age_seconds: persistence && (() => checkpointAge(persistence)),
  };
}
