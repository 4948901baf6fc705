import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { isInCamp, keepsItsLosses } from '../bands/camp.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { countDownToEncounter } from './encounters.ts';
import { eatMeal, growBand, regroup, storeMeat } from './provisions.ts';
import { guideSentHerds } from './sent-herds.ts';
import { readSigns, updateSigns } from './signs.ts';

/** Serial. A band's life between orders: its signs, encounters, meals and new members. */

/** A player is with it, or it has never had one and a script gives it orders. */
function isAtPlay({ bands }: World, band: number): boolean {
  return bands.players[band] > 0 || (bands.leftAt[band] === NEVER && bands.wasOrdered[band] === 1);
}

function passSecond(world: World, band: number, side: Creature[]): void {
  const { bands, creatures, bandRules } = world;
  const members = side.filter((me) => creatures.role[me] === Role.Member).length;
  const isHome = isInCamp(world, band, creatures.x[bands.lead[band]], creatures.z[bands.lead[band]]);
  if (isHome) storeMeat(world, band);
  else if (bandRules.encounters) countDownToEncounter(world, band);
  if (bandRules.upkeep && bands.players[band] > 0) eatMeal(world, band, members, isHome);
  const regrouped = keepsItsLosses(world, band) ? regroup(world, band, side, members) : members;
  if (bandRules.growth && bands.hasCamp[band] === 1) growBand(world, band, regrouped, isHome);
}

/** Each band has one tick of every second, unless it is dead or waiting for its players. One pass finds all their sides. */
function sidesOfBandsDue({ bands, orders, creatures, totals, tick }: World): Map<number, Creature[]> {
  const turn = tick % TICKS_PER_SECOND;
  const sides = new Map<number, Creature[]>();
  for (let band = turn; band < totals.bands[0]; band += TICKS_PER_SECOND)
    if (bands.lead[band] !== NOBODY && bands.camping[band] === 0) sides.set(band, []);
  for (let entry = 0; sides.size > 0 && entry < totals.orders[0]; entry++) {
    const me = orders.creature[entry];
    if (me !== NOBODY && creatures.band[me] % TICKS_PER_SECOND === turn) sides.get(creatures.band[me])?.push(me);
  }
  return sides;
}

export function updateBandLife(world: World): void {
  for (const [band, side] of sidesOfBandsDue(world)) {
    updateSigns(world, band, side);
    if (isAtPlay(world, band)) passSecond(world, band, side);
  }
  guideSentHerds(world);
}

export function readFirstSigns(world: World): void {
  for (let band = 0; band < world.totals.bands[0]; band++) readSigns(world, band);
}
