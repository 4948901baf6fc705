/** Watches every creature between ticks for behaviour that looks absurd. It only reads, so it changes no history. */

import {
  ACTION_NAMES,
  type Creature,
  distanceTo,
  FOOT,
  Gait,
  isFighting,
  Life,
  lengthOf,
  NEVER,
  NOBODY,
  NONE,
  RouteStatus,
  TICKS_PER_SECOND,
  TURN,
  turnBetween,
  type World,
} from '../sim/index.ts';
import { reportOf } from './inspect.ts';

const WINDOW = 20 * TICKS_PER_SECOND;
const STUCK_RANGE = 4 * FOOT;
const ORBIT_TURNS = 3;
const ORBIT_RANGE = 150 * FOOT;
/** So many changes back and forth, each within this time of the last. */
const FLIPS = 8;
const FLIP_GAP = TICKS_PER_SECOND;

/** Longer than any creature should keep on without getting nearer to something that stays about where it is. */
const HEADWAY_WINDOW = 60 * TICKS_PER_SECOND;
const HEADWAY = 3 * FOOT;
const GOAL_DRIFT = 50 * FOOT;
/** A bump or a rest does not end a pursuit. */
const PAUSE = 5 * TICKS_PER_SECOND;

export interface Alarm {
  kind: 'stuck' | 'orbiting' | 'flipping' | 'no-headway';
  tick: number;
  id: number;
  name: string | null;
  species: string;
  x: number;
  z: number;
  /** The action, or the two that it flips between. */
  actions: string[];
}

interface Point {
  x: number;
  z: number;
}

class Watch {
  readonly id: number;
  // Since when it has meant to move without a pause or a strike, from where, how far it has got and how far it has turned.
  since = 0;
  x = 0;
  z = 0;
  farthest = 0;
  turned = 0;
  heading = 0;
  action = -1;
  before = -1;
  changedAt = NEVER;
  flips = 0;
  // Where the thing that it is after was when it last got nearer, how near that was and when, and when it was last after it.
  goal: Point = { x: 0, z: 0 };
  nearest = 0;
  gainedAt = NEVER;
  soughtAt = NEVER;
  /** Each fault is told once a creature. */
  told: Alarm['kind'][] = [];

  constructor(id: number) {
    this.id = id;
  }
}

/** Where its quarry is, or else where it is trying to travel to. */
function goalOf({ creatures, routes, tick }: World, me: Creature): Point | null {
  const [quarry, route] = [creatures.quarry[me], creatures.route[me]];
  if (quarry !== NOBODY) return { x: creatures.x[quarry], z: creatures.z[quarry] };
  if (route === NONE || routes.reviewedAt[route] !== tick) return null;
  // One that has no way back to its home, owner or herd has nothing better to do than wait.
  const isWaiting =
    routes.status[route] >= RouteStatus.Unreachable && (creatures.target[me] & creatures.enemy[me]) === NOBODY;
  return isWaiting ? null : { x: routes.goalX[route], z: routes.goalZ[route] };
}

/** It is there, is striking, or is making good way along a route, which may lead farther off before it leads nearer. */
function isGettingOn({ creatures, routes, settings, tick }: World, me: Creature, distance: number): boolean {
  const route = creatures.route[me];
  if (tick <= creatures.strikeAt[me]) return true;
  if (!isFighting(creatures.action[me]) && distance <= settings.heelRange) return true;
  const isOnRoute = routes.status[route] === RouteStatus.Following || routes.status[route] === RouteStatus.Partial;
  return isOnRoute && routes.reviewedAt[route] === tick && routes.stalls[route] === 0 && creatures.pace[me] > 0;
}

export class Watchdog {
  readonly alarms: Alarm[] = [];
  private readonly world: World;
  private readonly byId = new Map<number, Watch>();
  private readonly byRow: Watch[] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** Call after every tick. */
  observe(): void {
    const { id, life } = this.world.creatures;
    for (let me = 0; me < this.world.totals.rows[0]; me++) {
      if (life[me] !== Life.Alive) continue;
      if (this.byRow[me]?.id !== id[me]) this.byRow[me] = this.byId.get(id[me]) ?? this.adopt(me);
      this.watchActions(me, this.byRow[me]);
      this.watchCourse(me, this.byRow[me]);
      this.watchHeadway(me, this.byRow[me]);
    }
    if (this.byId.size > 2 * this.byRow.length) this.forgetTheDead();
  }

  private forgetTheDead(): void {
    const inRows = new Set(this.byRow);
    for (const watch of this.byId.values()) if (!inRows.has(watch)) this.byId.delete(watch.id);
  }

  private adopt(me: Creature): Watch {
    const watch = new Watch(this.world.creatures.id[me]);
    this.byId.set(watch.id, watch);
    this.startWindow(me, watch);
    return watch;
  }

  private startWindow(me: Creature, watch: Watch): void {
    const { x, z, heading } = this.world.creatures;
    watch.since = this.world.tick;
    watch.x = x[me];
    watch.z = z[me];
    watch.heading = heading[me];
    watch.farthest = 0;
    watch.turned = 0;
  }

  private watchActions(me: Creature, watch: Watch): void {
    const { tick, creatures } = this.world;
    const action = creatures.action[me];
    if (action === watch.action) return;
    watch.flips = action === watch.before && tick - watch.changedAt <= FLIP_GAP ? watch.flips + 1 : 1;
    [watch.before, watch.action, watch.changedAt] = [watch.action, action, tick];
    if (watch.flips >= FLIPS) this.raise('flipping', me, watch, [watch.before, action]);
  }

  private watchCourse(me: Creature, watch: Watch): void {
    const { world } = this;
    const { gait, heading, strikeAt } = world.creatures;
    if (gait[me] === Gait.Stand || strikeAt[me] > watch.since) {
      this.startWindow(me, watch);
      return;
    }
    watch.turned += turnBetween(watch.heading, heading[me]);
    watch.heading = heading[me];
    watch.farthest = Math.max(watch.farthest, distanceTo(world, me, watch.x, watch.z));
    if (world.tick - watch.since < WINDOW) return;
    if (watch.farthest < STUCK_RANGE) this.raise('stuck', me, watch, [watch.action]);
    else if (watch.farthest < ORBIT_RANGE && Math.abs(watch.turned) >= ORBIT_TURNS * TURN)
      this.raise('orbiting', me, watch, [watch.action]);
    this.startWindow(me, watch);
  }

  private watchHeadway(me: Creature, watch: Watch): void {
    const { world } = this;
    const goal = goalOf(world, me);
    if (!goal) return;
    const distance = distanceTo(world, me, goal.x, goal.z);
    const isNew =
      world.tick - watch.soughtAt > PAUSE || lengthOf(goal.x - watch.goal.x, goal.z - watch.goal.z) > GOAL_DRIFT;
    watch.soughtAt = world.tick;
    if (isNew || distance <= watch.nearest - HEADWAY || isGettingOn(world, me, distance))
      [watch.goal, watch.nearest, watch.gainedAt] = [goal, distance, world.tick];
    else if (world.tick - watch.gainedAt > HEADWAY_WINDOW) this.raise('no-headway', me, watch, [watch.action]);
  }

  private raise(kind: Alarm['kind'], me: Creature, watch: Watch, actions: number[]): void {
    if (watch.told.includes(kind)) return;
    watch.told.push(kind);
    const { tick, id, name, species, x, z } = reportOf(this.world, me);
    this.alarms.push({ kind, tick, id, name, species, x, z, actions: actions.map((action) => ACTION_NAMES[action]) });
  }
}
