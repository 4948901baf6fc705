import type { Scaling } from '../parts/scaling.ts';
import type { Results } from '../suite.ts';
import { megabytes, percent, runOnMost, times, whole } from './figures.ts';

interface Target {
  measure: string;
  least: number;
  goal: number;
  /** Whether the figure must stay under those. */
  isCeiling?: boolean;
  format(figure: number): string;
  /** Undefined if this run did not measure it. */
  figure: number | undefined;
}

const MEAN_BUDGET_MS = 66;
const P99_BUDGET_MS = 100;

const ratio = (amount?: number, of?: number) => (amount === undefined || of === undefined ? undefined : amount / of);

/** A calm scene would be a cheap one, so it does not count. */
function keepsUp(size: Scaling): boolean {
  const { meanTickMs, p99TickMs, activity } = runOnMost(size);
  const isActive = activity.moving >= 0.45 && activity.holdingTarget >= 0.05 && activity.fewestFighting > 0;
  return isActive && meanTickMs < MEAN_BUDGET_MS && p99TickMs < P99_BUDGET_MS;
}

function speedUpOf(layout: string, least: number, sizes: Scaling[] = []): Target {
  const largest = sizes.at(-1);
  const meanOn = (count: number) => largest?.runs.find(({ workers }) => workers === count)?.meanTickMs;
  const measure = `2 workers against 1, ${layout}${largest ? `, at ${whole(largest.creatures)}` : ''}`;
  return { measure, least, goal: 1.95, format: times, figure: ratio(meanOn(1), meanOn(2)) };
}

function targetsOf({
  even,
  hotspot,
  density,
  yuka,
  wire,
  spectators,
  served,
  greedy,
  avatars,
  training,
  shards,
  cluster,
}: Results): Target[] {
  const sizeOf = (count: number) => even?.find(({ creatures }) => creatures === count);
  const [tenth, half, million] = [100_000, 500_000, 1_000_000].map(sizeOf);
  const costOf = (size?: Scaling) => size && runOnMost(size).meanTickMs / runOnMost(size).population;
  const [few, many, again] = cluster?.relays ?? [];
  const held = spectators?.findLast(({ holds }) => holds);
  const loaded = held ?? spectators?.[0];
  const over = (measure: string, least: number, goal: number, format: Target['format'], figure?: number) => ({
    measure,
    least,
    goal,
    format,
    figure,
  });
  const under = (...target: Parameters<typeof over>) => ({ ...over(...target), isCeiling: true });
  const againstYuka = ratio(yuka?.steppe.creatureTicksPerSecond, yuka?.staggered.creatureTicksPerSecond);
  const inMs = (ms: number) => `${whole(ms)} ms`;
  const inRate = (rate: number) => rate.toFixed(1);
  const mostCreatures = even && (even.findLast(keepsUp)?.creatures ?? 0);
  const latencyAt = `order to snapshot, p99${loaded ? `, with ${whole(loaded.plan.viewers)} spectators` : ''}`;
  return [
    over('largest size run with mean under 66 ms, p99 under 100', 1_000_000, 2_000_000, whole, mostCreatures),
    under('worst tick at 1,000,000', 133, 66, inMs, million && runOnMost(million).worstTickMs),
    over('ticks a second, stored and served to the smallest crowd', 14.5, 14.9, inRate, served?.[0].tickRate),
    under(
      'cost a creature at 10 times the density',
      1.7,
      1.2,
      times,
      ratio(density?.[1].meanTickMs, density?.[0].meanTickMs),
    ),
    over('2 shards of 1 worker against 1 of 2', 0.8, 0.9, percent, shards?.ways[1].againstFirst),
    over('2 nodes of 1 worker against 1 process of 2', 0.75, 0.9, percent, shards?.ways[2]?.againstFirst),
    over('ticks a second on nodes 6 ms apart', 14.5, 14.9, inRate, cluster?.delayed.tickRate),
    under(
      'CPU with many viewers behind relays, against few',
      1.2,
      1.05,
      times,
      ratio(many?.cpuMsATick, few && (few.cpuMsATick + (again ?? few).cpuMsATick) / 2),
    ),
    speedUpOf('even', 1.8, even),
    speedUpOf('hotspot', 1.8, hotspot),
    under('serial share at 500,000', 0.03, 0.01, percent, half && runOnMost(half).serialShare),
    under('cost a creature, 1,000,000 against 100,000', 1.3, 1, times, ratio(costOf(million), costOf(tenth))),
    over('against Yuka, with its neighbours found once a second', 25, 50, times, againstYuka),
    under('whole process at 1,000,000', 668e6, 450e6, megabytes, million?.processBytes),
    under('time to first tick at 1,000,000', 6.5, 3, (seconds) => `${seconds.toFixed(1)} s`, million?.firstTickSeconds),
    under('wire bytes a moving creature', 4, 2, (bytes) => bytes.toFixed(2), wire?.steppe.bytesPerMovingCreature),
    over(
      'most spectators run that held 15 Hz and 10 snapshots',
      500,
      2000,
      whole,
      spectators && (held?.plan.viewers ?? 0),
    ),
    under(latencyAt, 250, 150, inMs, loaded?.latencyMs?.p99),
    over(
      'ticks a second under one greedy player',
      14.5,
      14.9,
      inRate,
      greedy && Math.min(...greedy.map(({ tickRate }) => tickRate)),
    ),
    under(
      'journal an hour under one greedy player',
      120e6,
      120e6,
      megabytes,
      greedy && Math.max(...greedy.map(({ bytesAnHour }) => bytesAnHour)),
    ),
    over("ticks a second under a game's avatars", 14.5, 14.9, inRate, avatars?.tickRate),
    under('move to snapshot, p99', 150, 150, inMs, avatars?.latencyMs.p99),
    under('journal bytes a move', 12, 12, (bytes) => bytes.toFixed(1), avatars?.bytesAMove),
    over('training steps a second, with random orders', 1000, 5000, whole, training?.figures?.single.random),
    under('reset of a training world', 10, 10, inMs, training?.figures?.resetMs),
    under('MB for each further training world', 10, 10, (size) => size.toFixed(1), training?.figures?.furtherWorldMb),
  ];
}

/** The targets are set for 2 cores. */
export function targetRows(results: Results): string[][] {
  const rows = targetsOf(results).map(({ measure, least, goal, isCeiling, format, figure }) => {
    const bounds = [`${isCeiling ? 'under ' : ''}${format(least)}`, format(goal)];
    if (figure === undefined) return [measure, 'not run', ...bounds, ''];
    const meets = (bound: number) => (isCeiling ? figure < bound : figure >= bound);
    return [measure, format(figure), ...bounds, meets(goal) ? 'goal met' : meets(least) ? 'met' : 'short'];
  });
  return [['measure', 'measured', 'at least', 'goal', 'verdict'], ...rows];
}
