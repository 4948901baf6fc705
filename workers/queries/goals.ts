import type { GoalReport, StepOutcome } from '../../proto/goals.ts';
import {
  FOOT,
  GOAL_STATUSES,
  type Goal,
  GoalStatus,
  nameOfBand,
  nameOfSpecies,
  TICKS_PER_SECOND,
  type World,
} from '../sim/index.ts';

/** 0 in a world with no goal. */
export function scoreOf({ plan: { goal }, goals }: World, band: number): number {
  if (!goal) return 0;
  return goals.gained[band] / (goal.needed - goal.start) - (goals.status[band] === GoalStatus.Lost ? 1 : 0);
}

/** Undefined in a world with no goal. */
export function outcomeOf(world: World, band: number, scoreBefore: number): StepOutcome | undefined {
  if (!world.plan.goal) return undefined;
  const status = world.goals.status[band];
  return {
    reward: scoreOf(world, band) - scoreBefore,
    terminated: status === GoalStatus.Won || status === GoalStatus.Lost,
    truncated: status === GoalStatus.TimedOut,
  };
}

/** The most ticks that a band's goal can stay open, if there is a limit. */
export function durationOf({ kind, needed, within }: Goal): number | undefined {
  return kind === 'survive' ? needed * TICKS_PER_SECOND : within;
}

function wordsFor(world: World, { kind, needed, species = 0, zone = 0 }: Goal): string {
  if (kind === 'kill') return `Kill ${needed} ${nameOfSpecies(world, species)}`;
  if (kind === 'meat') return `Carry ${needed} meat`;
  if (kind === 'reach') return `Reach ${world.plan.zones?.[zone].name}`;
  return `Survive ${needed % 60 === 0 ? `${needed / 60} min` : `${needed} s`}`;
}

export function reportGoal(world: World, band: number): GoalReport | undefined {
  const { goal, zones } = world.plan;
  if (!goal) return undefined;
  const status = GOAL_STATUSES[world.goals.status[band]];
  const duration = status === 'open' ? durationOf(goal) : undefined;
  const zone = goal.zone === undefined ? undefined : zones?.[goal.zone];
  return {
    band: nameOfBand(world, band),
    kind: goal.kind,
    says: wordsFor(world, goal),
    status,
    progress: goal.start + world.goals.gained[band],
    needed: goal.needed,
    score: scoreOf(world, band),
    ...(duration !== undefined && { endsAt: world.tick - world.goals.elapsed[band] + duration }),
    ...(zone && { rect: [zone.x0 / FOOT, zone.z0 / FOOT, zone.x1 / FOOT, zone.z1 / FOOT] }),
  };
}

/** Every band's, or under fog only that band's. */
export function reportGoals(world: World, fog: number | null): GoalReport[] {
  const bands = fog === null ? Array.from({ length: world.totals.bands[0] }, (_, band) => band) : [fog];
  return bands.filter((band) => nameOfBand(world, band) !== '').flatMap((band) => reportGoal(world, band) ?? []);
}
