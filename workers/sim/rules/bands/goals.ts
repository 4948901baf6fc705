import { POINT, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { membersOfBand } from '../state/lookup.ts';
import { type Goal, GoalStatus } from '../state/tables/goal-table.ts';
import type { World } from '../state/world.ts';

function killsInTick(world: World, band: number, goal: Goal): number {
  const { victim, by, isFatal } = world.wounds;
  const { species, band: bandOf } = world.creatures;
  let kills = 0;
  for (let wound = 0; wound < world.totals.wounds[0]; wound++) {
    const isOwnKill = isFatal[wound] === 1 && by[wound] !== NOBODY && bandOf[by[wound]] === band;
    if (isOwnKill && species[victim[wound]] === goal.species && bandOf[victim[wound]] !== band) kills++;
  }
  return kills;
}

function hasReached(world: World, band: number, { zone = 0 }: Goal): boolean {
  const { x, z } = world.creatures;
  const { x0, z0, x1, z1 } = (world.plan.zones ?? [])[zone];
  return membersOfBand(world, band).some((me) => x[me] >= x0 && x[me] <= x1 && z[me] >= z0 && z[me] <= z1);
}

function gainOf(world: World, band: number, goal: Goal): number {
  const { gained, elapsed } = world.goals;
  switch (goal.kind) {
    case 'kill':
      return gained[band] + killsInTick(world, band, goal);
    case 'meat':
      return Math.max(gained[band], Math.floor(world.bands.meat[band] / POINT) - goal.start);
    case 'reach':
      return hasReached(world, band, goal) ? 1 : 0;
    case 'survive':
      return world.bands.lead[band] === NOBODY ? gained[band] : Math.floor(elapsed[band] / TICKS_PER_SECOND);
  }
}

/** Serial, while the tick's wounds are still listed. A band that falls as it meets its goal has won. */
export function updateGoals(world: World): void {
  const { goal } = world.plan;
  if (!goal) return;
  const { status, gained, elapsed } = world.goals;
  for (let band = 0; band < world.totals.bands[0]; band++) {
    if (status[band] !== GoalStatus.Open) continue;
    elapsed[band]++;
    gained[band] = Math.min(goal.needed - goal.start, gainOf(world, band, goal));
    if (goal.start + gained[band] === goal.needed) status[band] = GoalStatus.Won;
    else if (world.bands.lead[band] === NOBODY) status[band] = GoalStatus.Lost;
    else if (elapsed[band] === goal.within) status[band] = GoalStatus.TimedOut;
  }
}
