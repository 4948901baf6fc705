import type { Scaling } from '../parts/scaling.ts';
import type { Results } from '../suite.ts';
import { markdownTable, megabytes, percent, runOnMost, times, whole } from './figures.ts';
import type { Columns } from './sections.ts';
import { CROWD_COLUMNS, ms, section } from './sections.ts';
import { shardSections } from './shards.ts';
import { targetRows } from './targets.ts';

const RUN_COLUMNS: Columns<Scaling['runs'][number]> = {
  living: (run) => whole(run.population),
  workers: (run) => run.workers,
  'mean ms': (run) => ms(run.meanTickMs),
  median: (run) => ms(run.medianTickMs),
  p99: (run) => ms(run.p99TickMs),
  worst: (run) => ms(run.worstTickMs),
  serial: (run) => percent(run.serialShare),
  moving: (run) => percent(run.activity.moving),
  targeting: (run) => percent(run.activity.holdingTarget),
  'fewest fighting': (run) => run.activity.fewestFighting,
  hash: (run) => run.hash,
};

const VARIANT_COLUMNS: Columns<NonNullable<Results['aged']>[number]> = { '': (run) => run.name, ...RUN_COLUMNS };

/** Phases that take less of a tick than this are left to the JSON. */
const MIN_SHOWN = 0.005;

function scalingSections(name: string, sizes: Scaling[] = []): string[] {
  const largest = sizes.at(-1);
  if (!largest) return [];
  const { phases, meanTickMs, workers } = runOnMost(largest);
  const shown = Object.keys(phases).filter((phase) => phases[phase] > MIN_SHOWN * meanTickMs);
  const runs = sizes.flatMap((size) => size.runs);
  return [
    ...section(`${name} layout`, runs, RUN_COLUMNS),
    ...section(`${name} layout on ${workers} workers, by phase in ms`, sizes, {
      creatures: (size) => whole(size.creatures),
      ...Object.fromEntries(shown.map((phase) => [phase, (size: Scaling) => ms(runOnMost(size).phases[phase])])),
      'barrier wait': (size) => ms(size.barrierWaitMs),
      process: (size) => megabytes(size.processBytes),
      'first tick': (size) => `${size.firstTickSeconds.toFixed(1)} s`,
    }),
    ...section(`${name} layout at ${whole(largest.creatures)}: a projection, not a measurement`, largest.projection, {
      cores: ({ cores }) => cores,
      'tick ms': ({ tickMs }) => ms(tickMs),
      'speed-up': ({ speedUp }) => times(speedUp),
    }),
  ];
}

function peerSections({ yuka, wire, sight }: Results): string[] {
  const engines = yuka && {
    Steppe: yuka.steppe,
    'Yuka, neighbours every tick': yuka.everyTick,
    'Yuka, neighbours once a second': yuka.staggered,
  };
  return [
    ...section('Against Yuka, one thread each', Object.entries(engines ?? {}), {
      '': ([name]) => name,
      'creature-ticks a second': ([, figures]) => whole(figures.creatureTicksPerSecond),
    }),
    ...section('The wire', wire && Object.entries({ Steppe: wire.steppe, '@colyseus/schema': wire.colyseus }), {
      '': ([name]) => name,
      'bytes a moving creature': ([, figures]) => figures.bytesPerMovingCreature.toFixed(2),
      'first frame, a creature': ([, figures]) => figures.firstFrameBytesPerCreature.toFixed(1),
      'ms to encode': ([, figures]) => ms(figures.medianEncodeMs),
    }),
    ...section('Sight', sight && [sight], {
      lines: ({ lines }) => whole(lines),
      blocked: ({ blocked }) => whole(blocked),
      'answers that differ': ({ differing }) => differing,
      'exact, ns': ({ exactNanoseconds }) => whole(exactNanoseconds),
      'a foot at a time, ns': ({ steppedNanoseconds }) => whole(steppedNanoseconds),
      faster: (figures) => times(figures.steppedNanoseconds / figures.exactNanoseconds),
    }),
  ];
}

function serviceSections({ spectators, served, greedy, avatars, storage }: Results): string[] {
  return [
    ...section('Spectators', spectators, CROWD_COLUMNS),
    ...section('A large stored world, served', served, CROWD_COLUMNS),
    ...section('One greedy player', greedy, {
      abuse: ({ abuse }) => abuse,
      sockets: ({ sockets }) => sockets,
      'messages sent': ({ sent }) => whole(sent),
      'ticks a second': ({ tickRate }) => tickRate.toFixed(1),
      'journal MB an hour': ({ bytesAnHour }) => whole(bytesAnHour / 1e6),
      "another band's receipt, median ms": ({ receiptMs }) => ms(receiptMs.median),
      worst: ({ receiptMs }) => ms(receiptMs.worst),
    }),
    ...section("A game's avatars", avatars && [avatars], {
      avatars: (run) => whole(run.avatars),
      'ticks a second': ({ tickRate }) => tickRate.toFixed(1),
      'move to snapshot, median ms': ({ latencyMs }) => ms(latencyMs.median),
      p99: ({ latencyMs }) => ms(latencyMs.p99),
      'journal bytes a move': ({ bytesAMove }) => bytesAMove.toFixed(1),
      errors: ({ errors }) => errors,
    }),
    ...section('Storage', storage && [storage], {
      creatures: ({ creatures }) => whole(creatures),
      'median tick ms': ({ medianTickMs }) => ms(medianTickMs),
      'while writing': ({ medianTickWhileWritingMs }) => ms(medianTickWhileWritingMs),
      'median hold ms': ({ medianHoldMs }) => ms(medianHoldMs),
      worst: ({ worstHoldMs }) => ms(worstHoldMs),
      'bytes a creature': ({ bytesPerCreature }) => bytesPerCreature.toFixed(1),
      'ms to open': ({ openMs }) => whole(openMs),
    }),
    ...section('Start-up', storage?.startUp, {
      'orders in the journal': ({ orders }) => whole(orders),
      'median ms to listen': ({ listenMs }) => whole(listenMs),
      "to a band's welcome": ({ welcomeMs }) => whole(welcomeMs),
    }),
  ];
}

function trainingSections({ training }: Results): string[] {
  if (!training?.figures) return training?.notRun ? ['## Training', training.notRun] : [];
  const { figures } = training;
  const runs = [
    { worlds: 1, ...figures.single },
    { worlds: figures.worlds, ...figures.vector },
  ];
  return [
    ...section(`Training, in steps a second${figures.isOneCore ? ' on one core' : ''}`, runs, {
      worlds: ({ worlds }) => worlds,
      'random orders, while warming up': ({ warmUp }) => whole(warmUp),
      'random orders': ({ random }) => whole(random),
      'no orders': ({ idle }) => whole(idle),
    }),
    ...section('A training world', [figures], {
      'seconds to start': ({ startSeconds }) => startSeconds.toFixed(1),
      'reset ms': ({ resetMs }) => ms(resetMs),
      'save ms': ({ saveMs }) => ms(saveMs),
      'restore ms': ({ restoreMs }) => ms(restoreMs),
      'saved bytes': ({ savedBytes }) => whole(savedBytes),
      'MB with one world': ({ firstWorldMb }) => whole(firstWorldMb),
      'for each further': ({ furtherWorldMb }) => furtherWorldMb.toFixed(1),
    }),
  ];
}

export const hardwareLine = ({ hardware: { cpu, cores, memoryBytes, platform, node } }: Results): string =>
  `${cpu}, ${cores} cores, ${Math.round(memoryBytes / 2 ** 30)} GiB, ${platform}, Node ${node}`;

export function reportOf(results: Results): string {
  return [
    '# Benchmarks',
    hardwareLine(results),
    ...scalingSections('Even', results.even),
    ...scalingSections('Hotspot', results.hotspot),
    ...section('Weak scaling', results.weak?.runs, RUN_COLUMNS),
    ...section('Shortcuts and compiling', results.gains?.runs, VARIANT_COLUMNS),
    ...section('Brains as data', results.brains?.runs, {
      ...VARIANT_COLUMNS,
      'against shipped': (run) => times(run.ratio),
    }),
    ...section('Bands', results.bands, {
      ...VARIANT_COLUMNS,
      'against no bands': (run) => times(run.againstNone),
      'against running': (run) => times(run.againstRunning),
    }),
    ...section('Density', results.density, VARIANT_COLUMNS),
    ...section('An old world', results.aged, VARIANT_COLUMNS),
    ...peerSections(results),
    ...serviceSections(results),
    ...trainingSections(results),
    ...shardSections(results),
    '## Targets, for 2 cores',
    markdownTable(targetRows(results)),
  ].join('\n\n');
}
