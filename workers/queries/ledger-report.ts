import type { Ledger, SpeciesSeries } from '../../proto/answers.ts';
import { CAUSES, sampleRowOf, samplesInOrder, speciesOf, totalsRowOf, type World } from '../sim/index.ts';

function pickEvenly<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, place) => items[Math.floor((place * items.length) / most)]);
}

export function reportLedger(world: World, { points }: { points: number }): Ledger {
  const { ledger, samples } = world;
  const earlier = samplesInOrder(world).filter((sample) => samples.tick[sample] < world.tick);
  const picked = pickEvenly(earlier, points - 1);
  const names = speciesOf(world).map(({ name }) => name);
  const seriesOf = (species: number): SpeciesSeries => {
    const past = (column: Float64Array) => picked.map((sample) => column[sampleRowOf(species, sample)]);
    const upToNow = (column: Float64Array) => [...past(column), column[totalsRowOf(species)]];
    return {
      start: ledger.start[totalsRowOf(species)],
      population: [...past(ledger.population), world.species.living[species]],
      births: upToNow(ledger.births),
      arrivals: upToNow(ledger.arrivals),
      deaths: Object.fromEntries(CAUSES.map((cause) => [cause, upToNow(ledger[cause])])),
    };
  };
  return {
    species: names,
    causes: [...CAUSES],
    ticks: [...picked.map((sample) => samples.tick[sample]), world.tick],
    series: Object.fromEntries(names.map((name, species) => [name, seriesOf(species)])),
  };
}
