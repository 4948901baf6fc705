import type { AdvanceRequest } from '../pool/advance.ts';
import type { SavedState } from '../pool/saved.ts';
import type { SavedColumn } from '../pool/saved-columns.ts';
import { findColumn } from '../pool/saved-columns.ts';

/** A lost shard costs about this much replay. */
const WORK_MS = 5000;
/** A checkpoint brings every creature to the coordinator, so a large world takes them less often. */
const WORK_PER_CHECKPOINT = 20;
/** About what that takes. The first checkpoint has everyone at hand, and so tells nothing of it. */
const MS_PER_CREATURE = 0.002;

/** A checkpoint in memory and the ticks since, from which a world whose shards are lost is made again. */
export class Rollback {
  state: SavedState = { tick: 0, columns: [] };
  since: Pick<AdvanceRequest, 'ticks' | 'inputs'>[] = [];
  private workMs = 0;
  private checkpointMs = 0;

  get isDue(): boolean {
    return this.workMs >= Math.max(WORK_MS, WORK_PER_CHECKPOINT * this.checkpointMs);
  }

  /** `copy` may write over `into` once it has every creature. */
  async checkpoint(copy: (into?: SharedArrayBuffer) => Promise<SavedColumn[]>): Promise<void> {
    const start = performance.now();
    const columns = await copy(this.state.columns[0]?.values.buffer as SharedArrayBuffer | undefined);
    this.state = { tick: findColumn(columns, 'totals', 'tick')?.[0] ?? 0, columns };
    [this.since, this.workMs, this.checkpointMs] = [
      [],
      0,
      Math.max(performance.now() - start, MS_PER_CREATURE * (findColumn(columns, 'totals', 'living')?.[0] ?? 0)),
    ];
  }

  /** For a run that has reached `tick`, which may be short of what it asked for. */
  note({ inputs = [] }: AdvanceRequest, tick: number, milliseconds: number): void {
    const ticks = this.since.reduce((left, run) => left - run.ticks, tick - this.state.tick);
    this.since.push({ ticks, inputs });
    this.workMs += milliseconds;
  }
}
