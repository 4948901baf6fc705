export interface CheckpointInfo {
  tick: number;
  rules: number;
  /** Milliseconds since 1970. */
  madeAt: number;
  size: number;
}

export interface Retention {
  /** The bytes that checkpoints may take. */
  diskBudget?: number;
  /** The ticks of history to keep. Without it, all is kept. */
  keepHistory?: number;
}

const DEFAULT_BUDGET = 1024 * 1024 * 1024;
const MAX_CHECKPOINTS = 64;
/** If the newest is damaged, the one before it is needed. */
const NEWEST_KEPT = 2;

/**
 * The ticks of the checkpoints to drop, given them oldest first. Each time it drops the one that leaves the smallest
 * gap for its age, so they end up close together lately and far apart long ago. The first and the newest two always stay.
 */
export function checkpointsToDrop(
  checkpoints: readonly CheckpointInfo[],
  { diskBudget = DEFAULT_BUDGET, keepHistory = Infinity }: Retention,
): number[] {
  const kept = [...checkpoints];
  const dropped: number[] = [];
  const isTooMany = () => kept.length > MAX_CHECKPOINTS || kept.reduce((sum, { size }) => sum + size, 0) > diskBudget;
  // History can be cut only at a checkpoint, so one is saved for the next cut however small the budget.
  const nextCut = kept.find(({ tick }) => tick > kept[0].tick + keepHistory / 2);
  while (isTooMany()) {
    const now = kept[kept.length - 1].tick;
    const losses = kept
      .slice(1, -NEWEST_KEPT)
      .map((each, index) =>
        each === nextCut ? Infinity : (kept[index + 2].tick - kept[index].tick) / (now - each.tick),
      );
    const least = Math.min(...losses);
    if (least === Infinity) break;
    dropped.push(kept.splice(1 + losses.indexOf(least), 1)[0].tick);
  }
  return dropped;
}
