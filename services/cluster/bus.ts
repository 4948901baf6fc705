import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { NatsConnection } from '@nats-io/transport-node';
import type { NatsOptions } from './connect.ts';
import { connectToNats } from './connect.ts';

const CHECKSUM_BYTES = 4;

/** Safe as a part of a subject. */
export const newId = (): string => randomUUID().replaceAll('-', '').slice(-12);

/** Two builds of one release could still differ in their rules, so it includes a digest of what workers run. */
export function versionOfBuild(): string {
  const digest = createHash('sha256').update(readFileSync(new URL(import.meta.resolve('#worker'))));
  return `${createRequire(import.meta.url)('#package').version}+${digest.digest('hex').slice(0, 8)}`;
}

/** One cluster's subjects. Each message has a checksum of its subject and its bytes, and is ignored if that is wrong. */
export class Bus {
  readonly connection: NatsConnection;
  readonly cluster: string;
  readonly log: (line: string) => void;

  private constructor(connection: NatsConnection, cluster: string, log: (line: string) => void) {
    this.connection = connection;
    this.cluster = cluster;
    this.log = log;
  }

  static async connect(options: NatsOptions, log: (line: string) => void): Promise<Bus> {
    return new Bus(await connectToNats(options, log), options.cluster, log);
  }

  /** The most that one message can carry. */
  get maxBytes(): number {
    return Math.min(this.connection.info?.max_payload ?? 65_536, 1 << 20) - CHECKSUM_BYTES;
  }

  /** At most once. */
  announce(subject: string, value: unknown): void {
    if (!this.connection.isClosed())
      this.connection.publish(...this.sealed(subject, [Buffer.from(JSON.stringify(value))]));
  }

  onAnnouncement<Value>(subject: string, handle: (value: Value) => void): () => void {
    return this.listen(subject, (bytes) => void handle(JSON.parse(bytes.toString())));
  }

  /** Rejects if nobody answers in time. */
  async request(subject: string, parts: Uint8Array[], timeout: number): Promise<string> {
    return (await this.connection.request(...this.sealed(subject, parts), { timeout })).string();
  }

  /** What `handle` returns is the answer, if any. Of those in one `queue`, one gets each message. Returns what ends it. */
  listen(subject: string, handle: (bytes: Buffer) => string | undefined, queue?: string): () => void {
    const full = this.fullName(subject);
    const subscription = this.connection.subscribe(full, {
      queue,
      callback: (error, message) => {
        if (error) return this.log(`NATS refused ${full}: ${error.message}`);
        const bytes = Buffer.from(message.data.buffer, message.data.byteOffset, message.data.length);
        const body = bytes.subarray(CHECKSUM_BYTES);
        if (body.length === 0 || bytes.readUInt32LE() !== crc32(body, crc32(full))) return;
        try {
          const answer = handle(body);
          if (answer !== undefined) message.respond(answer);
        } catch (fault) {
          this.log(`A message on ${full} was ignored: ${(fault as Error).message}`);
        }
      },
    });
    return () => subscription.unsubscribe();
  }

  /** What has been published goes first, if NATS can be reached. */
  async close(): Promise<void> {
    if (this.connection.isClosed()) return;
    await Promise.race([this.connection.flush().catch(() => undefined), sleep(500, undefined, { ref: false })]);
    await this.connection.close();
  }

  private fullName(subject: string): string {
    return `steppe.${this.cluster}.${subject}`;
  }

  private sealed(subject: string, parts: Uint8Array[]): [string, Buffer] {
    const full = this.fullName(subject);
    const bytes = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), ...parts]);
    bytes.writeUInt32LE(crc32(bytes.subarray(CHECKSUM_BYTES), crc32(full)));
    return [full, bytes];
  }
}
