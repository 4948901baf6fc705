import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { claimEntry, releaseEntry } from '../../engine/tables/entries.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import { wake } from '../state/due.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { ROUTE_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
/** Serial. Gives out and takes back entries of the routes table. */

export function claimRoute(world: World, me: Creature): number {
  const { routes, totals } = world;
  const route = claimEntry(routes.creature, totals.routes, totals.freeRoutes);
  resetRows(ROUTE_COLUMNS, routes, route, route + 1);
  routes.creature[route] = me;
  world.creatures.route[me] = route;
  return route;
}

export function releaseRoute(world: World, me: Creature): void {
  const { route } = world.creatures;
  if (route[me] !== NONE) releaseEntry(world.routes.creature, world.totals.freeRoutes, route[me]);
  route[me] = NONE;
}

/** Having an entry makes a walker steer with more care, which costs too much for every wild animal to have one. */
export function claimTemporaryRoute(world: World, me: Creature): void {
  if (world.creatures.route[me] !== NONE) return;
  const route = claimRoute(world, me);
  world.routes.isTemporary[route] = 1;
  world.routes.askedAt[route] = world.tick;
  wake(world, me);
}

/** Whether it is to be taken back at the start of that tick. */
export function isRouteUnused(world: World, route: number, tick: number): boolean {
  const { creature, isTemporary, askedAt, reviewedAt } = world.routes;
  const me = creature[route];
  if (isTemporary[route] === 0 || me === NOBODY || world.creatures.orders[me] !== NONE) return false;
  return tick % TICKS_PER_SECOND === 0 && tick - Math.max(askedAt[route], reviewedAt[route]) > world.settings.stallTime;
}

export function releaseUnusedRoutes(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  for (let route = 0; route < world.totals.routes[0]; route++) {
    if (!isRouteUnused(world, route, world.tick)) continue;
    wake(world, world.routes.creature[route]);
    releaseRoute(world, world.routes.creature[route]);
  }
}
