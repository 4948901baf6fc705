import { eastOf, southOf, TURN } from '../math/angles.ts';
import { clamp, FAR, FOOT, lengthOf } from '../math/units.ts';
import { isFirmAlong, isFirmGround, roomToEdge } from '../terrain/footing.ts';
import { passesWalls } from '../terrain/straight-way.ts';
import type { Point, Terrain } from '../terrain/terrain.ts';
import { crosses, floorUnder } from '../terrain/walls.ts';
import { grown, type Walker } from './blocked-ground.ts';
import { Mesh } from './mesh.ts';
import { type End, RouteSearch } from './search.ts';
import { straighten } from './straighten.ts';

/** A search that runs out of work is tried again with more, and more willing to settle for a longer route. */
const ATTEMPTS = [
  { shareOfWork: 1 / 64, greed: 0.05 },
  { shareOfWork: 1 / 16, greed: 0.1 },
  { shareOfWork: 1 / 4, greed: 0.15 },
  { shareOfWork: 1, greed: 0.6 },
];

export const LAST_ATTEMPT = ATTEMPTS.length - 1;

/** Built sectors that a thread keeps. Past this it starts afresh. */
const MAX_SECTORS = 20_000;
const MAX_MESHES = 32;
const STAIR_HEADINGS = 32;
const STAIR_PROBE = 2 * FOOT;
const MAX_STAIRS = 200 * FOOT;

interface PlannerSettings {
  plannerWork: number;
  maxGrade: number;
  stepHeight: number;
}

export type Plan = { route: Point[]; work: number } | { failure: 'unreachable' | 'too-far'; work: number };

export function allowanceOf(settings: PlannerSettings, attempt: number): number {
  return Math.floor(settings.plannerWork * ATTEMPTS[attempt].shareOfWork);
}

/** One thread's planner for one land. */
export class Planner {
  private readonly terrain: Terrain;
  private readonly settings: PlannerSettings;
  private readonly meshes = new Map<string, Mesh>();

  constructor(terrain: Terrain, settings: PlannerSettings) {
    this.terrain = terrain;
    this.settings = settings;
  }

  /** The route leaves out `from`. It ends at `to`, or as near as the body fits if that is against a wall. */
  plan(walker: Walker, from: Point, to: Point, attempt: number): Plan {
    const mesh = this.meshFor(walker);
    const { terrain, settings } = this;
    const start = this.nearestEnd(mesh, walker, from);
    const foot =
      floorUnder(terrain.walls, to.x, to.z, 0, FAR) > walker.stepsOver ? this.footOfStairs(walker, from, to) : to;
    const goal =
      foot && isFirmGround(terrain, foot.x, foot.z, settings.maxGrade) ? this.nearestEnd(mesh, walker, foot) : null;
    if (!start || !goal) return { failure: 'unreachable', work: 0 };
    const search = new RouteSearch(mesh, start, goal, ATTEMPTS[attempt].greed);
    const doors = search.run(allowanceOf(settings, attempt));
    if (typeof doors === 'string') return { failure: doors, work: search.work };

    const bodyFits =
      floorUnder(terrain.walls, to.x, to.z, walker.radius, FAR) <= walker.stepsOver &&
      roomToEdge(terrain, to.x, to.z) >= walker.radius;
    const points = [from, start, ...straighten(start, doors, goal), ...(bodyFits || foot !== to ? [to] : [])];
    const route = points.filter(
      ({ x, z }, index) => index > 0 && (x !== points[index - 1].x || z !== points[index - 1].z),
    );
    return { route: (route.length > 0 ? route : [goal]).map(({ x, z }) => ({ x, z })), work: search.work };
  }

  /** Rooms are on one level. A goal on top of a wall is reached by a straight flight of steps, if there is one. */
  private footOfStairs({ radius }: Walker, from: Point, top: Point): Point | null {
    const { walls } = this.terrain;
    const feet: Point[] = [];
    for (let heading = 0; heading < TURN; heading += TURN / STAIR_HEADINGS) {
      for (let along = STAIR_PROBE; along <= MAX_STAIRS; along += STAIR_PROBE) {
        const [x, z] = [top.x + eastOf(heading, along), top.z + southOf(heading, along)];
        if (floorUnder(walls, x, z, radius + FOOT, FAR) > 0) continue;
        if (passesWalls(walls, radius, 0, this.settings.stepHeight, x, z, top.x, top.z)) feet.push({ x, z });
        break;
      }
    }
    return feet.sort((a, b) => lengthOf(a.x - from.x, a.z - from.z) - lengthOf(b.x - from.x, b.z - from.z))[0] ?? null;
  }

  private meshFor(walker: Walker): Mesh {
    const { meshes } = this;
    const sectors = [...meshes.values()].reduce((sum, mesh) => sum + mesh.sectorCount, 0);
    if (sectors > MAX_SECTORS || meshes.size > MAX_MESHES) meshes.clear();
    const key = `${walker.radius} ${walker.stepsOver}`;
    if (!meshes.has(key)) meshes.set(key, new Mesh(this.terrain, this.settings.maxGrade, walker));
    return meshes.get(key) as Mesh;
  }

  /** Rooms keep a margin from walls and shores that a creature or a goal may well be in. */
  private nearestEnd(mesh: Mesh, walker: Walker, point: Point): End | null {
    const { x, z } = point;
    const { coverGrid, walls } = this.terrain;
    if (floorUnder(walls, x, z, 0, FAR) > walker.stepsOver) return null;
    const shoreMargin = coverGrid.columns > 1 ? Math.max(coverGrid.cellX, coverGrid.cellZ) : 0;
    for (const reach of [1, 2 * walker.radius + 4 * FOOT, shoreMargin]) {
      const ends = mesh
        .roomsIn(grown({ x0: x, z0: z, x1: x, z1: z }, reach))
        .map((room) => ({ room, x: clamp(x, room.x0, room.x1), z: clamp(z, room.z0, room.z1) }));
      ends.sort((a, b) => lengthOf(a.x - x, a.z - z) - lengthOf(b.x - x, b.z - z));
      const end = ends.find((other) => this.isNextTo(walker, point, other));
      if (end) return end;
    }
    return null;
  }

  /** With no wall, water or cliff between. */
  private isNextTo(walker: Walker, a: Point, b: Point): boolean {
    const { terrain } = this;
    const { walls } = terrain;
    const count = walls.findAlong(a.x, a.z, b.x, b.z, 0);
    const isBetween = (index: number) =>
      walls.all[index].height > walker.stepsOver && crosses(walls.all[index], 0, a.x, a.z, b.x, b.z);
    if (walls.found.subarray(0, count).some(isBetween)) return false;
    // One that stands on bad ground may scramble out by the shortest way.
    return (
      !isFirmGround(terrain, a.x, a.z, this.settings.maxGrade) ||
      isFirmAlong(terrain, a.x, a.z, b.x, b.z, this.settings.maxGrade)
    );
  }
}
