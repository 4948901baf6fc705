/**
 * What of the land is in a mover's way. As with bodies there are two safe bounds: `groundRoom` is no more than the
 * distance to anything, and `groundRoom + firmBeyond` no more than that to water, a cliff or the world's edge.
 */

import { eastOf, southOf } from '../../engine/math/angles.ts';
import { FAR, FOOT, lengthOf } from '../../engine/math/units.ts';
import { addDisc } from '../../engine/space/discs.ts';
import {
  firmRoomAt,
  isFirmAlong,
  isFirmGround,
  MAX_FIRM_ROOM,
  PROBE_SPACING,
  roomToEdge,
} from '../../engine/terrain/footing.ts';
import { chanceNear, MAX_PROP_RADIUS, PLOT_SHIFT, PropKind, prop, propIn } from '../../engine/terrain/props.ts';
import { passesWalls } from '../../engine/terrain/straight-way.ts';
import { crosses, depthInside, wall } from '../../engine/terrain/walls.ts';
import { radiusOf } from '../perception/distances.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** How far round it looks for walls, trunks and rocks, and so the most room that it claims. */
const FIXTURE_RANGE = 28 * FOOT;
const WALL_RANGE = 10 * FOOT;

let mindsFooting = false;
let nearWalls = 0;

export function useGroundRoom(world: World, me: Creature, used: number): void {
  world.creatures.groundRoom[me] = Math.max(-MAX_FIRM_ROOM, world.creatures.groundRoom[me] - used);
}

function noteProps(world: World, x: number, z: number, radius: number, reach: number): number {
  const range = Math.max(FIXTURE_RANGE, reach);
  // A prop's centre is at least a quarter of the way into its plot.
  const span = range + radius + MAX_PROP_RADIUS - (1 << (PLOT_SHIFT - 2));
  const most = chanceNear(world.terrain, x, z, span);
  let room = range;
  for (let row = (z - span) >> PLOT_SHIFT; row <= (z + span) >> PLOT_SHIFT; row++) {
    for (let column = (x - span) >> PLOT_SHIFT; column <= (x + span) >> PLOT_SHIFT; column++) {
      if (propIn(world.terrain, column, row, most) === PropKind.None) continue;
      const gap = lengthOf(prop.x - x, prop.z - z) - radius - prop.radius;
      if (gap < reach) addDisc(prop.x - x, prop.z - z, radius + prop.radius);
      room = Math.min(room, gap);
    }
  }
  return room;
}

/** Leaves the walls that are in reach at the start of `walls.found`. */
function noteWalls(world: World, x: number, z: number, radius: number, reach: number): number {
  const { walls } = world.terrain;
  if (!walls.mayHaveAny()) return FAR;
  let room = Math.max(WALL_RANGE, reach);
  const count = walls.findAlong(x, z, x, z, room + radius);
  for (let index = 0; index < count; index++) {
    walls.read(walls.found[index]);
    const gap = -depthInside(wall, radius, x, z);
    if (gap < reach) walls.found[nearWalls++] = walls.found[index];
    room = Math.min(room, gap);
  }
  return room;
}

/** Notes the land's obstacles within `reach`, for `isGroundClear` and `missesDiscs`. Returns false if there are none but discs. */
export function surveyGround(world: World, me: Creature, reach: number): boolean {
  const { groundRoom, firmBeyond } = world.creatures;
  const { terrain } = world;
  mindsFooting = false;
  nearWalls = 0;
  if (groundRoom[me] >= reach) return false;
  const x = world.creatures.x[me];
  const z = world.creatures.z[me];
  const radius = radiusOf(world, me);
  let firmRoom = groundRoom[me] + firmBeyond[me];
  if (firmRoom < reach) {
    firmRoom = Math.max(
      0,
      Math.min(roomToEdge(terrain, x, z) - radius, firmRoomAt(terrain, x, z, world.settings.maxGrade)),
    );
  }
  mindsFooting = firmRoom < reach;
  const room = Math.min(noteProps(world, x, z, radius, reach), noteWalls(world, x, z, radius, reach));
  groundRoom[me] = Math.max(0, Math.min(firmRoom, room));
  firmBeyond[me] = firmRoom - groundRoom[me];
  return mindsFooting || nearWalls > 0;
}

/** One that is already against or in a wall's margin may move, so long as it goes no deeper. */
function missesWalls(world: World, me: Creature, toX: number, toZ: number): boolean {
  const { x, z, lift } = world.creatures;
  const { walls } = world.terrain;
  const radius = radiusOf(world, me);
  for (let index = 0; index < nearWalls; index++) {
    walls.read(walls.found[index]);
    if (wall.height <= lift[me] + world.settings.stepHeight) continue;
    const depth = depthInside(wall, radius, x[me], z[me]);
    if (depth <= 0 && crosses(wall, radius, x[me], z[me], toX, toZ)) return false;
    if (depth > 0 && (depthInside(wall, radius, toX, toZ) > depth || crosses(wall, 0, x[me], z[me], toX, toZ)))
      return false;
  }
  return true;
}

function hasFooting(world: World, me: Creature, heading: number, distance: number): boolean {
  const { terrain } = world;
  const { maxGrade } = world.settings;
  const x = world.creatures.x[me];
  const z = world.creatures.z[me];
  const toEdge = roomToEdge(terrain, x + eastOf(heading, distance), z + southOf(heading, distance));
  if (toEdge < Math.min(radiusOf(world, me), roomToEdge(terrain, x, z))) return false;
  for (let along = distance; along > 0; along -= PROBE_SPACING) {
    if (isFirmGround(terrain, x + eastOf(heading, along), z + southOf(heading, along), maxGrade)) continue;
    // One that was put down in water or on a cliff may scramble out.
    return !isFirmGround(terrain, x, z, maxGrade);
  }
  return true;
}

/** Whether the walls, water, cliffs and edge that were last surveyed let it go `distance` along `heading`. */
export function isGroundClear(world: World, me: Creature, heading: number, distance: number): boolean {
  const { x, z } = world.creatures;
  if (nearWalls > 0 && !missesWalls(world, me, x[me] + eastOf(heading, distance), z[me] + southOf(heading, distance)))
    return false;
  return !mindsFooting || hasFooting(world, me, heading, distance);
}

/** Whether it could walk straight to a point, however far. Trees, rocks and other bodies are left to avoidance. */
export function isStraightWayOpen(
  world: World,
  me: Creature,
  toX: number,
  toZ: number,
  radius = radiusOf(world, me),
): boolean {
  const { x, z, lift } = world.creatures;
  const { terrain, settings } = world;
  return (
    passesWalls(terrain.walls, radius, lift[me], settings.stepHeight, x[me], z[me], toX, toZ) &&
    isFirmAlong(terrain, x[me], z[me], toX, toZ, settings.maxGrade)
  );
}
