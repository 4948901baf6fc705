import type { ServerMessage } from '../../proto/messages.ts';
import { SLOW_BYTES, STALLED_BYTES } from '../access/limits.ts';
import { type ClientOutput, textOf } from '../stream/watcher.ts';
import type { ClientSocket, ClientStream } from './client-socket.ts';
import type { WriteBatcher } from './write-batcher.ts';

/** Corked bytes count as unsent, so too many would make a quick client look slow. */
const CORKED_BYTES = SLOW_BYTES / 4;
const [TEXT, BINARY] = [{ binary: false }, { binary: true }];

/** The sending side of a websocket, where nothing queues without bound. */
export class SocketWriter implements ClientOutput {
  /** It commands a band, and so is written to before any crowd of spectators. */
  isUrgent = false;
  private readonly socket: ClientSocket;
  private readonly stream: ClientStream;
  private readonly batcher: WriteBatcher;
  private isPonging = false;
  private unansweredPing: Buffer | null = null;

  /** `stream` is the one that the websocket runs over. */
  constructor(socket: ClientSocket, stream: ClientStream, batcher: WriteBatcher) {
    this.socket = socket;
    this.stream = stream;
    this.batcher = batcher;
  }

  get isSlow(): boolean {
    return this.socket.bufferedAmount > SLOW_BYTES;
  }

  tell(message: ServerMessage): void {
    this.send(textOf(message));
  }

  send(bytes: Uint8Array, isBinary = false): void {
    const { socket, stream, batcher } = this;
    if (socket.bufferedAmount > STALLED_BYTES) socket.terminate();
    if (socket.readyState !== socket.OPEN) return;
    batcher.cork(stream, this.isUrgent);
    socket.send(bytes, isBinary ? BINARY : TEXT);
    batcher.totals.bytes += bytes.length;
    if (stream.writableLength > CORKED_BYTES) batcher.flush(stream);
  }

  sendFrame(bytes: Uint8Array, isBinary: boolean): void {
    this.batcher.totals.frames++;
    this.send(bytes, isBinary);
  }

  skipFrame(): void {
    this.batcher.totals.skippedFrames++;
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
