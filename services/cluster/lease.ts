import { setTimeout as sleep } from 'node:timers/promises';
import { jetstream } from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import { InputError } from '../input-error.ts';
import type { Bus } from './bus.ts';

const TTL_MS = 4000;
const RENEW_MS = 1000;
const RETRY_MS = 200;
const KEY = 'serve';

/** The right to run a cluster's world, which one process has at a time. NATS keeps it, and drops it unless it is renewed. */
export class Lease {
  private readonly bus: Bus;
  /** Says who this is, and is unlike any other's. */
  private readonly holder: string;
  private bucket: KV | undefined;
  private revision = 0;
  private validUntil = 0;
  private isReleased = false;

  private constructor(bus: Bus, holder: string) {
    this.bus = bus;
    this.holder = holder;
  }

  /** It waits for the lease of a holder that has died to run out, and throws if the holder is alive. */
  static async take(bus: Bus, holder: string, onLost: (error: InputError) => void): Promise<Lease> {
    if (!bus.connection.info?.jetstream)
      throw new InputError(
        'NATS runs without JetStream, which holds the lease on a cluster. Start nats-server with -js.',
      );
    const lease = new Lease(bus, holder);
    const deadline = Date.now() + 3 * TTL_MS;
    for (let first: number | undefined; ; await sleep(RETRY_MS)) {
      const other = await lease.renew().catch((error: Error) => {
        if (Date.now() > deadline)
          throw new InputError(`NATS did not grant the lease on the cluster: ${error.message}`);
      });
      if (lease.isValid) break;
      first ??= other?.revision;
      if (other && other.revision !== first)
        throw new InputError(
          `The cluster "${bus.cluster}" is already served, by ${other.holder}. Stop that, or give another --cluster.`,
        );
    }
    lease.keepRenewing(onLost);
    return lease;
  }

  /** By the wall clock, which runs on while a machine sleeps. */
  get isValid(): boolean {
    return Date.now() < this.validUntil;
  }

  async release(): Promise<void> {
    this.isReleased = true;
    if (this.isValid) await this.bucket?.delete(KEY, { previousSeq: this.revision }).catch(() => undefined);
  }

  private async keepRenewing(onLost: (error: InputError) => void): Promise<void> {
    for (;;) {
      await sleep(this.isValid ? RENEW_MS : RETRY_MS, undefined, { ref: false });
      if (this.isReleased) return;
      const other = await this.renew().catch(() => undefined);
      if (!other) continue;
      this.validUntil = 0;
      return onLost(new InputError(`The cluster "${this.bus.cluster}" has been taken over by ${other.holder}.`));
    }
  }

  /** Returns the other holder, if there is one. */
  private async renew(): Promise<{ holder: string; revision: number } | undefined> {
    const askedAt = Date.now();
    try {
      // Made again if need be, since NATS may have been restarted without its files.
      const bucket =
        this.bucket ??
        (await new Kvm(jetstream(this.bus.connection, { timeout: RENEW_MS })).create(`steppe-${this.bus.cluster}`, {
          ttl: TTL_MS,
        }));
      this.bucket = bucket;
      const entry = await bucket.get(KEY);
      if (entry?.operation === 'PUT' && entry.string() !== this.holder)
        return { holder: entry.string(), revision: entry.revision };
      this.revision = await (entry ? bucket.update(KEY, this.holder, entry.revision) : bucket.create(KEY, this.holder));
      this.validUntil = askedAt + TTL_MS;
      return undefined;
    } catch (error) {
      this.bucket = undefined;
      throw error;
    }
  }
}
