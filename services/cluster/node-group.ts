import { serialize } from 'node:v8';
import type { GroupListener, ShardGroup } from '../../workers/shards/hosts.ts';
import type { Send } from '../../workers/shards/messages.ts';
import { COORDINATOR } from '../../workers/shards/messages.ts';
import type { ShardWorld } from '../../workers/shards/shard-pool.ts';
import { type Bus, newId } from './bus.ts';
import { receiveAt, Sender } from './channel.ts';
import type { Member } from './members.ts';
import { nameOfMember } from './members.ts';

/** What a node is sent to make it a shard. */
export interface Assignment {
  epoch: string;
  index: number;
  world: ShardWorld;
}

/** A coordinator's or a shard's end of the links within one epoch. */
export class EpochLinks {
  private readonly bus: Bus;
  private readonly epoch: string;
  private readonly senders = new Map<number, Sender>();
  private readonly stopReceiving: () => void;

  constructor(bus: Bus, epoch: string, address: number, receive: (bytes: Uint8Array) => void) {
    this.bus = bus;
    this.epoch = epoch;
    this.stopReceiving = receiveAt(bus, `shard.${epoch}.${address}`, receive);
  }

  readonly send: Send = (to, bytes) => {
    const sender = this.senders.get(to) ?? new Sender(this.bus, `shard.${this.epoch}.${to}`);
    this.senders.set(to, sender);
    sender.send(bytes);
  };

  close(): void {
    this.stopReceiving();
    for (const sender of this.senders.values()) sender.close();
  }
}

/** One epoch's shards, each on a node. */
export class NodeGroup implements ShardGroup {
  readonly epoch = newId();
  readonly processes: Member<'node'>[];
  readonly send: Send;
  isClosed = false;
  private readonly links: EpochLinks;
  private readonly assigning: Sender[] = [];
  /** The nodes that have said that they have their shard. */
  private readonly confirmed = new Set<string>();
  private readonly listener: GroupListener;

  constructor(bus: Bus, nodes: Member<'node'>[], listener: GroupListener) {
    this.processes = nodes;
    this.listener = listener;
    this.links = new EpochLinks(bus, this.epoch, COORDINATOR, listener.receive);
    this.send = this.links.send;
  }

  assign(bus: Bus, world: ShardWorld): void {
    for (const [index, { id }] of this.processes.entries()) {
      const sender = new Sender(bus, `node.${id}`);
      this.assigning.push(sender);
      sender
        .send(serialize({ epoch: this.epoch, index, world } satisfies Assignment))
        .then(() => this.confirmed.add(id));
    }
  }

  /** Against the nodes that there are now. Returns what has happened, if that calls for another group. */
  review(present: Member<'node'>[], wanted: number): string | null {
    for (const node of this.processes) {
      const now = present.find(({ id }) => id === node.id);
      if (now && (now.epoch === this.epoch || !this.confirmed.has(node.id))) continue;
      const news = `The ${nameOfMember(node)} was lost, or NATS cannot reach it. Going back to the last checkpoint, and replaying.`;
      this.listener.onLoss(new Error(news));
      return news;
    }
    const staying = present.filter(({ isLeaving }) => !isLeaving);
    const leaving = present.find(({ epoch, isLeaving }) => isLeaving && epoch === this.epoch);
    if (!leaving && this.processes.length >= Math.min(wanted, staying.length)) return null;
    this.listener.onBetterGroup();
    return leaving ? `The ${nameOfMember(leaving)} is leaving.` : 'A node has joined, and takes a share of the world.';
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.links.close();
    for (const sender of this.assigning) sender.close();
  }
}
