import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

interface Readings {
  tick(): number;
  creatures(): number;
  clients(): number;
}

const GAUGES: [keyof Readings, string][] = [
  ['tick', 'The last tick that was worked out.'],
  ['creatures', 'Living creatures.'],
  ['clients', 'Websocket clients that have been welcomed.'],
];

/** What `/metrics` tells. Each server has a registry of its own. */
export class Metrics {
  readonly registry = new Registry();
  readonly tickSeconds = new Histogram({
    name: 'steppe_tick_seconds',
    help: 'The time to work out a tick and tell its events. Ticks that were asked for together count once, at their mean.',
    buckets: [0.001, 0.005, 0.01, 0.02, 0.04, 0.0667, 0.1, 0.25, 1],
    registers: [this.registry],
  });

  constructor(readings: Readings) {
    for (const [name, help] of GAUGES) {
      new Gauge({
        name: `steppe_${name}`,
        help,
        registers: [this.registry],
        collect() {
          this.set(readings[name]());
        },
      });
    }
  }

  /** Adds memory, CPU and event-loop delay. Their observers last as long as the process. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry });
  }
}
