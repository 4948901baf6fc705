import { updateHoards } from './rules/band-life/hoards.ts';
import { readFirstSigns, updateBandLife } from './rules/band-life/update.ts';
import { updateGoals } from './rules/bands/goals.ts';
import { releaseIdleEntries } from './rules/bands/order-entries.ts';
import { clearEndedTasks, reportOrders } from './rules/bands/order-status.ts';
import { updateSubjects, updateTasks } from './rules/bands/tasks.ts';
import { noteStarts, reportLeads, updateBands } from './rules/bands/update.ts';
import { launchMissiles, moveMissiles } from './rules/combat/missiles.ts';
import { landStrikes } from './rules/combat/strike.ts';
import { applyWounds, recordWounds } from './rules/combat/wounds.ts';
import { decide } from './rules/decisions/decide.ts';
import { updateZones } from './rules/game/zones.ts';
import { grantRequests } from './rules/grant-requests.ts';
import { takeCensus } from './rules/herds/census.ts';
import { publishHerds } from './rules/herds/herds.ts';
import { type AroundInput, admitInputs } from './rules/inputs/admit.ts';
import type { Input, Verdict } from './rules/inputs/inputs.ts';
import { bite } from './rules/life/bite.ts';
import { live } from './rules/life/live.ts';
import { warnOfFastMovers } from './rules/movement/fast-movers.ts';
import { propose } from './rules/movement/propose.ts';
import { resolve } from './rules/movement/resolve.ts';
import { enterCells, leaveCells, settle } from './rules/movement/settle.ts';
import { look } from './rules/perception/look.ts';
import { stealth } from './rules/perception/stealth.ts';
import { admitImmigrants } from './rules/population/immigration.ts';
import { isSampleDue, takeSample } from './rules/population/ledger.ts';
import { countPeople } from './rules/population/people.ts';
import { ageShelters } from './rules/population/shelters.ts';
import { SORTING, sortRows, sortWindowAt } from './rules/population/sort-rows.ts';
import { releaseUnusedRoutes } from './rules/routing/entries.ts';
import { admitRoutes, plan } from './rules/routing/plan.ts';
import type { Crew, SharedWork } from './rules/state/phase.ts';
import type { World } from './rules/state/world.ts';

/** The local part of a tick, in order. Each reads only what is within its range, and world-wide state as `beginTick` left it. */
export const PHASES = [
  propose,
  warnOfFastMovers,
  resolve,
  settle,
  leaveCells,
  enterCells,
  live,
  bite,
  landStrikes,
  moveMissiles,
  applyWounds,
  updateTasks,
  look,
  stealth,
  plan,
  decide,
];

/** Everything that a tick hands to `crew.share`, so that threads can name it by its place here. */
export const SHARED_WORK: SharedWork[] = [...PHASES, publishHerds, ...SORTING];

/** Changes what is world-wide: grants the last tick's requests, and admits the inputs. */
export function beginTick(world: World, crew: Crew, inputs: readonly Input[], around?: AroundInput): Verdict[] {
  world.tick = ++world.totals.tick[0];
  // A coordinator's rows never move, since its shards know creatures by them.
  const unsorted = !world.shards && sortWindowAt(world.tick, world.totals.rows[0]);
  if (unsorted) sortRows(world, crew, ...unsorted);
  crew.alone(clearEndedTasks);
  crew.alone(grantRequests);
  crew.alone(updateSubjects);
  const verdicts = admitInputs(world, inputs, around);
  crew.alone(releaseIdleEntries);
  if (world.plan.zones) crew.alone(updateZones);
  crew.alone(admitImmigrants);
  crew.alone(updateBands);
  crew.alone(updateBandLife);
  crew.alone(releaseUnusedRoutes);
  crew.alone(admitRoutes);
  world.shards?.loadLeaders();
  crew.share(publishHerds);
  if (world.tick % world.settings.censusPeriod === 0)
    for (const step of [takeCensus, countPeople, ageShelters, updateHoards]) crew.alone(step);
  return verdicts;
}

/** On the whole world, or on one shard of it. */
export function runPhases(world: World, crew: Crew): void {
  for (const phase of PHASES) crew.share(phase);
  const { fastMovers, crossings, due, strikers, eaters } = world.totals;
  fastMovers[0] = crossings[0] = due[0] = strikers[0] = eaters[0] = 0;
}

/** Merges what the phases did, in id order. Nothing here changes what a brain has just decided by. */
export function endTick(world: World, crew: Crew): void {
  crew.alone(recordWounds);
  crew.alone(launchMissiles);
  crew.alone(reportLeads);
  crew.alone(reportOrders);
  if (world.plan.goal) crew.alone(updateGoals);
  if (isSampleDue(world)) crew.alone(takeSample);
  world.totals.wounds[0] = 0;
}

/** Works out the next tick, and returns what became of each input. */
export function tick(world: World, crew: Crew, inputs: readonly Input[], around?: AroundInput): Verdict[] {
  const verdicts = beginTick(world, crew, inputs, around);
  if (world.shards) world.shards.runPhases();
  else runPhases(world, crew);
  endTick(world, crew);
  return verdicts;
}

/** In a newly filled world everyone looks round and decides, so that the first tick has intents to act on. */
export function prepareFirstTick(world: World, crew: Crew): void {
  sortRows(world, crew);
  crew.alone(noteStarts);
  crew.alone(takeSample);
  crew.alone(takeCensus);
  crew.alone(countPeople);
  crew.alone(updateHoards);
  crew.alone(readFirstSigns);
  for (const phase of [look, stealth, decide]) crew.share(phase);
}
