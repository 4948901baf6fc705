import type { BandLife, Sign } from '../../proto/band-life.ts';
import {
  type Creature,
  distanceTo,
  FOOT,
  headingOf,
  hoardsSeenBy,
  idOfHoard,
  idOfSign,
  meatInHoard,
  NOBODY,
  NONE,
  nameOfSpecies,
  POINT,
  questsOf,
  SIGN_KINDS,
  signRowsOf,
  toDegrees,
  type World,
} from '../sim/index.ts';

const BEARING_STEP = 5;

/** The farther off, the rougher. */
function roughly(feet: number): number {
  const step = feet < 2000 ? 100 : 500;
  return step * Math.max(1, Math.round(feet / step));
}

function reportSign(world: World, lead: Creature, row: number): Sign {
  const { serial, kind, species, x, z } = world.signs;
  const heading = headingOf(x[row] - world.creatures.x[lead], z[row] - world.creatures.z[lead]);
  return {
    id: idOfSign(serial[row]),
    kind: SIGN_KINDS[kind[row]],
    ...(species[row] !== NONE && { species: nameOfSpecies(world, species[row]) }),
    bearing: (BEARING_STEP * Math.round(toDegrees(heading) / BEARING_STEP)) % 360,
    distance: roughly(distanceTo(world, lead, x[row], z[row]) / FOOT),
  };
}

/** It is all that the band itself knows, and so is the same with fog and without. */
export function reportBandLife(world: World, band: number, side: Creature[]): BandLife {
  const { bands, hoards } = world;
  const lead = bands.lead[band];
  const signs = lead === NOBODY ? [] : signRowsOf(world, band).map((row) => reportSign(world, lead, row));
  const about = (hoard: number) => ({
    id: idOfHoard(world, hoard),
    x: hoards.x[hoard] / FOOT,
    z: hoards.z[hoard] / FOOT,
  });
  const camp = { x: bands.campX[band] / FOOT, z: bands.campZ[band] / FOOT, meat: bands.stores[band] / POINT };
  return {
    signs: signs.sort((a, b) => a.distance - b.distance),
    camp: bands.hasCamp[band] === 1 ? camp : null,
    quests: questsOf(world, band).map((hoard) => ({
      ...about(hoard),
      guards: nameOfSpecies(world, hoards.guards[hoard]),
    })),
    hoards: hoardsSeenBy(world, side).map((hoard) => ({ ...about(hoard), meat: meatInHoard(world, hoard) / POINT })),
    hungry: bands.isHungry[band] === 1,
  };
}
