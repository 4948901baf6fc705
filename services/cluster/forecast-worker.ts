import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { Blueprint } from '../../workers/pool/create.ts';
import type { SeedForecast } from '../tools/forecast/forecast.ts';
import { forecastSeed } from '../tools/forecast/forecast.ts';
import type { Bus } from './bus.ts';
import { receiveAt, Sender } from './channel.ts';
import type { Members } from './members.ts';

/** Forecasts over nodes. A node with a free worker is in a queue group, and the one that NATS picks takes the next seed. */

const POLL_MS = 20;
/** For a job that does not come, for a client that has gone, and for a cluster without nodes. */
export const PATIENCE_MS = 15_000;

export interface ForecastJob {
  seed: number;
  ticks: number;
  blueprint: Blueprint;
}

export type ForecastProgress = { ticks: number } | { forecast: SeedForecast } | { error: string };

export const queueOf = (version: string) => `forecast.${version.replaceAll('.', '-')}`;

export class ForecastWorker {
  private readonly bus: Bus;
  private readonly members: Members;
  private readonly slots: () => number;
  private readonly inform: (line: string) => void;
  /** By id. */
  readonly jobs = new Map<string, Promise<void>>();
  private leaveQueue: (() => void) | null = null;
  private isClosed = false;

  constructor(bus: Bus, members: Members, slots: () => number, inform: (line: string) => void) {
    this.inform = inform;
    this.bus = bus;
    this.members = members;
    this.slots = slots;
    this.review();
  }

  /** Joins or leaves the queue group, as it has a free worker or not. */
  review(): void {
    if (!this.isClosed && this.jobs.size < this.slots())
      this.leaveQueue ??= this.bus.listen(
        queueOf(this.members.self.version),
        (id) => this.claim(id.toString()),
        'nodes',
      );
    else {
      this.leaveQueue?.();
      this.leaveQueue = null;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.jobs.values());
  }

  private claim(id: string): string {
    const job = this.run(id).finally(() => {
      this.jobs.delete(id);
      this.review();
    });
    this.jobs.set(id, job);
    // Before the answer, after which a beat without the job means that it has been dropped.
    this.members.beat();
    this.review();
    return this.members.self.id;
  }

  private async run(id: string): Promise<void> {
    const results = new Sender(this.bus, `results.${id}`);
    let job: ForecastJob | undefined;
    /** Since when it has waited for the client, if it does. */
    let waitingSince: number | null = Date.now();
    const stopReceiving = receiveAt(this.bus, `job.${id}`, (bytes) => {
      [job, waitingSince] = [deserialize(bytes), null];
    });
    const isAbandoned = () => this.isClosed || Date.now() - (waitingSince ?? Date.now()) > PATIENCE_MS;
    const tell = async (progress: ForecastProgress) => {
      waitingSince ??= Date.now();
      await results.send(serialize(progress));
      waitingSince = null;
    };
    while (!job && !isAbandoned()) await sleep(POLL_MS);
    if (job) {
      const { seed, ticks, blueprint } = job as ForecastJob;
      this.inform(`Forecasting seed ${seed}.`);
      const onProgress = (done: number) => {
        if (isAbandoned()) throw new Error('The forecast was abandoned.');
        tell({ ticks: done });
      };
      const outcome = await forecastSeed(seed, 1, { ticks, blueprintFor: async () => blueprint, onProgress }).then(
        (forecast) => ({ forecast }),
        (error: Error) => ({ error: error.message }),
      );
      // A node that is stopping says nothing, and its seed goes to another.
      if (!this.isClosed) tell(outcome);
      while (results.queuedBytes > 0 && !isAbandoned()) await sleep(POLL_MS);
    }
    stopReceiving();
    results.close();
  }
}
