import { scaled } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { herdsAround } from '../herds/census.ts';
import { spanBetween } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { isAlive, isLeftAlone, isUnseen, traitsOfSpecies } from '../perception/sides.ts';
import { SignKind } from '../state/tables/band-life-tables.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
/** Serial. Finds what leaves signs near a band. */

/** As the table of signs has it. */
export interface Maker extends Point {
  kind: number;
  id: number;
  species: number;
}

/** Whether a creature is the maker, or one of them. */
export function isOfMaker(world: World, { kind, id }: Maker, other: Creature): boolean {
  const { creatures } = world;
  if (kind === SignKind.Birds) return creatures.id[other] === id;
  if (!isAlive(world, other)) return false;
  if (id < 0) return creatures.band[other] === -1 - id;
  return creatures.herd[other] !== NONE && world.herds.id[creatures.herd[other]] === id;
}

export function rangeOfSign({ settings }: World, kind: number): number {
  return [settings.tracksRange, settings.smokeRange, settings.birdsRange][kind];
}

/** A sign that is being followed is kept from farther off. */
export function holdRangeOfSign(world: World, kind: number): number {
  return scaled(rangeOfSign(world, kind), world.settings.hysteresis);
}

function findWalkers(world: World, lead: Creature): Maker[] {
  const { id, species, x, z, hasHome } = world.herds;
  return herdsAround(world, lead, holdRangeOfSign(world, SignKind.Tracks), (one) => world.species.flies[one] === 0)
    .filter((herd) => hasHome[herd] === 0)
    .map((herd) => ({ kind: SignKind.Tracks, id: id[herd], species: species[herd], x: x[herd], z: z[herd] }));
}

function findVillages(world: World, lead: Creature): Maker[] {
  const { id, homeX, homeZ, hasHome } = world.herds;
  return herdsAround(world, lead, holdRangeOfSign(world, SignKind.Smoke), (one) => traitsOfSpecies(world, one).isPerson)
    .filter((herd) => hasHome[herd] === 1)
    .map((herd) => ({ kind: SignKind.Smoke, id: id[herd], species: NONE, x: homeX[herd], z: homeZ[herd] }));
}

function findCarcasses(world: World, lead: Creature): Maker[] {
  const { id, x, z } = world.creatures;
  return world.directory
    .around(x[lead], z[lead], holdRangeOfSign(world, SignKind.Birds), Kind.Carcass)
    .map((me) => ({ kind: SignKind.Birds, id: id[me], species: NONE, x: x[me], z: z[me] }));
}

/** A band that is away, or whose lead is sneaking, leaves no tracks. */
function findRivals(world: World, lead: Creature): Maker[] {
  const { x, z, species } = world.creatures;
  const range = holdRangeOfSign(world, SignKind.Tracks);
  const makers: Maker[] = [];
  for (let band = 0; band < world.totals.bands[0]; band++) {
    const rival = world.bands.lead[band];
    if (rival === NOBODY || rival === lead || spanBetween(world, lead, rival) > range) continue;
    if (isLeftAlone(world, rival) || isUnseen(world, rival)) continue;
    makers.push({ kind: SignKind.Tracks, id: -1 - band, species: species[rival], x: x[rival], z: z[rival] });
  }
  return makers;
}

/** In no fixed order, and some may be out of range. */
export function findMakers(world: World, lead: Creature): Maker[] {
  const rivals = world.bandRules.pvp ? findRivals(world, lead) : [];
  return findWalkers(world, lead).concat(rivals, findVillages(world, lead), findCarcasses(world, lead));
}
