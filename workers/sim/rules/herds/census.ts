import { foundRows } from '../../engine/space/nearby.ts';
import { TILE_SHIFT } from '../../engine/space/space.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isLeftAlone } from '../perception/sides.ts';
import { Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** What is known of groups that are miles off comes from a census, which is world-wide state and is taken on a schedule. */

function tileAt(world: World, x: number, z: number): number {
  return (z >> TILE_SHIFT) * world.tilesEast + (x >> TILE_SHIFT);
}

/** Turns the count of each tile's groups into where they end. */
function addUpTiles({ tiles: { censusEnd } }: World): void {
  for (let tile = 1; tile < censusEnd.length; tile++) censusEnd[tile] += censusEnd[tile - 1];
}

export function indexCensus(world: World): void {
  const { x, z } = world.census;
  world.tiles.censusEnd.fill(0);
  for (let group = 0; group < world.totals.census[0]; group++)
    world.tiles.censusEnd[tileAt(world, x[group], z[group])]++;
  addUpTiles(world);
}

/** Those that go in no herd are counted one by one. All of them have a route. */
function findLoners(world: World): Creature[] {
  const loners = world.routes.creature.subarray(0, world.totals.routes[0]);
  const herdless = [...loners.filter((me) => me !== NOBODY && world.creatures.herd[me] === NONE)];
  world.shards?.loadRows(herdless);
  return herdless.filter((me) => !isLeftAlone(world, me));
}

/** Serial. A counting sort by tile. Within a tile the order is not fixed, so no rule may depend on it. */
export function takeCensus(world: World): void {
  const { census, herds, creatures, totals } = world;
  const { censusEnd } = world.tiles;
  const loners = findLoners(world);
  censusEnd.fill(0);
  for (let herd = 0; herd < totals.herds[0]; herd++)
    if (herds.leader[herd] !== NOBODY) censusEnd[tileAt(world, herds.x[herd], herds.z[herd])]++;
  for (const me of loners) censusEnd[tileAt(world, creatures.x[me], creatures.z[me])]++;
  addUpTiles(world);
  totals.census[0] = censusEnd[censusEnd.length - 1];

  const next = censusEnd.slice();
  const add = (from: World['herds' | 'creatures'], row: number) => {
    const group = --next[tileAt(world, from.x[row], from.z[row])];
    census.x[group] = from.x[row];
    census.z[group] = from.z[row];
    census.species[group] = from.species[row];
    return group;
  };
  for (let herd = 0; herd < totals.herds[0]; herd++) {
    if (herds.leader[herd] === NOBODY) continue;
    const group = add(herds, herd);
    census.id[group] = herds.id[herd];
    census.herd[group] = herd;
    census.size[group] = herds.size[herd];
    census.weakest[group] = herds.weakest[herd];
    census.isAloft[group] = herds.isAloft[herd];
  }
  for (const me of loners) {
    const group = add(creatures, me);
    census.id[group] = -creatures.id[me];
    census.herd[group] = NONE;
    census.size[group] = 1;
    census.weakest[group] = creatures.hitPoints[me];
    census.isAloft[group] = creatures.posture[me] === Posture.Airborne ? 1 : 0;
  }
}

/** Finds the groups in the square around a creature, and returns how many. See `foundRows`. */
export function findGroups(world: World, me: Creature, range: number): number {
  const { census, tilesEast } = world;
  const { censusEnd } = world.tiles;
  const x = world.creatures.x[me];
  const z = world.creatures.z[me];
  const groups = foundRows(world);
  const west = Math.max(0, (x - range) >> TILE_SHIFT);
  const east = Math.min(tilesEast - 1, (x + range) >> TILE_SHIFT);
  const south = Math.min(world.tilesSouth - 1, (z + range) >> TILE_SHIFT);
  let count = 0;
  for (let row = Math.max(0, (z - range) >> TILE_SHIFT); row <= south; row++) {
    const first = row * tilesEast + west;
    for (let group = first === 0 ? 0 : censusEnd[first - 1]; group < censusEnd[row * tilesEast + east]; group++)
      if (Math.max(Math.abs(census.x[group] - x), Math.abs(census.z[group] - z)) <= range) groups[count++] = group;
  }
  return count;
}

/** Serial. The herds of some species that the census found in the square around a creature, in no fixed order. */
export function herdsAround(
  world: World,
  me: Creature,
  range: number,
  isWanted: (species: number) => boolean,
): number[] {
  const { census, herds } = world;
  const around: number[] = [];
  const count = findGroups(world, me, range);
  for (let index = 0; index < count; index++) {
    const group = foundRows(world)[index];
    const herd = isWanted(census.species[group]) ? census.herd[group] : NONE;
    if (herd !== NONE && herds.id[herd] === census.id[group] && herds.leader[herd] !== NOBODY) around.push(herd);
  }
  return around;
}

/** Ties go to the lower id. */
export function isCloserGroup(
  world: World,
  group: number,
  distance: number,
  best: number,
  bestDistance: number,
): boolean {
  return (
    distance < bestDistance ||
    (distance === bestDistance && best !== NONE && world.census.id[group] < world.census.id[best])
  );
}
