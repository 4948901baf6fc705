import { EventEmitter } from 'node:events';
import { SLOW_BYTES } from '../access/limits.ts';
import type { ClientSocket, ClientStream } from '../sockets/client-socket.ts';
import { Op, type TunnelWriter } from './tunnel.ts';

const [OPEN, CLOSING, CLOSED] = [1, 2, 3];
/** With this much on its way to a relay, all of its sockets count as slow. */
const SLOW_TUNNEL_BYTES = 16 * 1024 * 1024;

/** Stands for a websocket that a relay holds, and for the stream under it, so that it is served like any other. */
export class RemoteSocket extends EventEmitter implements ClientSocket, ClientStream {
  readonly OPEN = OPEN;
  readyState = OPEN;
  readonly writableLength = 0;
  private readonly tunnel: TunnelWriter;
  private readonly number: number;
  private bufferedAtRelay = 0;

  constructor(tunnel: TunnelWriter, number: number) {
    super();
    this.tunnel = tunnel;
    this.number = number;
  }

  get bufferedAmount(): number {
    return this.tunnel.sender.queuedBytes > SLOW_TUNNEL_BYTES
      ? Math.max(SLOW_BYTES + 1, this.bufferedAtRelay)
      : this.bufferedAtRelay;
  }

  /** For what the relay says of it. */
  receive(op: Op, value: unknown): void {
    if (op === Op.Text || op === Op.Binary) this.emit('message', value, op === Op.Binary);
    else if (op === Op.Ping || op === Op.Pong) this.emit(op === Op.Ping ? 'ping' : 'pong', value);
    else if (op === Op.Close) this.end();
    else if (op === Op.Buffered) {
      this.bufferedAtRelay = value as number;
      if (value === 0) this.emit('drain');
    }
  }

  send(bytes: Uint8Array, { binary }: { binary: boolean }): void {
    this.tunnel.write(binary ? Op.Binary : Op.Text, this.number, bytes);
  }

  ping(): void {
    this.tunnel.write(Op.Ping, this.number);
  }

  pong(data: Buffer, _mask: boolean, sent: () => void): void {
    this.tunnel.write(Op.Pong, this.number, data);
    setImmediate(sent);
  }

  pause(): void {
    this.tunnel.write(Op.Pause, this.number);
  }

  resume(): void {
    this.tunnel.write(Op.Resume, this.number);
  }

  setMaxPayload(bytes: number): void {
    this.tunnel.write(Op.MaxPayload, this.number, bytes);
  }

  close(status: number, reason: string): void {
    this.startClosing(Op.Close, [status, reason]);
  }

  terminate(): void {
    this.startClosing(Op.Terminate);
  }

  /** The tunnel gathers writes by itself. */
  cork(): void {}

  uncork(): void {}

  private startClosing(op: Op, value?: unknown): void {
    if (this.readyState !== OPEN) return;
    this.readyState = CLOSING;
    this.tunnel.write(op, this.number, value);
  }

  private end(): void {
    this.readyState = CLOSED;
    this.emit('close');
  }
}
