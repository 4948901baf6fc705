import { setTimeout as sleep } from 'node:timers/promises';
import type { GroupListener, ShardGroup, ShardHosts } from '../../workers/shards/hosts.ts';
import type { ShardWorld } from '../../workers/shards/shard-pool.ts';
import { InputError } from '../input-error.ts';
import type { Bus } from './bus.ts';
import { Lease } from './lease.ts';
import type { Member } from './members.ts';
import { Members, versionMismatch } from './members.ts';
import { NodeGroup } from './node-group.ts';

/** Nodes that start together with the world have this long to appear. */
const GATHER_MS = 4000;
const POLL_MS = 50;
const REMEMBERED_RELAYS = 50;

/** A cluster, as the one process that runs its world has it: the lease, and the nodes to put shards on. */
export class Cluster implements ShardHosts {
  readonly recovers = true;
  readonly bus: Bus;
  readonly members: Members;
  /** Whether relays can attach. */
  hasGateway = false;
  /** How long to wait once every node is gone. */
  nodeTimeoutMs = Number.POSITIVE_INFINITY;
  /** Called when the shards must be reassigned, which the pool does with its next task. */
  onChange: () => void = () => undefined;
  /** Relays that it has given up on, which must attach again. */
  private droppedRelays: string[] = [];
  private lease: Lease | undefined;
  private group: NodeGroup | undefined;
  private wanted = 0;
  private waiting = 0;
  private lastNews: string | null = null;
  private readonly versionMismatches = new Map<string, string>();

  private constructor(bus: Bus) {
    this.bus = bus;
    this.members = new Members(bus, ['node', 'relay'], () => {
      const { lease, group, hasGateway, droppedRelays } = this;
      return lease?.isValid
        ? { kind: 'serve', epoch: group?.isClosed === false ? group.epoch : null, hasGateway, droppedRelays }
        : null;
    });
    this.members.on('beat', (member) => this.review(member)).on('gone', (member) => this.review(member));
  }

  static async take(bus: Bus, onLost: (error: InputError) => void): Promise<Cluster> {
    const cluster = new Cluster(bus);
    const { id, pid, host } = cluster.members.self;
    try {
      // First, since a node of another version stops as soon as it hears of this.
      await cluster.members.discover();
      cluster.lease = await Lease.take(bus, `process ${pid} on ${host} (${id})`, onLost);
      return cluster;
    } catch (error) {
      await cluster.close();
      throw error;
    }
  }

  get nodes(): Member<'node'>[] {
    return this.members.of('node').filter(({ isLeaving }) => !isLeaving);
  }

  /** Whether the world stands still for want of NATS or of nodes. */
  get isStalled(): boolean {
    return this.waiting > 0 || !this.lease?.isValid;
  }

  async requireNodes(count: number): Promise<void> {
    for (let waited = 0; waited < GATHER_MS && this.nodes.length < count; waited += POLL_MS) await sleep(POLL_MS);
    const found = this.nodes.length;
    if (found >= count) return;
    const advice = `Start more with "steppe node --nats URL"${found > 0 ? `, or use --shards ${found}` : ''}.`;
    const lack = `Too few nodes: --shards ${count} needs ${count}, and the cluster "${this.bus.cluster}" has ${found}.`;
    throw new InputError([lack, ...this.versionMismatches.values(), advice].join(' '));
  }

  /** Nothing may be written or run without the lease, since another process may have it by now. */
  async untilLeased(): Promise<void> {
    while (!this.lease?.isValid) await sleep(POLL_MS);
  }

  hasDropped(id: string): boolean {
    return this.droppedRelays.includes(id);
  }

  dropRelay(id: string): void {
    if (!this.hasDropped(id)) this.droppedRelays = [...this.droppedRelays, id].slice(-REMEMBERED_RELAYS);
  }

  async start(world: ShardWorld, count: number, listener: GroupListener): Promise<ShardGroup> {
    await this.untilNodes();
    await this.group?.close();
    const group = new NodeGroup(this.bus, this.nodes.slice(0, count), listener);
    [this.group, this.wanted, this.lastNews] = [group, count, null];
    // Before the assignments, or a node could hear of the last epoch after its own and give that up.
    this.members.beat();
    group.assign(this.bus, world);
    return group;
  }

  async close(): Promise<void> {
    this.members.close();
    await this.lease?.release();
    await this.bus.close();
  }

  private async untilNodes(): Promise<void> {
    const isReady = () => this.lease?.isValid && this.nodes.length > 0;
    if (isReady()) return;
    this.bus.log('No node can be reached. The world waits for one.');
    this.waiting++;
    try {
      for (const start = Date.now(); !isReady(); await sleep(POLL_MS))
        if (Date.now() - start > this.nodeTimeoutMs)
          throw new InputError('Every node was lost, and none has come back.');
      // After an outage they all come back at about the same time.
      await this.members.discover();
    } finally {
      this.waiting--;
    }
    return this.untilNodes();
  }

  private review(member: Member): void {
    const { members, group, bus } = this;
    if (member.version !== members.self.version && !this.versionMismatches.has(member.id)) {
      const mismatch = versionMismatch(member, members.self);
      // One that is restarted again and again has a new id each time.
      if (this.versionMismatches.size >= REMEMBERED_RELAYS) this.versionMismatches.clear();
      this.versionMismatches.set(member.id, mismatch);
      bus.log(mismatch);
    }
    const news = group?.isClosed === false ? group.review(members.of('node'), this.wanted) : null;
    if (news && news !== this.lastNews) {
      bus.log(news);
      this.onChange();
    }
    this.lastNews = news;
  }
}
