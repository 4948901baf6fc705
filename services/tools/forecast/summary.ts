import type { SpeciesSeries } from '../../../proto/answers.ts';
import { CAUSES, type Cause } from '../../../workers/sim/index.ts';
import type { SeedForecast } from './forecast.ts';

export interface SpeciesForecast {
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
  /** The number of seeds in which its population reached 0. */
  diedOut: number;
}

const lastOf = (values: number[]) => values[values.length - 1];

/** The species that were ever alive. */
export function speciesPresent(forecasts: SeedForecast[]): string[] {
  return forecasts[0].ledger.species.filter((name) =>
    forecasts.some(({ ledger }) => ledger.series[name].population.some((living) => living > 0)),
  );
}

export function summarise(forecasts: SeedForecast[]): SpeciesForecast[] {
  return speciesPresent(forecasts).map((species) => {
    const all = forecasts.map(({ ledger }) => ledger.series[species]);
    const mean = (read: (series: SpeciesSeries) => number) =>
      all.reduce((sum, series) => sum + read(series), 0) / all.length;
    const byCause = CAUSES.map((cause) => [cause, mean(({ deaths }) => lastOf(deaths[cause]))]);
    return {
      species,
      start: mean(({ start }) => start),
      end: mean(({ population }) => lastOf(population)),
      births: mean(({ births }) => lastOf(births)),
      arrivals: mean(({ arrivals }) => lastOf(arrivals)),
      deaths: Object.fromEntries(byCause) as Record<Cause, number>,
      lowest: Math.min(...all.map(({ population }) => Math.min(...population))),
      highest: Math.max(...all.map(({ population }) => Math.max(...population))),
      generations: Math.min(...forecasts.map(({ generations }) => generations[species])),
      diedOut: all.filter(({ population }) => population.includes(0)).length,
    };
  });
}
