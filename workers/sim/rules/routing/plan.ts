import { allowanceOf, LAST_ATTEMPT, Planner } from '../../engine/routes/planner.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { radiusOf } from '../perception/distances.ts';
import { defineListPhase } from '../state/phase.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { RouteStatus } from '../state/tables/order-codes.ts';
import { WAYPOINTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

const planners = new WeakMap<World, { edition: number; planner: Planner }>();

/** Its meshes hold only for the walls and the settings that they were built with. */
function plannerOf(world: World): Planner {
  const edition = world.totals.wallsEdition[0] + world.totals.rulesEdition[0];
  let known = planners.get(world);
  if (known?.edition !== edition) {
    known = { edition, planner: new Planner(world.terrain, world.settings) };
    planners.set(world, known);
  }
  return known.planner;
}

/** Serial. A request is charged all that it may use, so the tick's bound holds before any search has run. */
export function admitRoutes(world: World): void {
  const { creature, status, askedAt, attempt } = world.routes;
  const { id } = world.creatures;
  const waiting: number[] = [];
  for (let route = 0; route < world.totals.routes[0]; route++) {
    if (status[route] === RouteStatus.Wanted && creature[route] !== NOBODY) waiting.push(route);
  }
  if (waiting.length > 1)
    waiting.sort((a, b) => askedAt[a] - askedAt[b] || (id[creature[a]] < id[creature[b]] ? -1 : 1));
  let admitted = 0;
  for (let work = world.settings.plannerWork; admitted < waiting.length; admitted++) {
    work -= allowanceOf(world.settings, attempt[waiting[admitted]]);
    if (work < 0) break;
    world.lists.planned[admitted] = waiting[admitted];
  }
  world.totals.planned[0] = admitted;
}

/** Plans the routes that `admitRoutes` has let in. */
export const plan = defineListPhase({
  name: 'plan',
  isCompiled: false,
  reads: [],
  writes: ['routes', 'waypoints'],
  range: () => 0,
  perJob: 1,
  length: (world) => world.totals.planned[0],
  at: (world, place) => world.routes.creature[world.lists.planned[place]],
  each: planRoute,
});

function planRoute(world: World, me: Creature): void {
  const { routes, creatures, waypoints, settings } = world;
  const route = creatures.route[me];
  const result = plannerOf(world).plan(
    { radius: radiusOf(world, me), stepsOver: creatures.lift[me] + settings.stepHeight },
    { x: creatures.x[me], z: creatures.z[me] },
    { x: routes.goalX[route], z: routes.goalZ[route] },
    routes.attempt[route],
  );
  routes.askedAt[route] = world.tick;
  if ('route' in result) {
    routes.status[route] = result.route.length > WAYPOINTS ? RouteStatus.Partial : RouteStatus.Following;
    routes.next[route] = 0;
    routes.count[route] = Math.min(WAYPOINTS, result.route.length);
    result.route.slice(0, WAYPOINTS).forEach(({ x, z }, place) => {
      waypoints.x[route * WAYPOINTS + place] = x;
      waypoints.z[route * WAYPOINTS + place] = z;
    });
  } else if (result.failure === 'unreachable') routes.status[route] = RouteStatus.Unreachable;
  else if (routes.attempt[route] === LAST_ATTEMPT) routes.status[route] = RouteStatus.TooFar;
  else routes.attempt[route]++;
}
