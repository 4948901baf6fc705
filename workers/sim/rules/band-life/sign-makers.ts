import { scaled } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { herdsAround } from '../herds/census.ts';
import { distanceTo, spanBetween } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { isAlive, isLeftAlone, isUnseen } from '../perception/sides.ts';
import { SignKind } from '../state/tables/band-life-tables.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
/** Serial. Finds what leaves signs near a band. */

export interface Maker extends Point {
  kind: number;
  /** As the column `maker` has it. */
  id: number;
  species: number;
  /** How far from its place one of it can be. */
  spread: number;
  includes(other: Creature): boolean;
}

export function rangeOfSign({ settings }: World, kind: number): number {
  return [settings.tracksRange, settings.smokeRange, settings.birdsRange][kind];
}

/** A sign that is being followed is kept from farther off. */
export function holdRangeOfSign(world: World, kind: number): number {
  return scaled(rangeOfSign(world, kind), world.settings.hysteresis);
}

function findHerds(world: World, lead: Creature): Maker[] {
  const { herds, creatures } = world;
  const forTracks = holdRangeOfSign(world, SignKind.Tracks);
  const makers: Maker[] = [];
  for (const herd of herdsAround(world, lead, Math.max(forTracks, holdRangeOfSign(world, SignKind.Smoke)))) {
    const [id, species] = [herds.id[herd], herds.species[herd]];
    const includes = (other: Creature) => creatures.herd[other] === herd;
    if (herds.hasHome[herd] === 1) {
      const [x, z, spread] = [herds.homeX[herd], herds.homeZ[herd], world.settings.homeRange];
      makers.push({ kind: SignKind.Smoke, id, species: NONE, x, z, spread, includes });
      continue;
    }
    const [x, z, spread] = [herds.x[herd], herds.z[herd], 2 * herds.range[herd]];
    if (world.species.flies[species] === 0 && distanceTo(world, lead, x, z) <= forTracks)
      makers.push({ kind: SignKind.Tracks, id, species, x, z, spread, includes });
  }
  return makers;
}

function findCarcasses(world: World, lead: Creature): Maker[] {
  const { id, x, z } = world.creatures;
  return world.directory.around(x[lead], z[lead], holdRangeOfSign(world, SignKind.Birds), Kind.Carcass).map((me) => ({
    kind: SignKind.Birds,
    id: id[me],
    species: NONE,
    x: x[me],
    z: z[me],
    spread: 0,
    includes: (other) => other === me,
  }));
}

/** A band that is away, or whose lead is sneaking, leaves no tracks. */
function findRivals(world: World, lead: Creature): Maker[] {
  const { x, z, band: bandOf, species } = world.creatures;
  const range = holdRangeOfSign(world, SignKind.Tracks);
  const makers: Maker[] = [];
  for (let band = 0; band < world.totals.bands[0]; band++) {
    const rival = world.bands.lead[band];
    if (rival === NOBODY || rival === lead || spanBetween(world, lead, rival) > range) continue;
    if (isLeftAlone(world, rival) || isUnseen(world, rival)) continue;
    makers.push({
      kind: SignKind.Tracks,
      id: -1 - band,
      species: species[rival],
      x: x[rival],
      z: z[rival],
      spread: world.settings.partyRange,
      includes: (other) => bandOf[other] === band && isAlive(world, other),
    });
  }
  return makers;
}

/** In no fixed order, and some may be out of range. */
export function findMakers(world: World, lead: Creature): Maker[] {
  return [
    ...findHerds(world, lead),
    ...findCarcasses(world, lead),
    ...(world.bandRules.pvp ? findRivals(world, lead) : []),
  ];
}
