import { type Input, type Rejection, reject, type Verdict } from '../../../workers/sim/index.ts';
import type { JournalEntry } from '../sqlite/journal.ts';
import type { Storage } from './storage.ts';

export const DISK_FULL = reject(
  'disk-full',
  "The server's disk is full or failing, so the world is paused. Send this again once it goes on.",
);
/** A small write can fit where the next order would not, and the world would stop and start. */
const PROBE_BYTES = 256 * 1024;

/** Writes a running world's inputs and verdicts, and tracks whether the disk accepts writes. */
export class JournalWriter {
  readonly isPlayback = false;
  refusal: Rejection | null = null;
  /** Called when the disk stops taking writes, and when it takes them again. */
  onChange: () => void = () => undefined;
  private readonly storage: Storage;
  private readonly log: (line: string) => void;
  private verdicts: [seq: number, verdict: Verdict][] = [];
  private firstSeq = 0;
  private reached = 0;
  private written = 0;

  constructor(storage: Storage, log: (line: string) => void) {
    this.storage = storage;
    this.log = log;
  }

  async admit(_tick: number, entries: JournalEntry[]): Promise<Input[] | null> {
    if (this.refusal) return null;
    if (entries.length === 0) return [];
    const seq = await this.commit(entries);
    if (seq === null) return null;
    this.firstSeq = seq;
    return entries.map(({ input }) => input);
  }

  applied(tick: number, verdicts: Verdict[]): void {
    this.reached = tick;
    for (const [index, verdict] of verdicts.entries()) this.verdicts.push([this.firstSeq + index, verdict]);
  }

  /** Takes what a recovery found, to be written with the next commit. */
  recovered(tick: number, verdicts: Map<number, Verdict>): void {
    this.reached = tick;
    this.verdicts = this.verdicts.concat([...verdicts]);
  }

  /** Returns whether the tick reached, and every verdict so far, are on disk. */
  async flush(): Promise<boolean> {
    if (this.refusal) return false;
    return (this.written === this.reached && this.verdicts.length === 0) || (await this.commit([])) !== null;
  }

  /** Sees whether a full disk has room again. */
  async retry(): Promise<void> {
    try {
      await this.storage.call((store) => store.setFact('probe', ' '.repeat(PROBE_BYTES)));
      await this.storage.call((store) => store.setFact('probe', ''));
    } catch {
      return;
    }
    if ((await this.commit([])) === null) return;
    this.refusal = null;
    this.log('The disk has room again, and the world goes on.');
    this.onChange();
  }

  private async commit(entries: JournalEntry[]): Promise<number | null> {
    const { reached } = this;
    const verdicts = this.verdicts.splice(0);
    try {
      const seq = await this.storage.call((store) => store.commit({ entries, verdicts, reached }));
      this.written = reached;
      return seq;
    } catch (error) {
      if (this.storage.isLost) throw error;
      this.verdicts = verdicts.concat(this.verdicts);
      if (this.refusal) return null;
      this.refusal = DISK_FULL;
      this.log(
        `The disk is full or failing (${(error as Error).message}). The world is paused at tick ${this.reached} and refuses orders. It goes on by itself when there is room.`,
      );
      this.onChange();
      return null;
    }
  }
}
