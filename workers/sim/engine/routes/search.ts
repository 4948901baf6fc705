import { clamp, FAR } from '../math/units.ts';
import type { Rect } from '../terrain/rect.ts';
import type { Point } from '../terrain/terrain.ts';
import { Heap } from './heap.ts';
import type { Door, Mesh, Room } from './mesh.ts';

/**
 * A* over doors. Each step keeps the last corner that its way bent at, and the part of its door that can be seen from
 * there, so a cost is the length of a real path at any angle and not of a zigzag from door to door.
 */

/** What the first visit to a sector costs, in links: about what it takes to build. It is charged even if already built. */
const SECTOR_WORK = 200;
/** A flood spreads from the goal, one room for this many steps. A sealed goal is then found out without searching the world. */
const STEPS_PER_FLOOD = 8;

export interface End extends Point {
  room: Room;
}

/** (x0, z0) to (x1, z1) is the part of the door, from left to right, that is in view from the corner (x, z). */
interface Step extends Rect, Point {
  door: Door;
  before: Step | null;
  /** The length of the way to the corner, and the least that a whole route by this step could have. */
  walked: number;
  estimate: number;
  isDone: boolean;
}

let searches = 0;

function distance(ax: number, az: number, bx: number, bz: number): number {
  return Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az));
}

/** Positive when c is to the right of the line from a to b. */
export function sideOfLine(ax: number, az: number, bx: number, bz: number, cx: number, cz: number): number {
  return (bx - ax) * (cz - az) - (bz - az) * (cx - ax);
}

export class RouteSearch {
  work = 0;
  private readonly stamp = ++searches;
  private readonly steps: Step[] = [];
  private readonly open = new Heap();
  private readonly flood: Room[];
  private readonly mesh: Mesh;
  private readonly start: End;
  private readonly goal: End;
  /** How much the distance still to go is overrated. More finds a route sooner, and a longer one. */
  private readonly greed: number;

  constructor(mesh: Mesh, start: End, goal: End, greed: number) {
    this.mesh = mesh;
    this.start = start;
    this.goal = goal;
    this.greed = greed;
    this.flood = [goal.room];
  }

  /** The doors to go through, or why there are none. */
  run(allowance: number): Door[] | 'unreachable' | 'too-far' {
    const { start, goal, open } = this;
    if (start.room === goal.room) return [];
    start.room.reachedIn = this.stamp;
    goal.room.floodedIn = this.stamp;
    for (const door of this.doorsOf(start.room)) this.offer(null, door, start.x, start.z, 0, 0, 1);
    let isJoined = false;
    for (let count = 0; open.size > 0; count++) {
      if (this.work > allowance) return 'too-far';
      const step = this.steps[open.pop()];
      if (step.isDone) continue;
      if (step.door.to === goal.room) return doorsTo(step);
      this.expand(step);
      if (isJoined || count % STEPS_PER_FLOOD !== 0) continue;
      isJoined = this.spreadFlood();
      if (!isJoined && this.flood.length === 0) break;
    }
    return 'unreachable';
  }

  private doorsOf(room: Room): Door[] {
    const doors = this.mesh.doorsOf(room);
    this.work += doors.length + (room.sector.chargedIn === this.stamp ? 0 : SECTOR_WORK);
    room.sector.chargedIn = this.stamp;
    return doors;
  }

  /** Returns whether it has met the search. */
  private spreadFlood(): boolean {
    for (const { to } of this.doorsOf(this.flood.shift() as Room)) {
      if (to.reachedIn === this.stamp) return true;
      if (to.floodedIn !== this.stamp) this.flood.push(to);
      to.floodedIn = this.stamp;
    }
    return false;
  }

  private expand(step: Step): void {
    const { x, z, x0, z0, x1, z1, walked } = step;
    const from = step.before ? step.before.door.to : this.start.room;
    step.isDone = true;
    step.door.to.reachedIn = this.stamp;
    // From a corner on the door itself, the whole room is in view.
    const isOnDoor = sideOfLine(x0, z0, x1, z1, x, z) === 0 && (x - x0) * (x - x1) + (z - z0) * (z - z1) <= 0;
    for (const door of this.doorsOf(step.door.to)) {
      if (door.to === from || (door.reachedIn === this.stamp && this.steps[door.step].isDone)) continue;
      if (isOnDoor) {
        this.offer(step, door, x, z, walked, 0, 1);
        continue;
      }
      // How far inside the left and the right edge of the view each end of the next door is.
      const leftInLeft = sideOfLine(x, z, x0, z0, door.x0, door.z0);
      const rightInLeft = sideOfLine(x, z, x0, z0, door.x1, door.z1);
      const leftInRight = -sideOfLine(x, z, x1, z1, door.x0, door.z0);
      const rightInRight = -sideOfLine(x, z, x1, z1, door.x1, door.z1);
      const first = leftInLeft >= 0 ? 0 : rightInLeft > 0 ? leftInLeft / (leftInLeft - rightInLeft) : 1;
      const last = rightInRight >= 0 ? 1 : leftInRight > 0 ? leftInRight / (leftInRight - rightInRight) : 0;
      const isEdgeOn = sideOfLine(x0, z0, x1, z1, x, z) === 0;
      if (first < last && !isEdgeOn && rightInLeft >= 0 && leftInRight >= 0)
        this.offer(step, door, x, z, walked, first, last);
      if (leftInLeft <= 0 || rightInLeft <= 0) this.offer(step, door, x0, z0, walked + distance(x, z, x0, z0), 0, 1);
      if (rightInRight <= 0 || leftInRight <= 0) this.offer(step, door, x1, z1, walked + distance(x, z, x1, z1), 0, 1);
    }
  }

  /** Keeps the way to `door` from the corner (x, z), through the part from `first` to `last`, if it is the best yet. */
  private offer(
    before: Step | null,
    door: Door,
    x: number,
    z: number,
    walked: number,
    first: number,
    last: number,
  ): void {
    const x0 = door.x0 + (door.x1 - door.x0) * first;
    const z0 = door.z0 + (door.z1 - door.z0) * first;
    const x1 = door.x0 + (door.x1 - door.x0) * last;
    const z1 = door.z0 + (door.z1 - door.z0) * last;
    // The best place to cross is in line with the goal, or with its mirror image if the goal is on this side.
    const isUpright = door.x0 === door.x1;
    const { goal } = this;
    const near = Math.abs(isUpright ? x - x0 : z - z0);
    const far = Math.abs(isUpright ? goal.x - x0 : goal.z - z0);
    const share = near === 0 ? 0 : near / (near + far);
    const crossX = isUpright ? x0 : clamp(x + (goal.x - x) * share, Math.min(x0, x1), Math.max(x0, x1));
    const crossZ = isUpright ? clamp(z + (goal.z - z) * share, Math.min(z0, z1), Math.max(z0, z1)) : z0;
    const left = distance(crossX, crossZ, goal.x, goal.z);
    const estimate = walked + distance(x, z, crossX, crossZ) + left;
    if (door.reachedIn === this.stamp) {
      if (this.steps[door.step].estimate <= estimate) return;
      this.steps[door.step].isDone = true;
    }
    door.reachedIn = this.stamp;
    door.step = this.steps.push({ x0, z0, x1, z1, x, z, door, before, walked, estimate, isDone: false }) - 1;
    this.open.push(door.step, Math.min(FAR, (estimate + this.greed * left) / 4) | 0);
  }
}

function doorsTo(last: Step): Door[] {
  const doors: Door[] = [];
  for (let step: Step | null = last; step; step = step.before) doors.push(step.door);
  return doors.reverse();
}
