import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { isInCamp, keepsItsLosses } from '../bands/camp.ts';
import { membersOfBand } from '../state/lookup.ts';
import type { World } from '../state/world.ts';
import { countDownToEncounter } from './encounters.ts';
import { eatMeal, growBand, regroup, storeMeat } from './provisions.ts';
import { guideSentHerds } from './sent-herds.ts';
import { readSigns } from './signs.ts';

/** Serial. A band's life between orders: its signs, encounters, meals and new members. */

/** A player is with it, or it has never had one and a script gives it orders. */
function isAtPlay({ bands }: World, band: number): boolean {
  return bands.players[band] > 0 || (bands.leftAt[band] === NEVER && bands.wasOrdered[band] === 1);
}

function passSecond(world: World, band: number): void {
  const { bands, creatures, bandRules } = world;
  const isHome = isInCamp(world, band, creatures.x[bands.lead[band]], creatures.z[bands.lead[band]]);
  if (isHome) storeMeat(world, band);
  else if (bandRules.encounters) countDownToEncounter(world, band);
  if (bandRules.upkeep && bands.players[band] > 0) eatMeal(world, band, membersOfBand(world, band).length, isHome);
  if (bandRules.growth && bands.hasCamp[band] === 1) growBand(world, band, membersOfBand(world, band).length, isHome);
  if (keepsItsLosses(world, band)) regroup(world, band);
}

/** A band that is waiting for its players keeps the signs that it last read. */
export function readDueSigns(world: World): void {
  const { lead, camping, signsDueAt } = world.bands;
  for (let band = 0; band < world.totals.bands[0]; band++) {
    if (world.tick < signsDueAt[band] || lead[band] === NOBODY) continue;
    if (camping[band] === 0 || signsDueAt[band] === 0) readSigns(world, band);
  }
}

export function updateBandLife(world: World): void {
  for (let band = world.tick % TICKS_PER_SECOND; band < world.totals.bands[0]; band += TICKS_PER_SECOND)
    if (world.bands.lead[band] !== NOBODY && isAtPlay(world, band)) passSecond(world, band);
  guideSentHerds(world);
  readDueSigns(world);
}
