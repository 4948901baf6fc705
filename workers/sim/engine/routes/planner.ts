import { clamp, FAR, FOOT, lengthOf } from '../math/units.ts';
import { isFirmAlong, isFirmGround, roomToEdge } from '../terrain/footing.ts';
import type { Wall } from '../terrain/rect.ts';
import type { Point, Terrain } from '../terrain/terrain.ts';
import { crosses, floorUnder } from '../terrain/walls.ts';
import { grown, type Walker } from './blocked-ground.ts';
import { Mesh } from './mesh.ts';
import { type End, RouteSearch } from './search.ts';
import { StairSearch, type Tread } from './stairs.ts';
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
/** If there is no way to the foot of the nearest stairs, it tries others that begin this far from those it has tried. */
const OTHER_STAIRS = 20 * FOOT;
const MAX_STAIRS = 4;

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
    const allowance = allowanceOf(this.settings, attempt);
    const isOnTop = floorUnder(this.terrain.walls, to.x, to.z, 0, FAR) > this.settings.stepHeight;
    const { greed } = ATTEMPTS[attempt];
    return isOnTop
      ? this.planClimb(walker, from, to, greed, allowance)
      : this.planOnLevel(walker, from, to, greed, allowance);
  }

  private planOnLevel(walker: Walker, from: Point, to: Point, greed: number, allowance: number): Plan {
    const mesh = this.meshFor(walker);
    const { terrain, settings } = this;
    const start = this.nearestEnd(mesh, walker, from);
    const goal = isFirmGround(terrain, to.x, to.z, settings.maxGrade) ? this.nearestEnd(mesh, walker, to) : null;
    if (!start || !goal) return { failure: 'unreachable', work: 0 };
    const search = new RouteSearch(mesh, start, goal, greed);
    const doors = search.run(allowance);
    if (typeof doors === 'string') return { failure: doors, work: search.work };

    const bodyFits =
      floorUnder(terrain.walls, to.x, to.z, walker.radius, FAR) <= walker.stepsOver &&
      roomToEdge(terrain, to.x, to.z) >= walker.radius;
    const points = [from, start, ...straighten(start, doors, goal), ...(bodyFits ? [to] : [])];
    const route = points.filter(
      ({ x, z }, index) => index > 0 && (x !== points[index - 1].x || z !== points[index - 1].z),
    );
    return { route: (route.length > 0 ? route : [goal]).map(({ x, z }) => ({ x, z })), work: search.work };
  }

  /** Rooms are on one level, so a way to the top of a wall is one to the foot of its stairs, and then one up them. */
  private planClimb(walker: Walker, from: Point, to: Point, greed: number, allowance: number): Plan {
    const stairs = new StairSearch(this.terrain.walls, walker, this.settings.stepHeight, to);
    const underfoot = stairs.run(from, allowance);
    let { work } = stairs;
    if (underfoot === 'too-far') return { failure: underfoot, work };
    const wayUp = (tread: Tread) => stairs.wayUp(tread).map(({ x, z }) => ({ x, z }));
    if (underfoot) return { route: wayUp({ ...underfoot, ...from, next: underfoot }), work };

    const costBy = (foot: Tread) => foot.cost + lengthOf(foot.x - from.x, foot.z - from.z);
    let feet = stairs.feet.toSorted((a, b) => costBy(a) - costBy(b));
    for (let tried = 0; tried < MAX_STAIRS && feet.length > 0; tried++) {
      const [foot] = feet;
      const plan = this.planOnLevel(walker, from, foot, greed, allowance - work);
      work += plan.work;
      if ('route' in plan) return { route: [...plan.route, ...wayUp(foot)], work };
      if (plan.failure === 'too-far') return { failure: plan.failure, work };
      feet = feet.filter(({ x, z }) => lengthOf(x - foot.x, z - foot.z) > OTHER_STAIRS);
    }
    return { failure: 'unreachable', work };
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
    const isBetween = (wall: Wall) => wall.height > walker.stepsOver && crosses(wall, 0, a.x, a.z, b.x, b.z);
    if (walls.listFound(count).some(isBetween)) return false;
    // One that stands on bad ground may scramble out by the shortest way.
    return (
      !isFirmGround(terrain, a.x, a.z, this.settings.maxGrade) ||
      isFirmAlong(terrain, a.x, a.z, b.x, b.z, this.settings.maxGrade)
    );
  }
}
