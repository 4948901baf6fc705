import type { LoadReport } from '../../services/tools/load/load.ts';
import { markdownTable, whole } from './figures.ts';

export type Columns<Row> = Record<string, (row: Row) => string | number>;

export const ms = (time?: number | null) => time?.toFixed(time < 10 ? 2 : 1) ?? '';

export function section<Row>(title: string, rows: Row[] | undefined, columns: Columns<Row>): string[] {
  if (!rows?.length) return [];
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  return [`## ${title}`, markdownTable([Object.keys(columns), ...cells])];
}

export const CROWD_COLUMNS: Columns<LoadReport> = {
  viewers: ({ plan }) => whole(plan.viewers),
  'ticks a second': ({ tickRate }) => tickRate.toFixed(1),
  'least snapshots a second': ({ snapshotsPerSecond }) => snapshotsPerSecond?.least.toFixed(1) ?? '',
  'gap p99 ms': ({ gapMs }) => ms(gapMs?.p99),
  'in view': ({ creaturesInView }) => whole(creaturesInView ?? 0),
  'bytes a mover': ({ bytesPerMovingCreature }) => bytesPerMovingCreature?.toFixed(2) ?? '',
  'order median ms': ({ latencyMs }) => ms(latencyMs?.median),
  p99: ({ latencyMs }) => ms(latencyMs?.p99),
  "generator's cores": ({ generatorCores }) => generatorCores.toFixed(2),
  faults: ({ faults }) => Object.keys(faults).join('; ') || 'none',
};
