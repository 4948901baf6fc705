import type { Crew } from './engine/jobs/crew.ts';
import { enterCells, leaveCells, listAll, refileJobs } from './engine/space/reindex.ts';
import { applyIntents } from './rules/apply-intents.ts';
import { clearEndedTasks, reportOrders } from './rules/bands/order-status.ts';
import { noteStarts, tendBands } from './rules/bands/update.ts';
import { decide } from './rules/decisions/decide.ts';
import { type AroundInput, admitInputs } from './rules/inputs/admit.ts';
import type { Input, Verdict } from './rules/inputs/inputs.ts';
import { lifeJobs, live } from './rules/life/live.ts';
import { propose } from './rules/movement/propose.ts';
import { resolve } from './rules/movement/resolve.ts';
import { settle } from './rules/movement/settle.ts';
import { look } from './rules/perception/look.ts';
import { stealth, stealthJobs } from './rules/perception/stealth.ts';
import { admitImmigrants } from './rules/population/immigration.ts';
import { isSampleDue, takeSample } from './rules/population/ledger.ts';
import { emptyCells, keyRows, moveColumn, SORT_PERIOD, sortRows } from './rules/population/sort-rows.ts';
import { admitRequests, plan } from './rules/routing/plan.ts';
import type { World } from './rules/state/world.ts';

/** These, and all that they call, keep to the part of JavaScript that workers compile to WebAssembly. */
export const CREATURE_PHASES = [
  propose,
  resolve,
  settle,
  leaveCells,
  enterCells,
  live,
  look,
  stealth,
  decide,
  keyRows,
  emptyCells,
  listAll,
];

/** Everything that a tick hands to `crew.share`, so that threads can name a phase by its place here. */
export const PARALLEL_PHASES = [...CREATURE_PHASES, plan, moveColumn];

/** Works out the next tick, and returns what became of each input. */
export function tick(world: World, crew: Crew, inputs: readonly Input[], around?: AroundInput): Verdict[] {
  const { ranges } = world.totals;
  world.tick = ++world.totals.tick[0];
  if (world.tick % SORT_PERIOD === 0) sortRows(world, crew);
  crew.alone(clearEndedTasks);
  const verdicts = admitInputs(world, inputs, around);
  crew.alone(admitImmigrants);

  crew.share(propose, ranges[0]);
  crew.share(resolve, ranges[0]);
  crew.share(settle, ranges[0]);
  crew.share(leaveCells, refileJobs(world));
  crew.share(enterCells, refileJobs(world));
  crew.share(live, lifeJobs(world));
  crew.alone(applyIntents);
  crew.alone(tendBands);
  crew.share(look, ranges[0]);
  crew.share(stealth, stealthJobs(world));
  crew.alone(admitRequests);
  crew.share(plan, world.totals.requests[0]);
  crew.share(decide, ranges[0]);
  crew.alone(reportOrders);
  if (isSampleDue(world)) crew.alone(takeSample);
  return verdicts;
}

/** Readies a newly filled world: everyone looks round and decides, so that the first tick has intents to act on. */
export function wake(world: World, crew: Crew): void {
  sortRows(world, crew);
  crew.alone(noteStarts);
  crew.alone(takeSample);
  crew.share(look, world.totals.ranges[0]);
  crew.share(stealth, stealthJobs(world));
  crew.share(decide, world.totals.ranges[0]);
}
