import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';

/** Histograms hold whole numbers above 0, so times go in as microseconds. */
export function recordMs(histogram: RecordableHistogram, milliseconds: number): void {
  histogram.record(Math.max(1, Math.round(milliseconds * 1000)));
}

export function percentilesMs(histogram: RecordableHistogram) {
  if (histogram.count === 0) return null;
  const at = (percentile: number) => histogram.percentile(percentile) / 1000;
  return { median: at(50), p90: at(90), p99: at(99), worst: histogram.max / 1000 };
}

/** What all the clients saw in one stretch of time. Its size does not grow with that time. */
export class Readings {
  readonly gaps = createHistogram();
  readonly latencies = createHistogram();
  bytes = 0;
  /** From the viewers that decode. */
  readonly sample = { frames: 0, bytes: 0, inView: 0, sent: 0, moving: 0, overviews: 0 };
  readonly slow = { stalls: 0, resumed: 0, skips: 0 };
  readonly orders = { sent: 0, rejected: 0, unseen: 0 };
  readonly pests = { messages: 0, errors: 0, closed: 0 };
}

/** What every client is given. `readings` is replaced once all have joined, so that joining is not measured. */
export interface Trial {
  readings: Readings;
  /** What went wrong for a client that behaved, and for how many. */
  readonly faults: Map<string, number>;
}

export function noteFault({ faults }: Trial, fault: string): void {
  faults.set(fault, (faults.get(fault) ?? 0) + 1);
}

export interface LoadClient {
  /** Called about once a second. */
  act(): void;
  leave(): void;
}
