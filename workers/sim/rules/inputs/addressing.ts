import { FOOT } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { whereRayLands } from '../../engine/terrain/ray.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { distanceTo, spanBetween } from '../perception/distances.ts';
import { canSee } from '../perception/sight.ts';
import { idOf } from '../state/lookup.ts';
import { Life } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { type OrderInput, type Rejection, reject } from './inputs.ts';

/** Works out whom and where an order is about, telling the sender nothing that its band cannot see. */

export function isInParty(world: World, me: Creature): boolean {
  const lead = world.bands.lead[world.creatures.band[me]];
  return lead !== NOBODY && spanBetween(world, me, lead) <= world.settings.partyRange;
}

/** `reaches` says who can take the order. */
export function addressees(
  world: World,
  order: OrderInput,
  reaches: (me: Creature) => boolean,
): Creature[] | Rejection {
  const side = world.directory.sideOf(order.band);
  if (order.to === undefined || order.to === 'all') return side.filter(reaches);
  const chosen = new Set<Creature>();
  for (const address of order.to) {
    const me = side.find((row) => world.creatures.id[row] === idOf(world, address));
    if (me === undefined)
      return reject('unknown-creature', `The band has no living creature ${JSON.stringify(address)}.`);
    if (!reaches(me))
      return reject(
        'out-of-range',
        `${JSON.stringify(address)} is more than ${world.settings.partyRange / FOOT} ft from the lead.`,
      );
    chosen.add(me);
  }
  return side.filter((me) => chosen.has(me));
}

export function pointInWorld(world: World, at: readonly number[]): Point | Rejection {
  const { terrain } = world;
  const [x, z] = at.map((feet) => Math.round(feet * FOOT));
  if (roomToEdge(terrain, x, z) >= 0) return { x, z };
  return reject('outside-world', `The world runs from [0, 0] to [${terrain.width / FOOT}, ${terrain.depth / FOOT}].`);
}

/** Null if the order gives none. */
export function pointOf(world: World, { at, ray }: OrderInput): Point | Rejection | null {
  if (at && ray) return reject('two-points', 'Give "at" or "ray", not both.');
  if (!ray) return at ? pointInWorld(world, at) : null;
  const point = whereRayLands(
    world.terrain,
    ray.from.map((feet) => feet * FOOT),
    ray.direction,
  );
  return point ?? reject('ray-misses', 'The ray does not meet the ground inside the world.');
}

function isKnownTo(world: World, order: OrderInput, side: Creature[], other: Creature): boolean {
  const { owner, band, life } = world.creatures;
  const isOwn =
    life[other] === Life.Alive &&
    (band[other] === order.band || (owner[other] !== NOBODY && band[owner[other]] === order.band));
  return order.seesAll === true || isOwn || side.some((me) => canSee(world, me, other));
}

/** Looking only round the band keeps the cost the same in any size of world, and for any id. */
function findNear(world: World, side: Creature[], wanted: number): Creature {
  const { id, x, z } = world.creatures;
  let found = NOBODY;
  for (const me of side)
    for (const other of world.directory.around(x[me], z[me], world.settings.sightRange))
      if (id[other] === wanted) found = other;
  return found;
}

/** A creature that the band cannot see gets the very answer that one gets which does not exist. */
export function namedTarget(world: World, order: OrderInput, address: number | string): Creature | Rejection {
  const side = world.directory.sideOf(order.band);
  const found = order.seesAll ? world.directory.rowOf(address) : findNear(world, side, idOf(world, address));
  if (found !== NOBODY && isKnownTo(world, order, side, found)) return found;
  return reject('unknown-target', `The band sees no creature ${JSON.stringify(address)}.`);
}

/** Of the creatures that the band sees and that `fits`, the one closest to a point, within `range` of it. */
export function closestKnown(
  world: World,
  order: OrderInput,
  { x, z }: Point,
  range: number,
  fits: (other: Creature) => boolean,
): Creature {
  const side = world.directory.sideOf(order.band);
  const ranked = world.directory
    .around(x, z, range)
    .filter((other) => distanceTo(world, other, x, z) <= range && fits(other));
  ranked.sort(
    (a, b) => distanceTo(world, a, x, z) - distanceTo(world, b, x, z) || world.creatures.id[a] - world.creatures.id[b],
  );
  return ranked.find((other) => isKnownTo(world, order, side, other)) ?? NOBODY;
}
