import type { Standing } from '../../proto/chronicle.ts';
import { TICKS_PER_SECOND } from '../sim/index.ts';
import type { Deed } from './deed.ts';

const MINUTE = 60 * TICKS_PER_SECOND;
const RECENT_MINUTES = 60;
const HIT_POINTS_A_POINT = 10;
const MEAT_A_POINT = 5;
const TAMING_POINTS = 30;
const QUEST_POINTS = 40;

/** A band's tallies, as plain data. */
export interface Records extends Omit<Standing, 'name' | 'rank' | 'recent'> {
  streak: number;
  /** Those of the last hour in which it earned any. */
  pointsByMinute: [minute: number, points: number][];
}

export const noRecords = (): Records => ({
  bestHour: 0,
  points: 0,
  kills: 0,
  biggestKill: null,
  bestStreak: 0,
  tamed: 0,
  quests: 0,
  hoards: 0,
  streak: 0,
  pointsByMinute: [],
});

const lastHourOf = ({ pointsByMinute }: Records, tick: number) =>
  pointsByMinute.filter(([minute]) => minute > Math.floor(tick / MINUTE) - RECENT_MINUTES);

const recentPoints = (records: Records, tick: number) =>
  lastHourOf(records, tick).reduce((sum, [, points]) => sum + points, 0);

function earn(records: Records, tick: number, points: number): void {
  const [minute, lastHour] = [Math.floor(tick / MINUTE), lastHourOf(records, tick)];
  const earlier = lastHour.at(-1)?.[0] === minute ? lastHour.pop()?.[1] : 0;
  records.pointsByMinute = [...lastHour, [minute, (earlier ?? 0) + points]];
  records.points += points;
  records.bestHour = Math.max(records.bestHour, recentPoints(records, tick));
}

export function countDeed(records: Records, { tick, kind, victim, meat = 0 }: Deed): void {
  if (kind === 'taming') {
    records.tamed++;
    earn(records, tick, TAMING_POINTS);
  } else if (kind === 'quest') {
    records.quests++;
    earn(records, tick, QUEST_POINTS);
  } else if (kind === 'hoard') {
    records.hoards++;
    earn(records, tick, Math.floor(meat / MEAT_A_POINT));
  } else if (victim) {
    records.kills++;
    records.bestStreak = Math.max(records.bestStreak, ++records.streak);
    if (victim.hitPoints > (records.biggestKill?.hitPoints ?? 0)) records.biggestKill = victim;
    earn(records, tick, Math.ceil(victim.hitPoints / HIT_POINTS_A_POINT));
  } else if (kind === 'death') records.streak = 0;
}

/** By the last hour, and then by the best hour, so that having played for longer wins nothing. */
export function rankBands(bands: [name: string, records: Records][], tick: number): Standing[] {
  const standings = bands.map(([name, records]) => {
    const { streak: _, pointsByMinute: __, ...shown } = records;
    return { name, rank: 0, recent: recentPoints(records, tick), ...shown };
  });
  const compare = (a: Standing, b: Standing) => b.recent - a.recent || b.bestHour - a.bestHour;
  standings.sort(compare).forEach((one, place) => {
    one.rank = place > 0 && compare(standings[place - 1], one) === 0 ? standings[place - 1].rank : place + 1;
  });
  return standings;
}
