import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from './bus.ts';

/**
 * Messages of any size, each delivered once and in order. Core NATS delivers at most once, and limits a message's size, so
 * they go as numbered packets of pieces, and each packet is sent again until it is acknowledged.
 */

/** The sender's id, and the packet's number. */
const [ID_BYTES, HEAD_BYTES] = [6, 12];
/** Its length, and 1 if it ends its message. */
const PIECE_HEAD_BYTES = 5;
const RESEND_MS = 1000;
const NO_LISTENER_MS = 25;

export class Sender {
  /** What has not been acknowledged. */
  queuedBytes = 0;
  private readonly bus: Bus;
  private readonly subject: string;
  private readonly id = randomInt(2 ** 47);
  private packets = 0;
  private queue: Uint8Array[] = [];
  private sending: Promise<void> | null = null;
  private isClosed = false;

  constructor(bus: Bus, address: string) {
    this.bus = bus;
    this.subject = `to.${address}`;
  }

  /** Resolves once all that is queued has been delivered, or the sender is closed. */
  send(message: Uint8Array): Promise<void> {
    this.queue.push(message);
    this.queuedBytes += message.length;
    this.sending ??= this.sendQueue();
    return this.sending;
  }

  close(): void {
    this.isClosed = true;
  }

  private get isOpen(): boolean {
    return !this.isClosed && !this.bus.connection.isClosed();
  }

  private async sendQueue(): Promise<void> {
    do {
      const { parts, bytes } = this.takePacket();
      await this.sendPacket(parts);
      this.queuedBytes -= bytes;
    } while (this.queue.length > 0);
    this.sending = null;
  }

  private async sendPacket(parts: Uint8Array[]): Promise<void> {
    while (this.isOpen) {
      if ((await this.bus.request(this.subject, parts, RESEND_MS).catch(() => '')) === 'ok') return;
      await sleep(NO_LISTENER_MS);
    }
  }

  private takePacket(): { parts: Uint8Array[]; bytes: number } {
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUIntLE(this.id, 0, ID_BYTES);
    head.writeUIntLE(this.packets++, ID_BYTES, HEAD_BYTES - ID_BYTES);
    const parts: Uint8Array[] = [head];
    let [room, bytes] = [this.bus.maxBytes - HEAD_BYTES, 0];
    while (this.queue.length > 0 && room > PIECE_HEAD_BYTES) {
      const piece = this.queue[0].subarray(0, room - PIECE_HEAD_BYTES);
      const isLast = piece.length === this.queue[0].length;
      if (isLast) this.queue.shift();
      else this.queue[0] = this.queue[0].subarray(piece.length);
      const pieceHead = Buffer.alloc(PIECE_HEAD_BYTES, Number(isLast));
      pieceHead.writeUInt32LE(piece.length);
      parts.push(pieceHead, piece);
      room -= PIECE_HEAD_BYTES + piece.length;
      bytes += piece.length;
    }
    return { parts, bytes };
  }
}

/** Takes the messages of every `Sender` to that address. Returns what ends it. */
export function receiveAt(bus: Bus, address: string, deliver: (message: Buffer) => void): () => void {
  const senders = new Map<number, { next: number; pieces: Buffer[] }>();
  return bus.listen(`to.${address}`, (packet) => {
    const id = packet.readUIntLE(0, ID_BYTES);
    const sender = senders.get(id) ?? { next: 0, pieces: [] };
    senders.set(id, sender);
    const number = packet.readUIntLE(ID_BYTES, HEAD_BYTES - ID_BYTES);
    if (number !== sender.next) return number < sender.next ? 'ok' : undefined;
    sender.next++;
    for (let at = HEAD_BYTES; at < packet.length; ) {
      const end = at + PIECE_HEAD_BYTES + packet.readUInt32LE(at);
      sender.pieces.push(packet.subarray(at + PIECE_HEAD_BYTES, end));
      if (packet[at + PIECE_HEAD_BYTES - 1] === 1) deliver(Buffer.concat(sender.pieces.splice(0)));
      at = end;
    }
    return 'ok';
  });
}
