import { deserialize, serialize } from 'node:v8';
import type { Bus } from '../cluster/bus.ts';
import { receiveAt, Sender } from '../cluster/channel.ts';

/** What a relay and its world tell each other. Each is about one websocket or one HTTP request, by the relay's number for it. */
export const enum Op {
  // Either way.
  Text,
  Binary,
  Ping,
  Pong,
  Close,
  Http,
  // From the relay.
  Open,
  /** How many bytes wait on a slow socket, or 0 once it has caught up. */
  Buffered,
  // From the world.
  Terminate,
  Pause,
  Resume,
  MaxPayload,
}

export interface Caller {
  address: string;
  isForwarded: boolean;
}

export interface HttpRequest {
  address: string;
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: Buffer;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export function pickHeaders(headers: Record<string, unknown>, names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (headers[name] === undefined ? [] : [[name, String(headers[name])]])),
  );
}

/** Sends all of a turn of the event loop as one message, in which a frame that many sockets get stands once. */
export class TunnelWriter {
  readonly sender: Sender;
  private readonly from: string;
  private ops: number[] = [];
  private values = new Map<unknown, number>();

  constructor(bus: Bus, from: string, to: string) {
    this.from = from;
    this.sender = new Sender(bus, `tunnel.${to}`);
  }

  write(op: Op, target: number, value?: unknown): void {
    if (this.ops.length === 0) setImmediate(() => this.flush());
    const place = this.values.get(value) ?? this.values.set(value, this.values.size).size - 1;
    this.ops.push(op, target, place);
  }

  private flush(): void {
    this.sender.send(serialize([this.from, Int32Array.from(this.ops), [...this.values.keys()]]));
    [this.ops, this.values] = [[], new Map()];
  }
}

export type TunnelReader = (op: Op, target: number, value: unknown) => void;

/** `readerOf` gives undefined for a sender that is not to be heard. Returns what ends it. */
export function readTunnel(bus: Bus, id: string, readerOf: (from: string) => TunnelReader | undefined): () => void {
  return receiveAt(bus, `tunnel.${id}`, (bytes) => {
    const [from, ops, values]: [string, Int32Array, unknown[]] = deserialize(bytes);
    const read = readerOf(from);
    for (let at = 0; read && at < ops.length; at += 3) read(ops[at], ops[at + 1], values[ops[at + 2]]);
  });
}
