import {
  areaAround,
  type Creature,
  canSee,
  clamp,
  eyeHeightOf,
  isAvatar,
  isLineClear,
  Kind,
  Life,
  NOBODY,
  NONE,
  Role,
  rowsAround,
  sideOf,
  TILE_SHIFT,
  type World,
} from '../sim/index.ts';

/** The band through whose eyes the world is shown, or null to show everything. */
export type Fog = number | null;

/** On the band's side, or its captive. */
export function isOwn(world: World, me: Creature, band: number): boolean {
  const { band: bandOf, role, owner } = world.creatures;
  return bandOf[me] === band || (role[me] === Role.Captured && owner[me] !== NOBODY && bandOf[owner[me]] === band);
}

/** The band's living creatures, its captives within range, and whatever any of them can see. */
export function visibleTo(world: World, band: number): Set<Creature> {
  const { x, z, life } = world.creatures;
  const side = sideOf(world, band);
  const visible = new Set(side);
  world.shards?.loadAreas(side.map((me) => areaAround(x[me], z[me], world.settings.sightRange)));
  for (const me of side) {
    const rows = rowsAround(world, x[me], z[me], world.settings.sightRange, Kind.Any);
    for (let index = 0; index < rows.length; index++) {
      const other = rows[index];
      if (visible.has(other)) continue;
      if ((life[other] === Life.Alive && isOwn(world, other, band)) || canSee(world, me, other)) visible.add(other);
    }
  }
  return visible;
}

export function idsSeenBy(world: World, band: number): Set<number> {
  return new Set(Array.from(visibleTo(world, band), (me) => world.creatures.id[me]));
}

/** The ids of all that a band sees, and of those among them that are its own. */
export function sightOfBand(world: World, band: number): { seen: Set<number>; own: Set<number> } {
  const visible = [...visibleTo(world, band)];
  const idsOf = (rows: Creature[]) => new Set(rows.map((me) => world.creatures.id[me]));
  return { seen: idsOf(visible), own: idsOf(visible.filter((me) => isOwn(world, me, band))) };
}

/** A test of whether the band has a clear line to a point in range, in the simulation's units. */
export function pointSightOf(world: World, band: number): (atX: number, atY: number, atZ: number) => boolean {
  const { terrain, settings } = world;
  const { x, z } = world.creatures;
  const side = sideOf(world, band);
  return (atX, atY, atZ) =>
    side.some(
      (me) =>
        (x[me] - atX) * (x[me] - atX) + (z[me] - atZ) * (z[me] - atZ) <= settings.sightRange * settings.sightRange &&
        isLineClear(terrain, x[me], eyeHeightOf(world, me), z[me], atX, atY, atZ),
    );
}

/** Sneak and fatigue are told for band creatures and avatars, and never to a rival. */
export function isConfided(world: World, me: Creature, fog: Fog): boolean {
  return fog === null ? world.creatures.band[me] !== NONE || isAvatar(world, me) : isOwn(world, me, fog);
}

/** In order: all the tiles in which the band could see anything. */
export function tilesInSightOf(world: World, band: number): number[] {
  const { creatures, settings, tilesEast, tilesSouth } = world;
  const span = (at: number, count: number) =>
    [-1, 1].map((way) => clamp((at + way * settings.sightRange) >> TILE_SHIFT, 0, count - 1));
  const tiles = new Set<number>();
  for (const me of sideOf(world, band)) {
    const [[west, east], [north, south]] = [span(creatures.x[me], tilesEast), span(creatures.z[me], tilesSouth)];
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) tiles.add(row * tilesEast + column);
  }
  return [...tiles].sort((a, b) => a - b);
}
