import type { ClientStream } from './client-socket.ts';

/** About a millisecond of writes, after which the clock and the workers' answers are attended to. */
const WRITES_AT_ONCE = 48;

/** Gathers what each socket is told into one write, and makes the writes while the workers get on with the next tick. */
export class WriteBatcher {
  /** Since the server started. */
  readonly totals = { bytes: 0, frames: 0, skippedFrames: 0 };
  private readonly urgent = new Set<ClientStream>();
  private readonly ordinary = new Set<ClientStream>();
  private isScheduled = false;

  /** Whatever is written to the socket, a pong or a close too, waits in order until it is flushed. */
  cork(socket: ClientStream, isUrgent: boolean): void {
    if (this.urgent.has(socket) || this.ordinary.has(socket)) return;
    socket.cork();
    (isUrgent ? this.urgent : this.ordinary).add(socket);
    this.schedule();
  }

  flush(socket: ClientStream): void {
    if (this.ordinary.delete(socket) || this.urgent.delete(socket)) socket.uncork();
  }

  private schedule(): void {
    if (!this.isScheduled) setImmediate(() => this.write());
    this.isScheduled = true;
  }

  private write(): void {
    this.isScheduled = false;
    for (const socket of this.urgent) this.flush(socket);
    let writes = 0;
    for (const socket of this.ordinary) {
      if (writes++ === WRITES_AT_ONCE) {
        this.schedule();
        return;
      }
      this.flush(socket);
    }
  }
}
