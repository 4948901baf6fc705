import { type Input, type Rejection, reject, type Verdict } from '../../../workers/sim/index.ts';
import type { JournalEntry } from '../sqlite/journal.ts';
import type { Storage } from './storage.ts';

export const DISK_FULL = reject(
  'disk-full',
  "The server's disk is full or failing, so the world is paused. Send this again once it goes on.",
);
/** A small write can fit where the next order would not, and the world would stop and start. */
const PROBE_BYTES = 256 * 1024;

const isMove = ({ input }: JournalEntry) => input.type === 'move';

/** Writes a running world's inputs and verdicts, and tracks whether the disk accepts writes. */
export class JournalWriter {
  readonly isPlayback = false;
  refusal: Rejection | null = null;
  /** Called when the disk stops taking writes, and when it takes them again. */
  onChange: () => void = () => undefined;
  private readonly storage: Storage;
  private readonly log: (line: string) => void;
  private verdicts: [seq: number, verdict: Verdict][] = [];
  /** Moves that have entered and are not yet on disk. They go with the next commit, and so ahead of any later input. */
  private moves: JournalEntry[] = [];
  /** Of the entries that the tick under way committed. */
  private committed: { firstSeq: number; entries: JournalEntry[] } | null = null;
  private lastCommit: Promise<unknown> = Promise.resolve();
  private reached = 0;
  private written = 0;

  constructor(storage: Storage, log: (line: string) => void) {
    this.storage = storage;
    this.log = log;
  }

  async admit(_tick: number, entries: JournalEntry[]): Promise<Input[] | null> {
    if (this.refusal) return null;
    this.committed = null;
    if (entries.every(isMove)) this.moves.push(...entries);
    else {
      const firstSeq = await this.commit(entries);
      if (firstSeq === null) return null;
      this.committed = { firstSeq, entries };
    }
    return entries.map(({ input }) => input);
  }

  applied(tick: number, verdicts: Verdict[]): void {
    this.reached = tick;
    if (!this.committed) return;
    const { firstSeq, entries } = this.committed;
    // A move's verdict says nothing, and adding it would write its long row again.
    for (const [index, verdict] of verdicts.entries())
      if (!isMove(entries[index])) this.verdicts.push([firstSeq + index, verdict]);
  }

  /** Takes what a recovery found, to be written with the next commit. */
  recovered(tick: number, verdicts: Map<number, Verdict>): void {
    this.reached = tick;
    this.verdicts = this.verdicts.concat([...verdicts]);
  }

  /** Returns whether the tick reached, and every move and verdict so far, are on disk. */
  async flush(): Promise<boolean> {
    if (this.refusal) return false;
    const isWritten = this.written === this.reached && this.verdicts.length + this.moves.length === 0;
    return isWritten || (await this.commit([])) !== null;
  }

  async flushMoves(): Promise<void> {
    if (this.moves.length > 0) await this.flush();
  }

  /** Before the world is rebuilt from storage. Moves that cannot be written now must never be, since it goes on without them. */
  async flushOrDropMoves(): Promise<void> {
    await this.flushMoves();
    await this.lastCommit;
    this.moves = [];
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

  /** One at a time, or a commit could succeed while the moves that came before it fail. Returns the first entry's `seq`. */
  private commit(entries: JournalEntry[]): Promise<number | null> {
    const commit = this.lastCommit.then(() => this.write(entries));
    this.lastCommit = commit.catch(() => undefined);
    return commit;
  }

  private async write(entries: JournalEntry[]): Promise<number | null> {
    const { reached } = this;
    const verdicts = this.verdicts.splice(0);
    const moves = [...this.moves];
    try {
      const seq = await this.storage.call((store) =>
        store.commit({ entries: [...moves, ...entries], verdicts, reached }),
      );
      this.moves.splice(0, moves.length);
      this.written = reached;
      return seq + moves.length;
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
