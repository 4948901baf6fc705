import type { LoadReport } from '../../services/tools/load/load.ts';

export const MB = 1024 * 1024;

/** Sizes are in bytes. */
export interface Sample {
  seconds: number;
  rss: number;
  heap: number;
  cpuSeconds: number;
  database: number;
  writeAhead: number;
  checkpoints: number;
  checkpointTick: number;
}

/** In half an hour the busy players give 72,000 orders, so a leak of 50 bytes an order would be over this. */
const HEAP_GROWTH = 3 * MB;
const RSS_GROWTH = 16 * MB;
/** The journal is outside the budget. */
const JOURNAL_BYTES_AN_ORDER = 400;
/** SQLite folds its log in at 1,000 pages of 16 KiB. */
const WRITE_AHEAD = 20 * MB;
/** Snapshots are due 133 ms apart. */
const LATE_MS = 2 * 133;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const inMb = (bytes: number) => Math.round((10 * bytes) / MB) / 10;

/** Garbage comes and goes, so a leak shows in the low values: the tenth percentile of each quarter of the run. */
function floorsOf(values: number[]): number[] {
  return [0, 1, 2, 3].map((quarter) => {
    const part = values.slice((quarter * values.length) / 4, ((quarter + 1) * values.length) / 4);
    return part.sort((a, b) => a - b)[Math.floor(part.length / 10)];
  });
}

export function judgeSoak(
  samples: Sample[],
  rounds: LoadReport[],
  busy: { sent: number; accepted: number }[],
  budget: number,
) {
  const all = (name: keyof Sample) => samples.map((sample) => sample[name]);
  const most = (name: keyof Sample) => Math.max(...all(name));
  const total = (count: (round: LoadReport) => number) => sum(rounds.map(count));
  const [rss, heap] = [floorsOf(all('rss')), floorsOf(all('heap'))];
  // A bot sends two orders for each that it times.
  const orders = 2 * total((round) => round.orders.sent) + sum(busy.map(({ sent }) => sent));
  // Twice the budget, for part-filled pages and a new checkpoint beside those that it replaces.
  const databaseAllowed = samples[0]?.database + 2 * budget + orders * JOURNAL_BYTES_AN_ORDER;
  const stream = {
    slowestTickRate: Math.min(...rounds.map(({ tickRate }) => tickRate)),
    fewestSnapshotsPerSecond: Math.min(...rounds.map(({ snapshotsPerSecond }) => snapshotsPerSecond?.least ?? 0)),
    worstP99GapMs: Math.max(...rounds.map(({ gapMs }) => gapMs?.p99 ?? Infinity)),
    worstGapMs: Math.max(...rounds.map(({ gapMs }) => gapMs?.worst ?? Infinity)),
    orders,
    busy,
    stalls: total(({ slow }) => slow.stalls),
    resumed: total(({ slow }) => slow.resumed),
    skippedAhead: total(({ slow }) => slow.skips),
    pestsClosed: total(({ pests }) => pests.closed),
    faults: rounds.flatMap(({ faults }) => Object.keys(faults)),
  };
  return {
    memoryMb: { rssByQuarter: rss.map(inMb), heapByQuarter: heap.map(inMb), mostRss: inMb(most('rss')) },
    diskMb: {
      budget: inMb(budget),
      mostCheckpoints: inMb(most('checkpoints')),
      mostDatabase: inMb(most('database')),
      databaseAllowed: inMb(databaseAllowed),
      mostWriteAhead: inMb(most('writeAhead')),
    },
    checkpointsWritten: new Set(all('checkpointTick')).size - 1,
    stream,
    cores: {
      server: (most('cpuSeconds') - samples[0]?.cpuSeconds) / most('seconds'),
      generator: total(({ generatorCores }) => generatorCores) / rounds.length,
    },
    verdicts: {
      // The first quarter is the warm-up.
      memoryFlat: rss[3] - rss[1] <= RSS_GROWTH && heap[3] - heap[1] <= HEAP_GROWTH,
      diskWithinBudget:
        most('checkpointTick') > 0 &&
        most('checkpoints') <= budget &&
        most('database') <= databaseAllowed &&
        most('writeAhead') <= WRITE_AHEAD + budget,
      snapshotsOnTime: rounds.length > 0 && stream.fewestSnapshotsPerSecond >= 7 && stream.worstP99GapMs <= LATE_MS,
      clientsCorrect: stream.faults.length === 0 && stream.resumed > 0,
    },
  };
}
