import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Link, Send } from './messages.ts';

/** A link between a worker, which blocks while it waits, and the main thread, which passes its messages on. */

export const SHARDS_LOST = 'The shards were lost.';

export interface WorkerEnd {
  port: MessagePort;
  /** See `Word`. */
  words: Int32Array;
}

const enum Word {
  /** Counts what has been posted to the worker, so that it can sleep until there is more. */
  Posted,
  Received,
  IsWaiting,
  Count,
}

export class ThreadLink {
  /** To be handed to the worker, which opens it with `openLink`. */
  readonly workerEnd: WorkerEnd;
  private readonly port: MessagePort;

  constructor(send: Send) {
    const { port1, port2 } = new MessageChannel();
    this.workerEnd = { port: port2, words: new Int32Array(new SharedArrayBuffer(4 * Word.Count)) };
    this.port = port1.on('message', ([to, bytes]) => send(to, bytes));
  }

  get received(): number {
    return Atomics.load(this.workerEnd.words, Word.Received);
  }

  get isWaiting(): boolean {
    return Atomics.load(this.workerEnd.words, Word.IsWaiting) === 1;
  }

  deliver = (bytes: Uint8Array | null): void => {
    this.port.postMessage(bytes);
    Atomics.add(this.workerEnd.words, Word.Posted, 1);
    Atomics.notify(this.workerEnd.words, Word.Posted);
  };

  /** A worker that waits for a message then throws SHARDS_LOST. */
  close(): void {
    this.deliver(null);
    this.port.close();
  }
}

export function openLink({ port, words }: WorkerEnd): Link {
  let isLost = false;
  return {
    send: (to, bytes) => port.postMessage([to, bytes]),
    receive() {
      for (;;) {
        const count = Atomics.load(words, Word.Posted);
        const next = receiveMessageOnPort(port);
        isLost ||= next?.message === null;
        if (isLost) throw new Error(SHARDS_LOST);
        if (next) {
          words[Word.Received]++;
          return next.message;
        }
        Atomics.store(words, Word.IsWaiting, 1);
        Atomics.wait(words, Word.Posted, count);
        Atomics.store(words, Word.IsWaiting, 0);
      }
    },
  };
}
