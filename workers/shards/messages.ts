import { deserialize, serialize } from 'node:v8';
import type { Area } from '../sim/index.ts';
import type { Partition } from './partition.ts';
import type { Patches } from './patches.ts';
import type { Records, Rows } from './records.ts';

/** The address of the coordinator. A shard's is its number. */
export const COORDINATOR = -1;

/** Carries bytes to another address. They may arrive late, out of order or twice, but they must arrive. */
export type Send = (to: number, bytes: Uint8Array) => void;

export interface Link {
  send: Send;
  /** Waits for the next bytes from anyone. */
  receive(): Uint8Array;
}

/** From the coordinator: all that the serial steps changed. The shard then runs the phases. */
export interface Step {
  type: 'step';
  partition: Partition;
  tables: Patches;
  /** The world-wide columns of the creatures that were changed or removed, only woken, or only referred to. */
  changed: Rows;
  woken: Rows;
  mentioned: Rows;
  /** Of those that the shard is to hold: the changed, and those that are new to it. */
  records: Records;
  missiles: Rows;
  wounds: Rows;
  /** The routes to plan. */
  planned: Int32Array;
  /** The keys of creatures that the coordinator is likely to ask for again. */
  wanted: number[];
}

/** From a shard to each neighbour, after the phases. */
export interface Ghosts {
  type: 'ghosts';
  count: number;
  /** Against the last tick's ghosts. */
  creatures: Patches;
  entries: Omit<Records, 'creatures'>;
  mentioned: Rows;
}

export interface ShardLoad {
  /** All that the last step took, and each phase of it. */
  workMs: number;
  phaseMs: Record<string, number>;
  isCompiled: boolean;
  ghosts: number;
  tableBytes: number;
  /** What it has sent to other shards so far. */
  ghostBytes: number;
}

/** From a shard, after the phases: what the serial steps need, of all that it owns. */
export interface Report {
  type: 'report';
  records: Records;
  /** Every creature of these is among the records. */
  areas: Area[];
  requests: Rows;
  wounds: Rows;
  missiles: Rows;
  /** Enough of the leaders whose herds are about to be published. */
  leaders: Rows;
  steering: Patches;
  tiles: Patches;
  load: ShardLoad;
}

/** Creatures that the coordinator asks for, between two steps. */
export interface Wanted {
  keys?: number[];
  areas?: Area[];
  referrersOf?: number;
  all?: true;
}

export type Message =
  | Step
  | Ghosts
  | Report
  // `except` lists the creatures that the coordinator has already loaded, and may have changed.
  | { type: 'load'; wanted: Wanted; except: Int32Array }
  | { type: 'ask'; read: string; argument: unknown }
  | { type: 'answer'; value: unknown };

/** Numbers the messages to each address, so that each is read once and in order. */
export class Mailbox {
  readonly bytes = { sent: 0, received: 0 };
  private readonly address: number;
  private readonly sendBytes: Send;
  private readonly peers = new Map<number, { sent: number; read: number; unread: Map<number, Message> }>();

  constructor(address: number, send: Send) {
    this.address = address;
    this.sendBytes = send;
  }

  /** Returns how many bytes it took. */
  send(to: number, message: Message): number {
    const bytes = serialize([this.address, this.peer(to).sent++, message]);
    this.bytes.sent += bytes.length;
    this.sendBytes(to, bytes);
    return bytes.length;
  }

  accept(bytes: Uint8Array): void {
    const [from, serial, message]: [number, number, Message] = deserialize(bytes);
    this.bytes.received += bytes.length;
    if (serial >= this.peer(from).read) this.peer(from).unread.set(serial, message);
  }

  peek(from: number): Message | undefined {
    const { unread, read } = this.peer(from);
    return unread.get(read);
  }

  /** It must have come. */
  take<Kind extends Message>(from: number): Kind {
    const message = this.peek(from);
    const peer = this.peer(from);
    peer.unread.delete(peer.read++);
    return message as Kind;
  }

  private peer(address: number) {
    const peer = this.peers.get(address) ?? { sent: 0, read: 0, unread: new Map<number, Message>() };
    this.peers.set(address, peer);
    return peer;
  }
}
