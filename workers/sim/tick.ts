import { applyIntents } from './phases/apply-intents.ts';
import { noteStarts, tendBands } from './phases/band-life.ts';
import type { Crew } from './phases/crew.ts';
import { decide } from './phases/decide.ts';
import { admitInputs } from './phases/door.ts';
import { admitImmigrants } from './phases/immigration.ts';
import { lifeJobs, live } from './phases/live.ts';
import { look } from './phases/look.ts';
import { clearEndedTasks, reportOrders } from './phases/order-status.ts';
import { admitRequests, plan } from './phases/plan.ts';
import { propose } from './phases/propose.ts';
import { enterCells, leaveCells, listAll, refileJobs } from './phases/refile.ts';
import { resolve } from './phases/resolve.ts';
import { settle } from './phases/settle.ts';
import { emptyCells, keyRows, moveColumn, SORT_PERIOD, sortRows } from './phases/sort-rows.ts';
import { stealth, stealthJobs } from './phases/stealth.ts';
import type { Input, Verdict } from './world/inputs.ts';
import { isSampleDue, takeSample } from './world/ledger.ts';
import type { World } from './world/world.ts';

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
export function tick(world: World, crew: Crew, inputs: readonly Input[]): Verdict[] {
  const { ranges } = world.totals;
  world.tick = ++world.totals.tick[0];
  if (world.tick % SORT_PERIOD === 0) sortRows(world, crew);
  crew.alone(clearEndedTasks);
  const verdicts = admitInputs(world, inputs);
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
