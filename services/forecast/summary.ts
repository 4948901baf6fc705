import type { SpeciesSeries } from '../../proto/answers.ts';
import { CAUSES, type Cause } from '../../workers/sim/index.ts';
import type { SeedOutlook } from './forecast.ts';

export interface SpeciesOutlook {
  species: string;
  /** Means over the seeds. */
  start: number;
  end: number;
  births: number;
  arrivals: number;
  deaths: Record<Cause, number>;
  /** The extremes of every sample of every seed. */
  lowest: number;
  highest: number;
  /** The fewest that any seed reached. */
  generations: number;
  /** In how many seeds it was ever gone. */
  diedOut: number;
}

const lastOf = (values: number[]) => values[values.length - 1];

/** Those that were ever alive. */
export function speciesPresent(outlooks: SeedOutlook[]): string[] {
  return outlooks[0].ledger.species.filter((name) =>
    outlooks.some(({ ledger }) => ledger.series[name].population.some((living) => living > 0)),
  );
}

export function summarise(outlooks: SeedOutlook[]): SpeciesOutlook[] {
  return speciesPresent(outlooks).map((species) => {
    const all = outlooks.map(({ ledger }) => ledger.series[species]);
    const mean = (read: (series: SpeciesSeries) => number) =>
      all.reduce((sum, series) => sum + read(series), 0) / all.length;
    return {
      species,
      start: mean(({ start }) => start),
      end: mean(({ population }) => lastOf(population)),
      births: mean(({ births }) => lastOf(births)),
      arrivals: mean(({ arrivals }) => lastOf(arrivals)),
      deaths: Object.fromEntries(CAUSES.map((cause) => [cause, mean(({ deaths }) => lastOf(deaths[cause]))])) as Record<
        Cause,
        number
      >,
      lowest: Math.min(...all.map(({ population }) => Math.min(...population))),
      highest: Math.max(...all.map(({ population }) => Math.max(...population))),
      generations: Math.min(...outlooks.map(({ generations }) => generations[species])),
      diedOut: all.filter(({ population }) => population.includes(0)).length,
    };
  });
}
