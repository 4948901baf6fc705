import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { ShardPool } from '../../workers/shards/shard-pool.ts';
import { InputError } from '../input-error.ts';
import type { Bus } from './bus.ts';
import { receiveAt } from './channel.ts';
import { ForecastWorker } from './forecast-worker.ts';
import type { Role } from './members.ts';
import { Members, versionMismatch } from './members.ts';
import type { Assignment } from './node-group.ts';
import { EpochLinks } from './node-group.ts';

/** A node that is told to stop has this long to hand its shard over. */
const HANDOVER_MS = 10_000;
const POLL_MS = 50;

interface Held {
  epoch: string;
  links: EpochLinks;
  pool: ShardPool;
}

/** Lends a machine to a cluster: it runs the shard that it is given, and while it has none, forecasts. */
export class ClusterNode {
  private readonly bus: Bus;
  private readonly workers: number;
  private readonly onFault: (error: unknown) => void;
  private readonly members: Members;
  private readonly forecasts: ForecastWorker;
  private held: Held | null = null;
  private isLeaving = false;

  constructor(bus: Bus, workers: number, inform: (line: string) => void, onFault: (error: unknown) => void) {
    this.bus = bus;
    this.workers = workers;
    this.onFault = onFault;
    const members = new Members(bus, ['serve'], (): Role => {
      const { held, isLeaving, forecasts } = this;
      return { kind: 'node', workers, epoch: held?.epoch ?? null, isLeaving, forecasts: [...forecasts.jobs.keys()] };
    });
    this.members = members;
    this.forecasts = new ForecastWorker(bus, members, () => (this.held || this.isLeaving ? 0 : workers), inform);
    members.on('beat', (serve) => {
      if (serve.version !== members.self.version) onFault(new InputError(versionMismatch(serve, members.self)));
      else if (serve.kind === 'serve' && serve.epoch !== this.held?.epoch) this.drop();
    });
    members.on('gone', () => members.of('serve').length === 0 && this.drop());
    receiveAt(bus, `node.${members.self.id}`, (bytes) => {
      const assignment: Assignment = deserialize(bytes);
      inform(`Running shard ${assignment.index}.`);
      this.take(assignment);
      // Before the acknowledgement, after which a beat without the shard means that it is lost.
      members.beat();
    });
  }

  async join(): Promise<void> {
    // It answers its own call, which tells the others of it.
    await this.members.discover();
  }

  async leave(handsOver: boolean): Promise<void> {
    this.isLeaving = true;
    this.members.beat();
    this.forecasts.review();
    for (let waited = 0; handsOver && this.held && waited < HANDOVER_MS; waited += POLL_MS) await sleep(POLL_MS);
    this.members.close();
    await Promise.all([this.drop(), this.forecasts.close(), this.bus.close()]);
  }

  private take({ epoch, index, world }: Assignment): void {
    this.drop();
    try {
      const pool = new ShardPool(world, index, this.workers, (to, bytes) => links.send(to, bytes), this.onFault);
      const links: EpochLinks = new EpochLinks(this.bus, epoch, index, pool.link.deliver);
      this.held = { epoch, links, pool };
      this.forecasts.review();
    } catch (error) {
      this.onFault(error);
    }
  }

  private async drop(): Promise<void> {
    const { held } = this;
    if (!held) return;
    this.held = null;
    held.links.close();
    this.forecasts.review();
    await held.pool.close();
  }
}
