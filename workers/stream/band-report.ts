import { reportGoal } from '../queries/goals.ts';
import { reportOf } from '../queries/inspect.ts';
import { displayNameOf } from '../queries/names.ts';
import { stateOfBand } from '../queries/standing-orders.ts';
import {
  type Creature,
  Kind,
  NEVER,
  NOBODY,
  nameOfBand,
  Role,
  sideOf,
  WEAPON_NAMES,
  type World,
} from '../sim/index.ts';
import { reportBandLife } from './band-life.ts';
import { type Fog, idsSeenBy } from './fog.ts';
import { partyOf } from './greeting.ts';

const STEPS = 20;

function conditionOf(world: World, me: Creature) {
  const { name, species, health, fatigue, sneak } = reportOf(world, me);
  return {
    name,
    displayName: displayNameOf(world, me) ?? undefined,
    ...(world.creatures.role[me] === Role.Warrior && { leavesAt: world.creatures.roleUntil[me] }),
    species,
    health: Math.ceil(health * STEPS) / STEPS,
    fatigue: Math.round(fatigue * STEPS) / STEPS,
    sneak,
    carries: WEAPON_NAMES.filter((_, bit) => world.creatures.weapons[me] & (1 << bit)),
  };
}

function demandOn(world: World, band: number) {
  const { id, x, z, role, demandedOf, roleUntil } = world.creatures;
  const lead = world.bands.lead[band];
  if (lead === NOBODY) return null;
  const [thief] = world.directory
    .around(x[lead], z[lead], world.settings.sightRange, Kind.Living)
    .filter((me) => role[me] === Role.Thief && demandedOf[me] === band && roleUntil[me] > 0)
    .sort((a, b) => id[a] - id[b]);
  return thief === undefined ? null : { thief: id[thief], until: roleUntil[thief] };
}

/** How a band stands. Under fog, a target is named only while it is in sight. */
export function reportBand(world: World, { band, fog }: { band: number; fog: Fog }) {
  const { creatures, ...state } = stateOfBand(world, band);
  let seen: Set<number> | undefined;
  const isKnown = (id: number | null | undefined) => {
    if (fog === null || typeof id !== 'number') return true;
    seen ??= idsSeenBy(world, fog);
    return seen.has(id);
  };
  const side = sideOf(world, band);
  const demand = demandOn(world, band);
  const wipedAt = world.bands.wipedAt[band];
  return {
    demand: isKnown(demand?.thief) ? demand : null,
    band: nameOfBand(world, band),
    ...state,
    ...(wipedAt !== NEVER && { startsAgainAt: wipedAt + world.bandRules.respawn }),
    party: partyOf(world, band),
    goal: reportGoal(world, band),
    ...reportBandLife(world, band, side),
    creatures: creatures.map((creature, place) => ({
      ...creature,
      ...conditionOf(world, side[place]),
      designated: isKnown(creature.designated) ? creature.designated : null,
      orders: creature.orders.map((order) => (isKnown(order.target) ? order : { ...order, target: undefined })),
    })),
  };
}
