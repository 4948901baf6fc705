import { reportRefusal } from '../compiler/compiled-phases.ts';
import { SharedCode } from '../compiler/shared-code.ts';
import { allocateArena } from '../pool/arena.ts';
import { withSeed } from '../pool/create.ts';
import { openWorld, type WorldPlan } from '../sim/index.ts';

/** A world keeps its own entry, so this limits only how many wait for worlds that may never come. */
const MOST_KEPT = 8;

export const takesShortcuts = (): boolean => process.env.STEPPE_SHORTCUTS !== 'off';

/** What the worlds share whose plans differ only in the seed. */
export class CodeCacheEntry {
  /** The creature-ticks that they have run between them. */
  work = 0;
  private readonly plan: WorldPlan;
  private compiled: SharedCode | null | undefined;

  constructor(plan: WorldPlan) {
    this.plan = plan;
  }

  get hasCompiled(): boolean {
    return this.compiled !== undefined;
  }

  /** Compiles, the first time. Null if that cannot be done. */
  code(): SharedCode | null {
    if (this.compiled !== undefined) return this.compiled;
    const { memory, wasm } = allocateArena(this.plan, null, 1, true);
    try {
      this.compiled = wasm && new SharedCode(openWorld(memory, takesShortcuts()), wasm);
    } catch (error) {
      reportRefusal((error as Error).message);
      this.compiled = null;
    }
    return this.compiled;
  }
}

const entries = new Map<string, CodeCacheEntry>();

export function codeCacheFor(plan: WorldPlan): CodeCacheEntry {
  const key = JSON.stringify([withSeed(plan, 0), takesShortcuts(), process.env.STEPPE_COMPILE]);
  const entry = entries.get(key) ?? new CodeCacheEntry(plan);
  entries.delete(key);
  entries.set(key, entry);
  if (entries.size > MOST_KEPT) entries.delete([...entries.keys()][0]);
  return entry;
}
