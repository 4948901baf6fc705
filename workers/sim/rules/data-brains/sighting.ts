import { FAR, scaled } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { NOT_STEADY, steadiness } from '../decisions/steady.ts';
import { exists, isSo, within } from '../decisions/why.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { distanceBetween, isCloser } from '../perception/distances.ts';
import { hasGivenUpOn } from '../perception/ignoring.ts';
import { Kind, kindOfSpecies } from '../perception/kinds.ts';
import { isAlive, isLeftAlone } from '../perception/sides.ts';
import { canSee } from '../perception/sight.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** A line's `sees`. Nobody is remembered: the line searches again on each tick that it acts on what it saw. */
export interface Sighting {
  /** Its line's place in the brain, from 1. */
  readonly place: number;
  readonly isNegated: boolean;
  /** What "why" calls it. */
  readonly label: string;
  /** One of these two is NONE. */
  readonly species: number;
  readonly role: number;
  readonly range: number;
  /** For a line that attacks: it passes over those that nobody targets, and those that it has given up on. */
  readonly wantsFoe: boolean;
}

/** For the creature that is thinking: whom its line has just seen. */
export const seen = { subject: NOBODY };

function isMatch(world: World, me: Creature, other: Creature, sighting: Sighting): boolean {
  const { species, role } = world.creatures;
  if (other === me || !isAlive(world, other)) return false;
  if (species[other] !== sighting.species && role[other] !== sighting.role) return false;
  return !sighting.wantsFoe || !(isLeftAlone(world, other) || hasGivenUpOn(world, me, other));
}

function kindsFor(world: World, { species, role }: Sighting): number {
  if (species !== NONE) return kindOfSpecies(world, species) | Kind.WithRole;
  return role === Role.Wild ? Kind.WildOnLand | Kind.WildFlier : Kind.WithRole;
}

function findClosest(world: World, me: Creature, sighting: Sighting, range: number): Creature {
  const { x, z } = world.creatures;
  const count = findAround(world, x[me], z[me], range, kindsFor(world, sighting));
  const rows = foundRows(world);
  let closest = NOBODY;
  let least = FAR;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const distance = distanceBetween(world, me, other);
    if (distance > range || !isCloser(world, other, distance, closest, least)) continue;
    if (!isMatch(world, me, other, sighting) || !canSee(world, me, other)) continue;
    closest = other;
    least = distance;
  }
  return closest;
}

/**
 * It searches on its beat, and at once when the line above that was acting lets go. In between, the answer stays as it
 * was, but for one that is acting on whom it sees.
 */
export function holdsBySight(world: World, me: Creature, sighting: Sighting): boolean {
  const { place, isNegated, label } = sighting;
  const last = world.creatures.line[me];
  const wasActing = last === place;
  if (last >= place && !isOnItsBeat(world, me) && (isNegated || !wasActing)) {
    isSo(label, wasActing !== isNegated);
    return wasActing;
  }
  const wanted = wasActing === isNegated ? sighting.range : scaled(sighting.range, world.settings.hysteresis);
  const range = Math.min(wanted, world.settings.sightRange);
  const subject = findClosest(world, me, sighting, range);
  if (!exists(label, subject)) return isNegated;
  if (isNegated) return false;
  seen.subject = subject;
  steadiness.margin = NOT_STEADY;
  return within('distance to it', distanceBetween(world, me, subject), range);
}
