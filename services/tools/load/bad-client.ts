import { WebSocket } from 'ws';
import type { LoadClient, Trial } from './readings.ts';
import type { Target } from './target.ts';

/** What each kind sends in a second. */
export const BAD_MESSAGES = {
  flood: Array.from({ length: 1000 }, (_, x) => JSON.stringify({ type: 'view', rect: [x, 0, x + 100, 100] })),
  garbage: [
    '',
    'hello',
    '{"type":"view"',
    'null',
    '['.repeat(8000),
    '{"type":"dance"}',
    '{"type":"view","rect":[1e999,"x",null]}',
    '{"type":"order","id":{},"do":7}',
    '{"type":"hello"}',
    Buffer.from([0xff, 0xfe, 0, 1]),
    'x'.repeat(100_000),
  ],
};

/** Misbehaves, and connects again whenever it is thrown out. */
export class BadClient implements LoadClient {
  private readonly target: Target;
  private readonly trial: Trial;
  private readonly messages: (string | Buffer)[];
  private socket: WebSocket | null = null;

  constructor(target: Target, trial: Trial, kind: keyof typeof BAD_MESSAGES) {
    this.target = target;
    this.trial = trial;
    this.messages = BAD_MESSAGES[kind];
  }

  act(): void {
    if (!this.socket) this.connect();
    else if (this.socket.readyState === WebSocket.OPEN && this.socket.bufferedAmount === 0) this.sendAll(this.socket);
  }

  leave(): void {
    this.socket?.terminate();
  }

  private connect(): void {
    const socket = new WebSocket(this.target.socketAddress, { perMessageDeflate: false });
    this.socket = socket;
    socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', token: this.target.token })));
    socket.once('message', () => this.sendAll(socket));
    socket.on('message', (data: Buffer) => {
      if (data.toString('utf8', 0, 15) === '{"type":"error"') this.trial.readings.pests.errors++;
    });
    // A close always follows.
    socket.on('error', () => undefined);
    socket.on('close', () => {
      this.trial.readings.pests.closed++;
      this.socket = null;
    });
  }

  private sendAll(socket: WebSocket): void {
    for (const message of this.messages) socket.send(message);
    this.trial.readings.pests.messages += this.messages.length;
  }
}
