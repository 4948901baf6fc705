import { POINT } from '../../engine/math/units.ts';
import { resetRows } from '../../engine/tables/table.ts';
import type { BandEvent } from '../state/events.ts';
import { eventAbout } from '../state/lookup.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { BAND_COLUMNS, MAX_NAME_LENGTH } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

export const MAX_MEMBERS = 10;

/** Names are kept in shared memory, because a band made in a running world must be known to every thread. */
export function nameOfBand(world: World, band: number): string {
  const start = band * MAX_NAME_LENGTH;
  return String.fromCharCode(...world.bandNames.code.subarray(start, start + world.bands.nameLength[band]));
}

/** By number. A band that has been removed has an empty name. */
export function namesOfBands(world: World): string[] {
  return Array.from({ length: world.totals.bands[0] }, (_, band) => nameOfBand(world, band));
}

export function addBand(world: World, name: string): number {
  const band = world.totals.bands[0]++;
  resetRows(BAND_COLUMNS, world.bands, band, band + 1);
  world.bands.nameLength[band] = name.length;
  world.bands.meat[band] = world.settings.startingMeat * POINT;
  for (let index = 0; index < name.length; index++)
    world.bandNames.code[band * MAX_NAME_LENGTH + index] = name.charCodeAt(index);
  return band;
}

export function isBand(world: World, band: number): boolean {
  return Number.isInteger(band) && band >= 0 && band < world.totals.bands[0] && world.bands.nameLength[band] > 0;
}

/** What an event about the doings of one on a band's side begins with. */
export function deedOf(world: World, me: Creature): BandEvent {
  return { ...eventAbout(world, me), band: nameOfBand(world, world.creatures.band[me]) };
}
