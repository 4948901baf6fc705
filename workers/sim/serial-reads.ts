import { FOOT, TICKS_PER_SECOND } from './engine/math/units.ts';
import { NOBODY, NONE } from './engine/tables/table.ts';
import { holdRangeOfSign } from './rules/band-life/sign-makers.ts';
import { deferredRowsOf } from './rules/bands/order-status.ts';
import { isAvatar } from './rules/game/avatars.ts';
import { kindsWatchedBy } from './rules/game/zones.ts';
import { areaAround, Kind } from './rules/perception/kinds.ts';
import { isRouteUnused } from './rules/routing/entries.ts';
import { RequestKind } from './rules/state/requests.ts';
import { SignKind } from './rules/state/tables/band-life-tables.ts';
import type { Creature } from './rules/state/tables/creatures.ts';
import { RouteStatus } from './rules/state/tables/order-codes.ts';
import type { Area, World } from './rules/state/world.ts';

/** What the serial steps read of creatures, between one tick's phases and the next's. Shards report this much unasked. */

/** Covers a moment's movement, and the reach of an activity. */
const MARGIN = 40 * FOOT;

/** The steps read these rows without asking for them, so the list must be complete. The locality test checks that. */
export function rowsForSerialSteps(world: World): Creature[] {
  const { creatures, orders, deferred, requests, wounds, routes, totals } = world;
  const rows: Creature[] = [];
  for (let request = 0; request < totals.requests[0]; request++) {
    const me = requests.creature[request];
    rows.push(me, creatures.owner[me]);
    if (requests.kind[request] !== RequestKind.Merge) rows.push(requests.subject[request]);
  }
  for (let wound = 0; wound < totals.wounds[0]; wound++) rows.push(wounds.victim[wound], wounds.by[wound]);
  for (let entry = 0; entry < totals.orders[0]; entry++) {
    if (orders.creature[entry] === NOBODY) continue;
    rows.push(orders.creature[entry], orders.subject[entry], orders.designated[entry]);
    for (const row of deferredRowsOf(world, entry)) rows.push(deferred.subject[row]);
  }
  const next = world.tick + 1;
  const isCensusDue = next % world.settings.censusPeriod === 0;
  for (let route = 0; route < totals.routes[0]; route++) {
    const me = routes.creature[route];
    if (me === NOBODY) continue;
    const isCounted = isCensusDue && creatures.herd[me] === NONE;
    if (isCounted || routes.status[route] === RouteStatus.Wanted || isRouteUnused(world, route, next)) rows.push(me);
  }
  return rows.filter((me) => me !== NOBODY);
}

/** Where the steps and a band's fog are likely to look. Any other place costs a sharded world another round of messages. */
export function areasForSerialSteps(world: World): Area[] {
  const { creatures, orders, requests, bands, totals, settings } = world;
  const around = (me: Creature, range: number, kinds?: number) =>
    areaAround(creatures.x[me], creatures.z[me], range, kinds);
  const areas = (world.plan.zones ?? []).map(
    (zone): Area => ({ x0: zone.x0, z0: zone.z0, x1: zone.x1, z1: zone.z1, kinds: kindsWatchedBy(world, zone) }),
  );
  for (let request = 0; request < totals.requests[0]; request++)
    if (requests.kind[request] === RequestKind.Remove)
      areas.push(around(requests.creature[request], settings.sightRange, Kind.Living));
  for (const me of orders.creature.subarray(0, totals.orders[0])) {
    if (me === NOBODY) continue;
    if (isAvatar(world, me)) areas.push(around(me, MARGIN, Kind.Body));
    else if (bands.camping[creatures.band[me]] === 0) areas.push(around(me, settings.sightRange + MARGIN));
  }
  const birds = holdRangeOfSign(world, SignKind.Birds) + MARGIN;
  for (let band = (world.tick + 1) % TICKS_PER_SECOND; band < totals.bands[0]; band += TICKS_PER_SECOND)
    if (bands.camping[band] === 0) areas.push(areaAround(bands.lastX[band], bands.lastZ[band], birds, Kind.Carcass));
  return areas;
}
