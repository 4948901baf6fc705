import type { Axis } from '../../services/tools/charts/axis.ts';
import { type Chart, lineChart, type Panel, type Series } from '../../services/tools/charts/line-chart.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import type { Scaling } from '../parts/scaling.ts';
import type { Results } from '../suite.ts';
import { whole } from './figures.ts';
import { hardwareLine } from './tables.ts';

const CREATURES: Axis = { label: 'creatures', log: true };

function seriesOf<Row>(name: string, rows: Row[], point: (row: Row) => [number, number], dashed = false): Series {
  return { name, points: rows.map(point), dashed };
}

function byWorkers(sizes: Scaling[], figure: (run: Scaling['runs'][number]) => number): Series[] {
  return sizes[0].runs.map(({ workers }, index) =>
    seriesOf(`${workers} worker${workers > 1 ? 's' : ''}`, sizes, (size) => [size.creatures, figure(size.runs[index])]),
  );
}

function tickPanel(layout: string, sizes: Scaling[]): Panel {
  const budget = seriesOf('15 ticks a second', sizes, ({ creatures }) => [creatures, 1000 / TICKS_PER_SECOND], true);
  const series = [...byWorkers(sizes, (run) => run.meanTickMs), budget];
  return { title: `Mean tick, ${layout}`, x: CREATURES, y: { label: 'ms', log: true }, series };
}

function costPanel(layout: string, sizes: Scaling[]): Panel {
  const series = byWorkers(sizes, (run) => (1e6 * run.meanTickMs * run.workers) / run.population);
  return { title: `Cost of a creature-tick, ${layout}`, x: CREATURES, y: { label: 'ns of one core' }, series };
}

function projectionPanel(layout: string, sizes: Scaling[]): Panel {
  const { creatures, runs, projection } = sizes[sizes.length - 1];
  const ticks = projection.map(({ cores }) => cores);
  return {
    title: `${whole(creatures)} creatures, ${layout}`,
    x: { label: 'cores', log: true, ticks },
    y: { label: 'speed-up', log: true, ticks },
    series: [
      seriesOf('projected', projection, ({ cores, speedUp }) => [cores, speedUp], true),
      seriesOf('measured', runs, (run) => [run.workers, (runs[0].workers * runs[0].meanTickMs) / run.meanTickMs]),
      { ...seriesOf('perfect', ticks, (cores) => [cores, cores]), faint: true },
    ],
  };
}

function weakPanel({ perWorker, runs }: NonNullable<Results['weak']>): Panel {
  return {
    title: `${whole(perWorker)} creatures a worker`,
    x: { label: 'workers', ticks: runs.map(({ workers }) => workers) },
    y: { label: 'ms a tick' },
    series: [
      seriesOf('mean', runs, (run) => [run.workers, run.meanTickMs]),
      seriesOf('p99', runs, (run) => [run.workers, run.p99TickMs]),
    ],
  };
}

function spectatorPanels(runs: NonNullable<Results['spectators']>): Panel[] {
  const x = { label: 'spectators', ticks: runs.map(({ plan }) => plan.viewers) };
  const line = (name: string, figure: (run: (typeof runs)[number]) => number | undefined) =>
    seriesOf(name, runs, (run) => [run.plan.viewers, figure(run) ?? Number.NaN]);
  const rates = [line('ticks', (run) => run.tickRate), line('snapshots', (run) => run.snapshotsPerSecond?.least)];
  const waits = [line('median', (run) => run.latencyMs?.median), line('p99', (run) => run.latencyMs?.p99)];
  return [
    { title: 'Rates held', x, y: { label: 'a second' }, series: rates },
    { title: 'From an order to its effect in a snapshot', x, y: { label: 'ms' }, series: waits },
  ];
}

/** SVG documents by file name, for the parts that were run. */
export function chartsOf(results: Results): [string, string][] {
  const { even, hotspot, weak, spectators } = results;
  const eachLayout = (panelOf: typeof tickPanel) =>
    Object.entries({ even, hotspot }).flatMap(([layout, sizes]) => (sizes ? [panelOf(layout, sizes)] : []));
  const charts: Record<string, Chart> = {
    scaling: { title: 'Scaling', panels: [...eachLayout(tickPanel), ...eachLayout(costPanel)], columns: 2 },
    projection: { title: 'More cores: a projection, not a measurement', panels: eachLayout(projectionPanel) },
    weak: { title: 'Weak scaling', panels: weak ? [weakPanel(weak)] : [] },
    spectators: { title: 'Spectators', panels: spectators ? spectatorPanels(spectators) : [] },
  };
  return Object.entries(charts)
    .filter(([, { panels }]) => panels.length > 0)
    .map(([name, chart]) => [`${name}.svg`, lineChart({ ...chart, subtitle: hardwareLine(results) })]);
}
