import { type Creature, FOE, mayTarget, NOBODY, sideOf, type World } from '../sim/index.ts';
import { visibleTo } from '../stream/fog.ts';

/** How many creatures an observation lists, beyond the band's own. */
export const LISTED_CREATURES = 16;

/** Which creatures the rows of a band's observation stand for. It holds for one tick, and has only what is in sight. */
export interface BandView {
  world: World;
  band: number;
  visible: Set<Creature>;
  /** A row for each slot, which may be NOBODY, as may that one's closest foe. */
  members: Creature[];
  closestFoes: Creature[];
  /** The closest to any member first. */
  others: Creature[];
  /** The point that offsets are from: the lead, or where that last stood. */
  x: number;
  z: number;
}

/** The ids of a band's side, which in a new world are the same for every seed. */
export function rosterOf(world: World, band: number): number[] {
  return sideOf(world, band).map((me) => world.creatures.id[me]);
}

/** One of the roster keeps its slot while it lives. Those who join later take the empty ones, in id order. */
function fillSlots(world: World, band: number, roster: readonly number[], slots: number): Creature[] {
  const members: Creature[] = new Array(slots).fill(NOBODY);
  // Newcomers have higher ids than all of the roster, and so come last.
  for (const me of sideOf(world, band)) {
    const own = roster.indexOf(world.creatures.id[me]);
    const slot = own >= 0 && members[own] === NOBODY ? own : members.indexOf(NOBODY);
    if (slot >= 0) members[slot] = me;
  }
  return members;
}

export function viewOfBand(world: World, band: number, roster: readonly number[], slots: number): BandView {
  const { id, x, z } = world.creatures;
  const visible = visibleTo(world, band);
  const members = fillSlots(world, band, roster, slots);
  const lead = world.bands.lead[band];
  const closestFoes = members.map(() => NOBODY);
  const toFoes = members.map(() => Number.POSITIVE_INFINITY);
  const ranked: { other: Creature; square: number }[] = [];
  for (const other of visible) {
    if (members.includes(other)) continue;
    const isFoe = lead !== NOBODY && FOE.fits(world, lead, other) && mayTarget(world, lead, other);
    let least = Number.MAX_VALUE;
    for (let slot = 0; slot < slots; slot++) {
      const me = members[slot];
      if (me === NOBODY) continue;
      const square = (x[other] - x[me]) * (x[other] - x[me]) + (z[other] - z[me]) * (z[other] - z[me]);
      least = Math.min(least, square);
      if (!isFoe || square > toFoes[slot] || (square === toFoes[slot] && id[other] > id[closestFoes[slot]])) continue;
      toFoes[slot] = square;
      closestFoes[slot] = other;
    }
    ranked.push({ other, square: least });
  }
  ranked.sort((a, b) => a.square - b.square || id[a.other] - id[b.other]);
  return {
    world,
    band,
    visible,
    members,
    closestFoes,
    others: ranked.slice(0, LISTED_CREATURES).map(({ other }) => other),
    x: lead === NOBODY ? world.bands.lastX[band] : x[lead],
    z: lead === NOBODY ? world.bands.lastZ[band] : z[lead],
  };
}
