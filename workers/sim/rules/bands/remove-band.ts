import { NONE, resetRows } from '../../engine/tables/table.ts';
import { setQuests } from '../band-life/hoards.ts';
import { forgetSigns } from '../band-life/signs.ts';
import { removeCreature } from '../edits/remove-creature.ts';
import { acceptedFor, reject, type Verdict } from '../inputs/inputs.ts';
import { wake } from '../state/due.ts';
import { BAND_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { isBand } from './bands.ts';

/**
 * Serial. Takes a band's side out of the world. Its name is free again, but its number is never used twice, so that
 * no later band inherits its orders or its history.
 */
export function removeBand(world: World, band: number): Verdict {
  if (!isBand(world, band)) return reject('unknown-band', 'There is no such band.');
  const ids = world.directory.sideOf(band).map((me) => world.creatures.id[me]);
  for (const creature of ids) removeCreature(world, { creature });
  // Carcasses keep their band until now.
  const bandOf = world.creatures.band.subarray(0, world.totals.rows[0]);
  for (let row = bandOf.indexOf(band); row >= 0; row = bandOf.indexOf(band, row)) {
    bandOf[row] = NONE;
    wake(world, row);
  }
  resetRows(BAND_COLUMNS, world.bands, band, band + 1);
  forgetSigns(world, band);
  setQuests(world, band, []);
  return acceptedFor(ids);
}
