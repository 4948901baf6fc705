import { mix, Random } from '../../../workers/sim/engine/math/random.ts';

/** Every choice that the simulator makes comes from one of these, and so from the seed. */
export class Chance extends Random {
  /** Each `purpose` has a sequence of its own, so that a change to one part of the simulator leaves the others' choices. */
  constructor(seed: number, purpose: string) {
    super([...purpose].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), mix(0, seed)));
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  some<Item>(items: readonly Item[]): Item[] {
    return items.filter(() => this.oneIn(2));
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ rank: this.below(1e9), item }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }

  /** In hundredths. */
  figure(low: number, high: number): number {
    return this.between(Math.ceil(low * 100), Math.floor(high * 100)) / 100;
  }

  /** Mostly a usual figure, and now and then one of the limits. */
  figureOrLimit(low: number, high: number, limits: number[]): number {
    return this.oneIn(8) ? this.pick(limits) : this.figure(low, high);
  }
}
