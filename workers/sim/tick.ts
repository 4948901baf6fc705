import { applyIntents } from './rules/apply-intents.ts';
import { clearEndedTasks, reportOrders } from './rules/bands/order-status.ts';
import { noteStarts, updateBands } from './rules/bands/update.ts';
import { decide } from './rules/decisions/decide.ts';
import { type AroundInput, admitInputs } from './rules/inputs/admit.ts';
import type { Input, Verdict } from './rules/inputs/inputs.ts';
import { live } from './rules/life/live.ts';
import { propose } from './rules/movement/propose.ts';
import { resolve } from './rules/movement/resolve.ts';
import { enterCells, leaveCells, settle } from './rules/movement/settle.ts';
import { look } from './rules/perception/look.ts';
import { stealth } from './rules/perception/stealth.ts';
import { admitImmigrants } from './rules/population/immigration.ts';
import { isSampleDue, takeSample } from './rules/population/ledger.ts';
import { SORT_PERIOD, SORTING, sortRows } from './rules/population/sort-rows.ts';
import { admitRequests, plan } from './rules/routing/plan.ts';
import type { Crew, SharedWork } from './rules/state/phase.ts';
import type { World } from './rules/state/world.ts';

export const PHASES = [propose, resolve, settle, live, look, stealth, plan, decide];

/** Everything that a tick hands to `crew.share`, so that threads can name it by its place here. */
export const SHARED_WORK: SharedWork[] = [...PHASES, leaveCells, enterCells, ...SORTING];

/** Works out the next tick, and returns what became of each input. */
export function tick(world: World, crew: Crew, inputs: readonly Input[], around?: AroundInput): Verdict[] {
  world.tick = ++world.totals.tick[0];
  if (world.tick % SORT_PERIOD === 0) sortRows(crew);
  crew.alone(clearEndedTasks);
  const verdicts = admitInputs(world, inputs, around);
  crew.alone(admitImmigrants);

  crew.share(propose);
  crew.share(resolve);
  crew.share(settle);
  crew.share(leaveCells);
  crew.share(enterCells);
  crew.share(live);
  crew.alone(applyIntents);
  crew.alone(updateBands);
  crew.share(look);
  crew.share(stealth);
  crew.alone(admitRequests);
  crew.share(plan);
  crew.share(decide);
  crew.alone(reportOrders);
  if (isSampleDue(world)) crew.alone(takeSample);
  return verdicts;
}

/** Readies a newly filled world: everyone looks round and decides, so that the first tick has intents to act on. */
export function prepareFirstTick(crew: Crew): void {
  sortRows(crew);
  crew.alone(noteStarts);
  crew.alone(takeSample);
  crew.share(look);
  crew.share(stealth);
  crew.share(decide);
}
