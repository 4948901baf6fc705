/**
 * Works out each sneaker's state, once a second and whenever an enemy has just picked it out.
 * Reads others' places, headings and targets. Writes its own `sneak`.
 */

import { NOBODY } from '../../engine/tables/table.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { Sneak } from '../state/codes.ts';
import type { World } from '../state/world.ts';
import { sneakStateOf } from './detection.ts';

const ENTRIES_PER_JOB = 512;

export function stealthJobs(world: World): number {
  return Math.ceil(world.totals.orders[0] / ENTRIES_PER_JOB);
}

/** Only a band's side can sneak, so this goes over the orders table and not over every creature. */
export function stealth(world: World, job: number): void {
  const { creature, pickedOutAt } = world.orders;
  const { sneak } = world.creatures;
  const end = Math.min(world.totals.orders[0], (job + 1) * ENTRIES_PER_JOB);
  for (let entry = job * ENTRIES_PER_JOB; entry < end; entry++) {
    const me = creature[entry];
    if (me === NOBODY || sneak[me] === Sneak.Off) continue;
    if (isOnItsBeat(world, me) || pickedOutAt[entry] === world.tick) sneak[me] = sneakStateOf(world, me);
  }
}
