import { FOOT, lengthOf } from '../../engine/math/units.ts';
import { grown, overlap } from '../../engine/routes/blocked-ground.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { MAX_FIRM_ROOM, roomToEdge } from '../../engine/terrain/footing.ts';
import type { Rect, Wall } from '../../engine/terrain/rect.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { deleteWall, insertWall, MAX_ADDED_WALLS } from '../../engine/terrain/wall-edits.ts';
import { crosses, depthInside, floorUnder } from '../../engine/terrain/walls.ts';
import { acceptedFor, type Rejection, reject, type Verdict } from '../inputs/inputs.ts';
import { forgetBounds } from '../movement/coasting.ts';
import { SLACK } from '../movement/steering.ts';
import { radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { flies, isAlive } from '../perception/sides.ts';
import { isFreeSpot } from '../population/place.ts';
import { longestStrideOf } from '../population/retune.ts';
import { dropRoute, hasNoWay, isOnRoute } from '../routing/route.ts';
import { wake } from '../state/due.ts';
import { Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { RouteStatus } from '../state/tables/order-codes.ts';
import { WAYPOINTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { moveBody } from './move-body.ts';

/** Serial. Puts walls up and takes them down, and sees to those who are near or on their way past. */

/** No shortcut looks farther ahead than this many steps. */
const STEPS_AHEAD = 64;
/** How far along a wall's face to try, in turn, when something stands in the way. */
const SIDESTEPS = [0, 4 * FOOT, -4 * FOOT, 8 * FOOT, -8 * FOOT];

export function objectionToNewWall(world: World): Rejection | null {
  if (world.totals.addedWalls[0] < MAX_ADDED_WALLS) return null;
  return reject('too-many-walls', `Up to ${MAX_ADDED_WALLS} added walls can stand at a time. Remove one first.`);
}

export function objectionToWallId(world: World, { wall: id }: { wall: number }): Rejection | null {
  return world.terrain.walls.withId(id) ? null : reject('unknown-wall', `There is no wall ${id}.`);
}

function rowsNear(world: World, area: Rect, margin: number): Creature[] {
  return world.directory.within(grown(area, margin), Kind.Any);
}

/** All whose safe bounds, or whose sight of a target, may have counted on the ground there as it was. */
function wakeAround(world: World, area: Rect): void {
  const strides = Array.from({ length: world.totals.species[0] }, (_, species) => longestStrideOf(world, species));
  const reach = world.settings.sightRange + MAX_FIRM_ROOM + STEPS_AHEAD * Math.max(...strides);
  for (const me of rowsNear(world, area, reach + world.totals.widestRadius[0])) {
    forgetBounds(world, me);
    wake(world, me);
  }
}

/** To a wall, a walker is a square and a flier a point. */
function marginOf(world: World, me: Creature): number {
  return flies(world, me) ? 0 : radiusOf(world, me);
}

/** The nearest free place beside a wall. Failing that it stays where it is, and so ends up on top. */
function placeBeside(world: World, me: Creature, inside: Wall): Point {
  const [x, z, radius] = [world.creatures.x[me], world.creatures.z[me], radiusOf(world, me)];
  const { x0, z0, x1, z1 } = grown(inside, radius + SLACK);
  const places = SIDESTEPS.flatMap((along) => [
    { x: x0, z: z + along },
    { x: x1, z: z + along },
    { x: x + along, z: z0 },
    { x: x + along, z: z1 },
  ]).sort((a, b) => lengthOf(a.x - x, a.z - z) - lengthOf(b.x - x, b.z - z));
  const isFree = (place: Point) => {
    if (roomToEdge(world.terrain, place.x, place.z) < radius) return false;
    const floor = floorUnder(
      world.terrain.walls,
      place.x,
      place.z,
      0,
      world.creatures.lift[me] + world.settings.stepHeight,
    );
    return isFreeSpot(world, place.x, place.z, radius, floor);
  };
  return places.find(isFree) ?? { x, z };
}

function clearOut(world: World, inside: Wall): void {
  const { id, x, z, lift, posture } = world.creatures;
  for (const me of rowsNear(world, inside, world.totals.widestRadius[0]).sort((a, b) => id[a] - id[b])) {
    if (lift[me] >= inside.height || depthInside(inside, marginOf(world, me), x[me], z[me]) <= 0) continue;
    if (posture[me] === Posture.Airborne || inside.height <= lift[me] + world.settings.stepHeight)
      lift[me] = inside.height;
    else {
      const place = placeBeside(world, me, inside);
      moveBody(world, me, place.x, place.z);
    }
  }
}

/** Walkers fall by the rules of moving. Carcasses and perched fliers take no part in those, and are set down at once. */
function setDown(world: World, gone: Wall): void {
  const { x, z, lift, posture } = world.creatures;
  for (const me of rowsNear(world, gone, world.totals.widestRadius[0])) {
    if (isAlive(world, me) && !(flies(world, me) && posture[me] === Posture.OnFoot)) continue;
    lift[me] = floorUnder(world.terrain.walls, x[me], z[me], marginOf(world, me), lift[me]);
  }
}

/** From where its creature stands to its goal. */
function pointsAhead(world: World, route: number): Point[] {
  const { routes, waypoints, creatures } = world;
  const me = routes.creature[route];
  const points = [{ x: creatures.x[me], z: creatures.z[me] }];
  for (let place = routes.next[route]; isOnRoute(routes.status[route]) && place < routes.count[route]; place++)
    points.push({ x: waypoints.x[route * WAYPOINTS + place], z: waypoints.z[route * WAYPOINTS + place] });
  return [...points, { x: routes.goalX[route], z: routes.goalZ[route] }];
}

function dropRoutes(
  world: World,
  isOutOfDate: (status: RouteStatus, points: Point[], radius: number) => boolean,
): void {
  const { creature, status } = world.routes;
  world.shards?.loadRows(creature.subarray(0, world.totals.routes[0]));
  for (let route = 0; route < world.totals.routes[0]; route++) {
    const me = creature[route];
    if (me === NOBODY || status[route] === RouteStatus.Idle || status[route] === RouteStatus.Wanted) continue;
    if (!isOutOfDate(status[route], pointsAhead(world, route), radiusOf(world, me))) continue;
    dropRoute(world, me);
    wake(world, me);
  }
}

function boxAround(points: Point[]): Rect {
  const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
  return { x0: Math.min(...xs), z0: Math.min(...zs), x1: Math.max(...xs), z1: Math.max(...zs) };
}

export function addWall(world: World, { wall: added }: { wall: Wall }): Verdict {
  const id = insertWall(world, added);
  clearOut(world, added);
  wakeAround(world, added);
  dropRoutes(world, (_, points, radius) =>
    points.slice(1).some(({ x, z }, leg) => crosses(added, radius, points[leg].x, points[leg].z, x, z)),
  );
  return { ...acceptedFor(), wall: id };
}

/** Whoever had no way tries again at once, and so does whoever may have been going round it. */
export function removeWall(world: World, { wall: id }: { wall: number }): Verdict {
  const gone = world.terrain.walls.withId(id) as Wall;
  deleteWall(world, id);
  setDown(world, gone);
  wakeAround(world, gone);
  dropRoutes(
    world,
    (status, points, radius) =>
      hasNoWay(status) || (isOnRoute(status) && overlap(boxAround(points), grown(gone, radius))),
  );
  return { ...acceptedFor(), wall: id };
}
