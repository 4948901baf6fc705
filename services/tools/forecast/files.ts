import { stringify } from 'csv-stringify/sync';
import { CAUSES, TICKS_PER_SECOND } from '../../../workers/sim/index.ts';
import { lineChart } from '../charts/line-chart.ts';
import type { SeedForecast } from './forecast.ts';
import { speciesPresent } from './summary.ts';

const TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND;

/** A row for each seed, sample and species. Counts run from the world's beginning. */
export function forecastCsv(forecasts: SeedForecast[]): string {
  const present = speciesPresent(forecasts);
  const rows = forecasts.flatMap(({ seed, ledger }) =>
    ledger.ticks.flatMap((tick, sample) =>
      present.map((name) => {
        const { start, population, births, arrivals, deaths } = ledger.series[name];
        const counts = [population, births, arrivals, ...CAUSES.map((cause) => deaths[cause])];
        return [seed, tick, name, start, ...counts.map((series) => series[sample])];
      }),
    ),
  );
  const heading = ['seed', 'tick', 'species', 'start', 'population', 'births', 'arrivals', ...CAUSES];
  return stringify([heading, ...rows], {
    escape_formulas: true,
    // Some spreadsheets also split at semicolons and tabs, or trim a cell before they look for a formula.
    quoted_match: /[;\t\r]/,
    cast: { string: (text) => text.replace(/^(?=\s+[=+\-@＝＋－＠])/, "'") },
  });
}

/** A panel for each species, with a faint line for each seed under their mean. */
export function forecastChart(title: string, forecasts: SeedForecast[]): string {
  const hours = forecasts[0].ledger.ticks.map((tick) => tick / TICKS_PER_HOUR);
  const panels = speciesPresent(forecasts).map((name) => {
    const runs = forecasts.map(({ ledger }) => ledger.series[name].population);
    const pointsOf = (valueAt: (sample: number) => number) =>
      hours.map((hour, sample) => [hour, valueAt(sample)] as const);
    const meanAt = (sample: number) => runs.reduce((sum, run) => sum + run[sample], 0) / runs.length;
    const each = runs.map((run) => ({ name: 'each seed', faint: true, points: pointsOf((sample) => run[sample]) }));
    return {
      title: name,
      x: { label: 'hours of world time' },
      series:
        runs.length === 1
          ? [{ name: 'living', points: pointsOf(meanAt) }]
          : [...each, { name: 'mean', points: pointsOf(meanAt) }],
    };
  });
  const seeds = forecasts.map(({ seed }) => seed);
  const subtitle =
    seeds.length > 10 ? `${seeds.length} seeds` : `${seeds.length === 1 ? 'Seed' : 'Seeds'} ${seeds.join(', ')}`;
  return lineChart({ title, subtitle, panels, columns: Math.min(4, panels.length) || 1 });
}
