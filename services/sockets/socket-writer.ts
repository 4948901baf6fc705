import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { ServerMessage } from '../../proto/messages.ts';
import { SLOW_BYTES, STALLED_BYTES } from '../access/limits.ts';
import type { Outbox } from './write-batcher.ts';

/** What is held back counts as unsent, so holding much would make a quick client look slow. */
const HELD_BYTES = SLOW_BYTES / 4;
const [TEXT, BINARY] = [{ binary: false }, { binary: true }];

/** As it goes on the wire. Made once, it can be sent to many. */
export const textOf = (message: ServerMessage): Buffer => Buffer.from(JSON.stringify(message));

/** The sending side of a websocket, where nothing queues without bound. */
export class Wire {
  /** It commands a band, and so is written to before any crowd of spectators. */
  isUrgent = false;
  private readonly socket: WebSocket;
  private readonly stream: Duplex;
  private readonly outbox: Outbox;
  private isPonging = false;
  private unansweredPing: Buffer | null = null;

  /** `stream` is the one that the websocket runs over. */
  constructor(socket: WebSocket, stream: Duplex, outbox: Outbox) {
    this.socket = socket;
    this.stream = stream;
    this.outbox = outbox;
  }

  get isSlow(): boolean {
    return this.socket.bufferedAmount > SLOW_BYTES;
  }

  tell(message: ServerMessage): void {
    this.send(textOf(message));
  }

  send(bytes: Uint8Array, isBinary = false): void {
    const { socket, stream, outbox } = this;
    if (socket.bufferedAmount > STALLED_BYTES) socket.terminate();
    if (socket.readyState !== socket.OPEN) return;
    outbox.hold(stream, this.isUrgent);
    socket.send(bytes, isBinary ? BINARY : TEXT);
    outbox.totals.bytes += bytes.length;
    if (stream.writableLength > HELD_BYTES) outbox.release(stream);
  }

  sendFrame(bytes: Uint8Array, isBinary: boolean): void {
    this.outbox.totals.frames++;
    this.send(bytes, isBinary);
  }

  skipFrame(): void {
    this.outbox.totals.skippedFrames++;
  }

  /** One pong waits at a time, and then the latest ping is answered. A client may ping and never read. */
  answerPing(data: Buffer): void {
    this.unansweredPing = this.isPonging ? data : null;
    if (this.isPonging) return;
    this.isPonging = true;
    this.socket.pong(data, false, (error) => {
      this.isPonging = false;
      if (this.unansweredPing && !error) this.answerPing(this.unansweredPing);
    });
  }
}
