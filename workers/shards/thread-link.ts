import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Link, Send } from './messages.ts';

/** A link between a worker, which blocks while it waits, and the main thread, which passes its messages on. */

export const SHARDS_LOST = 'The shards were lost.';

export interface WorkerEnd {
  port: MessagePort;
  /** Counts what has been posted to the worker, so that it can sleep until there is more. */
  posted: Int32Array;
}

export class ThreadLink {
  /** To be handed to the worker, which opens it with `openLink`. */
  readonly workerEnd: WorkerEnd;
  private readonly port: MessagePort;

  constructor(send: Send) {
    const { port1, port2 } = new MessageChannel();
    this.workerEnd = { port: port2, posted: new Int32Array(new SharedArrayBuffer(4)) };
    this.port = port1.on('message', ([to, bytes]) => send(to, bytes));
  }

  deliver = (bytes: Uint8Array | null): void => {
    this.port.postMessage(bytes);
    Atomics.add(this.workerEnd.posted, 0, 1);
    Atomics.notify(this.workerEnd.posted, 0);
  };

  /** A worker that waits for a message then throws SHARDS_LOST. */
  close(): void {
    this.deliver(null);
    this.port.close();
  }
}

export function openLink({ port, posted }: WorkerEnd): Link {
  let isLost = false;
  return {
    send: (to, bytes) => port.postMessage([to, bytes]),
    receive() {
      for (;;) {
        const count = Atomics.load(posted, 0);
        const next = receiveMessageOnPort(port);
        isLost ||= next?.message === null;
        if (isLost) throw new Error(SHARDS_LOST);
        if (next) return next.message;
        Atomics.wait(posted, 0, count);
      }
    },
  };
}
