import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

/** Figures that are kept elsewhere, and read at each scrape. A name that ends in `_total` is a counter. */
const READINGS = {
  tick: 'The last tick that was worked out.',
  creatures: 'Living creatures.',
  paused: '1 while the world is paused, by an admin or by a full disk.',
  connections: 'Open websockets.',
  clients: 'Websocket clients that have been welcomed.',
  queued_bytes: 'Bytes that wait to be sent to websockets, or to be read from them.',
  sent_bytes_total: 'Bytes of messages sent over websockets.',
  frames_total: 'Snapshots and overviews sent.',
  skipped_frames_total: 'Snapshots and overviews not sent, because the client was slow or its view too costly.',
  checkpoint_age_seconds: 'Time since the newest checkpoint was written. Only for a stored world.',
};

export type Readings = { [Name in keyof typeof READINGS]?: () => number | Promise<number> };

const BUCKETS = [0.001, 0.005, 0.01, 0.02, 0.04, 0.0667, 0.1, 0.25, 1];

/** What `/metrics` tells. Each server has a registry of its own. */
export class Metrics {
  readonly registry = new Registry();
  readonly tickSeconds = new Histogram({
    name: 'steppe_tick_seconds',
    help: 'The time to work out a tick and tell its events. Ticks that were asked for together count once, at their mean.',
    buckets: BUCKETS,
    registers: [this.registry],
  });
  readonly sendSeconds = new Histogram({
    name: 'steppe_send_seconds',
    help: 'The time that encoding a round of snapshots kept the next tick waiting.',
    buckets: BUCKETS,
    registers: [this.registry],
  });
  readonly responses = new Counter({
    name: 'steppe_http_responses_total',
    help: 'HTTP responses, by route and status.',
    labelNames: ['route', 'status'],
    registers: [this.registry],
  });
  readonly refusals = new Counter({
    name: 'steppe_refusals_total',
    help: 'Errors sent to websocket clients, and connections cut, by code.',
    labelNames: ['code'],
    registers: [this.registry],
  });
  private readonly phaseSeconds = new Counter({
    name: 'steppe_phase_seconds_total',
    help: 'Time spent in each phase of the tick.',
    labelNames: ['phase'],
    registers: [this.registry],
  });

  /** No reading waits for the scheduler, so a busy world can still be scraped. */
  addReadings(readings: Readings): void {
    for (const [name, help] of Object.entries(READINGS)) {
      const read = readings[name as keyof Readings];
      if (!read) continue;
      const metric: Counter | Gauge = new (name.endsWith('_total') ? Counter : Gauge)({
        name: `steppe_${name}`,
        help,
        registers: [this.registry],
        async collect() {
          const value = await read();
          metric.reset();
          metric.inc(value);
        },
      });
    }
  }

  addPhases(phaseMs: Record<string, number>): void {
    for (const [phase, spent] of Object.entries(phaseMs)) this.phaseSeconds.inc({ phase }, spent / 1000);
  }

  /** Adds memory, CPU and event-loop delay. Their observers last as long as the process. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry });
  }
}
