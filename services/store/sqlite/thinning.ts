export interface CheckpointInfo {
  tick: number;
  rules: number;
  /** Milliseconds since 1970. */
  madeAt: number;
  size: number;
}

export const DEFAULT_BUDGET = 1024 * 1024 * 1024;
const MAX_CHECKPOINTS = 64;
/** If the newest is damaged, the one before it is needed. */
const NEWEST_KEPT = 2;

/**
 * The ticks of the checkpoints to drop, given them oldest first. Each time it drops the one that leaves the smallest
 * gap for its age, so they end up close together lately and far apart long ago. The first and the newest two always stay.
 */
export function checkpointsToDrop(checkpoints: readonly CheckpointInfo[], budget: number): number[] {
  const kept = [...checkpoints];
  const dropped: number[] = [];
  const isTooMany = () => kept.length > MAX_CHECKPOINTS || kept.reduce((sum, { size }) => sum + size, 0) > budget;
  while (kept.length > NEWEST_KEPT + 1 && isTooMany()) {
    const now = kept[kept.length - 1].tick;
    const losses = kept
      .slice(1, -NEWEST_KEPT)
      .map(({ tick }, index) => (kept[index + 2].tick - kept[index].tick) / (now - tick));
    dropped.push(kept.splice(1 + losses.indexOf(Math.min(...losses)), 1)[0].tick);
  }
  return dropped;
}
