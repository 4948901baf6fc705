import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { Target } from '../../services/tools/load/target.ts';

export interface Scene {
  size: [number, number];
  lead: number;
  at: [number, number];
}

const LONG_NAMES = Array.from({ length: 120 }, (_, index) => String(index).padEnd(128, 'x'));
const order = (fields: object) => ({ type: 'order', id: randomUUID(), ...fields });

/** The messages that cost the server most, each in its own way. `count` differs for each that is sent. */
const MESSAGES = {
  names: () => order({ do: 'wait', to: LONG_NAMES }),
  lists: ({ lead }: Scene) => order({ do: 'wait', to: LONG_NAMES.map((_, zeros) => '0'.repeat(zeros) + lead) }),
  rays: ({ size }: Scene, count: number) =>
    order({ do: 'goto', ray: { from: [1, 3000, 1 + (count % 100)], direction: [size[0], -3000, size[1]] } }),
  routes: ({ size }: Scene, count: number) =>
    order({ do: 'goto', at: [(count * 7919) % size[0], (count * 104_729) % size[1]] }),
  receipts: (_: Scene, count: number) => order({ do: count % 2 ? 'stealth' : 'no-stealth' }),
  targets: () => order({ do: 'attack', target: 2 ** 31 }),
  views: ({ size }: Scene, count: number) => ({ type: 'view', rect: [0, 0, size[0] - (count % 9973), size[1]] }),
  garbage: () => order({ do: 'wait', to: Array(5000).fill({}) }),
};

export const ABUSES = [...(Object.keys(MESSAGES) as (keyof typeof MESSAGES)[]), 'queries', 'joins', 'all'] as const;
export type Abuse = (typeof ABUSES)[number];

/** Just under the limit, so that timers that bunch do not get a socket closed. */
const MESSAGES_A_ROUND = 9;
const ROUND_MS = 100;
const QUERIES_AT_ONCE = 8;

/** One band's player, who does the worst that its limits allow on many sockets. It reads all, and decodes nothing. */
export class GreedyPlayer {
  readonly counts = { sent: 0, received: 0, queries: 0, joins: 0 };
  private readonly target: Target;
  private readonly sockets = new Set<WebSocket>();
  private readonly stopped = new AbortController();

  constructor(target: Target, scene: Scene, abuse: Abuse, sockets: number) {
    this.target = target;
    const does = (kind: string) => abuse === kind || abuse === 'all';
    const kinds = Object.entries(MESSAGES).flatMap(([kind, make]) => (does(kind) ? [make] : []));
    for (let index = 0; index < sockets; index++) {
      const make = kinds[index % kinds.length] ?? MESSAGES.receipts;
      const socket = this.connect({ format: index % 3 ? 'binary' : 'json' });
      socket.once('message', () => this.repeat(() => this.sendRound(socket, () => make(scene, this.counts.sent++))));
    }
    const paths = ['terrain?samples=1024', `creatures/${scene.lead}`, `sight?of=${scene.lead}`, 'world', 'clashes'];
    for (let index = 0; index < QUERIES_AT_ONCE; index++) {
      if (does('queries')) void this.repeat(() => this.query(paths[index % paths.length]));
      if (does('joins')) void this.repeat(() => this.joinAndLeave());
    }
  }

  stop(): void {
    this.stopped.abort();
    for (const socket of this.sockets) socket.terminate();
  }

  private async repeat(act: () => Promise<unknown>): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) await act().catch((error) => signal.aborted || Promise.reject(error));
  }

  private connect(hello: object): WebSocket {
    const socket = new WebSocket(this.target.socketAddress, { skipUTF8Validation: true });
    this.sockets.add(socket);
    socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', token: this.target.token, ...hello })));
    socket.on('message', () => this.counts.received++);
    // A close always follows.
    socket.on('error', () => undefined);
    socket.on('close', () => this.sockets.delete(socket));
    return socket;
  }

  private sendRound(socket: WebSocket, make: () => object): Promise<void> {
    for (let count = 0; count < MESSAGES_A_ROUND; count++)
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount === 0) socket.send(JSON.stringify(make()));
    return sleep(ROUND_MS);
  }

  private async query(path: string): Promise<void> {
    const headers = { authorization: `Bearer ${this.target.token}` };
    await (await fetch(`${this.target.address}/api/${path}`, { headers })).arrayBuffer();
    this.counts.queries++;
  }

  /** It asks for the whole backlog each time. */
  private async joinAndLeave(): Promise<void> {
    const socket = this.connect({ since: 0 });
    await new Promise((resolve) => socket.once('message', () => socket.terminate()).once('close', resolve));
    this.counts.joins++;
  }
}
