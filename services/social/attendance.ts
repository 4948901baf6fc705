import type { Presence } from '../../proto/chronicle.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { NEVER } from '../../workers/sim/index.ts';
import type { Storage } from '../store/live/storage.ts';

const FACT = 'lastSeen';

/** `at` is in milliseconds since 1970. */
type Sighting = { at: number; tick: number };

/** When each band last had a player. Real time is no part of a world's history, so this is stored beside it. */
export class Attendance {
  /** By the band's number. */
  private lastSeen: Record<number, Sighting> = {};
  private isStored = true;
  private readonly storage: Storage | undefined;

  constructor(storage?: Storage) {
    this.storage = storage;
  }

  /** Losing it is no reason to refuse a world. */
  async load(): Promise<void> {
    const stored = await this.storage?.call((store) => store.fact(FACT)).catch(() => undefined);
    this.lastSeen = (stored as Attendance['lastSeen'] | undefined) ?? {};
  }

  /** A full disk is reported by the journal, and the next call tries again. */
  async save(): Promise<void> {
    if (this.isStored || !this.storage) return;
    this.isStored = true;
    await this.storage
      .call((store) => store.setFact(FACT, this.lastSeen))
      .catch(() => {
        this.isStored = false;
      });
  }

  note(bands: Iterable<number>, tick: number): void {
    for (const band of bands) {
      this.lastSeen[band] = { at: Date.now(), tick };
      this.isStored = false;
    }
  }

  clear(): void {
    this.lastSeen = {};
  }

  presenceOf(pool: WorldPool, band: number, connected: boolean): Presence {
    const at = connected ? Date.now() : this.lastSeen[band]?.at;
    const lastSeenTick = connected ? pool.world.tick : this.lastTickOf(pool, band);
    return { connected, lastSeen: at === undefined ? null : new Date(at).toISOString(), lastSeenTick };
  }

  /** The world's own record serves after a crash, in a fork, and for a world from an older release. */
  lastTickOf({ world, chronicle }: WorldPool, band: number): number | null {
    const leftAt = world.bands.leftAt[band];
    const hasLeft = leftAt !== NEVER && leftAt !== chronicle.foundedAt(band);
    const tick = Math.max(this.lastSeen[band]?.tick ?? -1, hasLeft ? leftAt - 1 : -1);
    return tick < 0 ? null : Math.min(tick, world.tick);
  }
}
