import type { History } from '../../proto/answers.ts';
import { Chronicle } from '../../workers/chronicle/chronicle.ts';
import { CHRONICLE_COLUMN } from '../../workers/pool/saved-columns.ts';
import { type Input, reject } from '../../workers/sim/index.ts';
import { readColumn } from '../store/sqlite/checkpoints.ts';
import type { JournalRecord } from '../store/sqlite/journal.ts';
import type { WorldStore } from '../store/sqlite/world-store.ts';
import type { Journal } from './tick-runner.ts';

/** Feeds a host the inputs that a stored world once had, in place of any from its clients. */
export class Playback implements Journal {
  readonly isPlayback = true;
  readonly refusal = reject('replay', 'This is a replay, and the past cannot be changed. "steppe fork" branches it.');
  readonly store: WorldStore;
  /** Records that have been read and not yet played. */
  private ahead: JournalRecord[] = [];
  private played = -1;
  private newest: { tick: number; chronicle: Chronicle; bands: string[] } | undefined;

  constructor(store: WorldStore) {
    this.store = store;
  }

  /** It moves on while another process serves the world. */
  get end(): number {
    return this.store.reached();
  }

  get history(): History {
    return { first: this.store.checkpoints().at(0)?.tick ?? 0, last: this.end };
  }

  /** As of the newest checkpoint, unless the replay has got that far. */
  async chronicleAfter(played: number): Promise<Playback['newest']> {
    const tick = this.store.checkpoints().at(-1)?.tick ?? 0;
    if (tick <= played) return undefined;
    if (this.newest?.tick !== tick) {
      const saved = await readColumn(this.store.database, tick, CHRONICLE_COLUMN.table, CHRONICLE_COLUMN.name);
      this.newest = saved && { tick, chronicle: new Chronicle(saved as Uint8Array), bands: this.store.bandNames() };
    }
    return this.newest;
  }

  async admit(tick: number): Promise<Input[] | null> {
    const { end } = this;
    if (tick > end) return null;
    if (tick !== this.played + 1) this.ahead = [];
    // A page may end part of the way through a tick.
    while ((this.ahead.at(-1)?.tick ?? tick) <= tick) {
      const page = this.store.journal(tick - 1, end, this.ahead.at(-1)?.seq);
      if (page.length === 0) break;
      this.ahead = this.ahead.concat(page);
    }
    const later = this.ahead.findIndex((record) => record.tick > tick);
    return this.ahead.splice(0, later < 0 ? this.ahead.length : later).map(({ input }) => input);
  }

  applied(tick: number): void {
    this.played = tick;
  }
}
