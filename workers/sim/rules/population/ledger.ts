import { WHOLE } from '../../engine/math/units.ts';
import { yearOf } from '../life/calendar.ts';
import { LEDGER_ROWS_PER_SPECIES, MAX_SAMPLES } from '../state/tables/life-tables.ts';
import type { World } from '../state/world.ts';

/**
 * Every birth, arrival and death, by species and cause. It is part of the state, so it is saved, replayed and forked
 * with the rest. Each species has a row of running totals, and a row for each sample of them that is kept.
 */

/** `scenario` is for one that was put down as a carcass, and `removed` for one that an edit took out alive. */
export const CAUSES = ['predation', 'fight', 'starvation', 'age', 'scenario', 'removed'] as const;
export type Cause = (typeof CAUSES)[number];

export type Origin = 'start' | 'births' | 'arrivals';

const SAMPLES_PER_YEAR = 24;

export function totalsRowOf(species: number): number {
  return species * LEDGER_ROWS_PER_SPECIES;
}

export function sampleRowOf(species: number, sample: number): number {
  return totalsRowOf(species) + 1 + sample;
}

export function addToLedger(world: World, species: number, heading: Origin | Cause): void {
  world.ledger[heading][totalsRowOf(species)]++;
}

/** Oldest first. */
export function samplesInOrder(world: World): number[] {
  const { tick } = world.samples;
  return Array.from({ length: world.totals.samples[0] }, (_, sample) => sample).sort((a, b) => tick[a] - tick[b]);
}

/** The one that leaves the smallest gap for its age, so that the past thins out and the whole of it stays in view. */
function leastMissedSample(world: World): number {
  const { tick } = world.samples;
  const order = samplesInOrder(world);
  const lossOf = (place: number) =>
    (tick[order[place + 1]] - tick[order[place - 1]]) / (world.tick - tick[order[place]] + yearOf(world));
  let least = 1;
  for (let place = 2; place < order.length - 1; place++) if (lossOf(place) < lossOf(least)) least = place;
  return order[least];
}

export function takeSample(world: World): void {
  const { totals, ledger } = world;
  const sample = totals.samples[0] < MAX_SAMPLES ? totals.samples[0]++ : leastMissedSample(world);
  world.samples.tick[sample] = world.tick;
  for (let species = 0; species < totals.species[0]; species++) {
    for (const column of Object.values(ledger)) column[sampleRowOf(species, sample)] = column[totalsRowOf(species)];
    ledger.population[sampleRowOf(species, sample)] = world.species.living[species];
  }
}

export function isSampleDue(world: World): boolean {
  return world.tick % Math.ceil(yearOf(world) / SAMPLES_PER_YEAR) === 0;
}

/** How many were alive at first, by the sample that is never thinned away. `start` counts listed carcasses too. */
export function foundersOf(world: World, species: number): number {
  return world.ledger.population[sampleRowOf(species, 0)];
}

/** Whether a species that the world began with is down to a small share of that. */
export function isLow(world: World, species: number): boolean {
  return world.species.living[species] * WHOLE < foundersOf(world, species) * world.settings.lowShare;
}

/** Whether so many more would take the living and carcasses past the capacity that the ecology may use. */
export function isFull(world: World, more = 1): boolean {
  const { ecology } = world.plan;
  return ecology !== undefined && world.totals.living[0] + world.totals.carcasses[0] + more > ecology.capacity;
}
