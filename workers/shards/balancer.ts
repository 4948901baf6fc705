import type { World } from '../sim/index.ts';
import { clamp, TICKS_PER_SECOND, TILE_SHIFT } from '../sim/index.ts';
import type { Partition } from './partition.ts';
import { evenBorders, profileOf } from './partition.ts';

const PERIOD = 10 * TICKS_PER_SECOND;
/** The busiest shard's time over the mean, below which a move would only follow noise. */
const TOLERANCE = 1.08;
/** The creatures that change hands go through the coordinator within one tick, so a border moves a tile at a time. */
const LONGEST_MOVE = 1 << TILE_SHIFT;

/** Moves the borders so that the shards take equally long. It goes by the clock, which history does not depend on. */
export class Balancer {
  private workMs: number[] = [];
  private ticks = 0;

  note(workMs: number[]): void {
    this.workMs = workMs.map((spent, shard) => spent + (this.workMs[shard] ?? 0));
    this.ticks++;
  }

  /** `owned` has each shard's count of creatures by tile. */
  nextBorders(world: World, { borders, halo }: Partition, owned: Int32Array[]): number[] {
    if (this.ticks < PERIOD) return borders;
    const { workMs } = this;
    [this.workMs, this.ticks] = [[], 0];
    const sum = (values: number[]) => values.reduce((a, b) => a + b);
    if (Math.max(...workMs) * workMs.length < TOLERANCE * sum(workMs)) return borders;
    const profiles = owned.map((counts) => profileOf(world, counts));
    const costs = profiles.map((profile, shard) => workMs[shard] / Math.max(1, sum(profile)));
    const load = profiles[0].map((_, tile) => sum(profiles.map((profile, shard) => profile[tile] * costs[shard])));
    return evenBorders(world, load, workMs.length, halo).map((border, index) =>
      clamp(border, borders[index] - LONGEST_MOVE, borders[index] + LONGEST_MOVE),
    );
  }
}
