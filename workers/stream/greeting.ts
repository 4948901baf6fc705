import type { Rect, Welcome } from '../../proto/messages.ts';
import {
  Action,
  type Creature,
  distanceBetween,
  FOOT,
  idOrNull,
  isInParty,
  Kind,
  NOBODY,
  NONE,
  rowOf,
  sideOf,
  type World,
} from '../sim/index.ts';
import { sizeOf } from './area.ts';
import { type Fog, visibleTo } from './fog.ts';

const HUNT_RANGE = 2500 * FOOT;
const SMALLEST_FOCUS_FEET = 700;
const MARGIN_FEET = 150;

/** The closest hunter and its quarry, or nobody. Under fog a hunt counts only if both are in sight. */
function closestHunt(world: World, me: Creature, fog: Fog): Creature[] {
  const { id, x, z, action, quarry } = world.creatures;
  const visible = fog === null ? null : visibleTo(world, fog);
  const distanceTo = (other: Creature) => distanceBetween(world, me, other);
  const [hunter] = world.directory
    .around(x[me], z[me], HUNT_RANGE, Kind.Living)
    .filter((other) => (action[other] === Action.Hunt || action[other] === Action.Eat) && quarry[other] !== NOBODY)
    .filter((other) => distanceTo(other) <= HUNT_RANGE)
    .filter((other) => !visible || (visible.has(other) && visible.has(quarry[other])))
    .sort((a, b) => distanceTo(a) - distanceTo(b) || id[a] - id[b]);
  if (hunter === undefined) return [];
  world.shards?.loadRows([quarry[hunter]]);
  return [hunter, quarry[hunter]];
}

/** The first creature that the scenario names, or failing that anyone alive. */
function anyoneOfNote(world: World): Creature {
  const named = world.plan.names.length > 0 ? rowOf(world, world.plan.names[0][1]) : NOBODY;
  if (named !== NOBODY) return named;
  // Only the living are in a herd or have a route, and that much is known of those whom a shard holds.
  const { herd, route } = world.creatures;
  const anyone = herd.subarray(0, world.totals.rows[0]).findIndex((one, me) => one !== NONE || route[me] !== NONE);
  world.shards?.loadRows([anyone]);
  return anyone;
}

function spanAround(positions: number[]): [number, number] {
  const low = Math.min(...positions) / FOOT;
  const high = Math.max(...positions) / FOOT;
  const margin = Math.max(MARGIN_FEET, (SMALLEST_FOCUS_FEET - (high - low)) / 2);
  return [Math.floor(low - margin), Math.ceil(high + margin)];
}

function focusOf(world: World, lead: Creature, fog: Fog): Rect {
  const { x, z } = world.creatures;
  const subject = lead === NOBODY && fog === null ? anyoneOfNote(world) : lead;
  if (subject === NOBODY) return [0, 0, ...sizeOf(world)];
  const cast = [subject, ...closestHunt(world, subject, fog)];
  const [x0, x1] = spanAround(cast.map((me) => x[me]));
  const [z0, z1] = spanAround(cast.map((me) => z[me]));
  return [x0, z0, x1, z1];
}

/** Those near enough to the lead to take orders. */
export function partyOf(world: World, band: number): Welcome['party'] {
  const { id } = world.creatures;
  return sideOf(world, band)
    .filter((me) => isInParty(world, me))
    .map((me) => ({ id: id[me], name: world.nameById.get(id[me]) ?? null }));
}

/** The parts of a welcome that depend on where creatures are. */
export function greet(
  world: World,
  { band, fog }: { band: number | null; fog: Fog },
): Pick<Welcome, 'tick' | 'lead' | 'party' | 'focus'> {
  const lead = band === null ? NOBODY : world.bands.lead[band];
  return {
    tick: world.tick,
    lead: idOrNull(world, lead),
    party: band === null ? [] : partyOf(world, band),
    focus: focusOf(world, lead, fog),
  };
}
