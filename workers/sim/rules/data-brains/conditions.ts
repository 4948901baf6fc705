import { scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import type { Rect } from '../../engine/terrain/rect.ts';
import { hasThreat } from '../decisions/conditions/danger.ts';
import { hasTarget, isAlarmed, isEncroachedOn, isTooClose } from '../decisions/conditions/ground.ts';
import { isHunting, isTired, seesCarcass, seesPrey } from '../decisions/conditions/hunger.ts';
import { wasActingOn, widened } from '../decisions/conditions/thresholds.ts';
import { declareSteady, NOT_STEADY, steadiness } from '../decisions/steady.ts';
import { atMost, exists, isSo } from '../decisions/why.ts';
import { isYoung, wholeHitPoints } from '../life/age.ts';
import { seasonAt, seasonOf } from '../life/calendar.ts';
import { isOnTheHunt } from '../perception/targets.ts';
import type { Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** What each kind of condition in a brain's plan asks. */

export interface Condition {
  readonly holds: (world: World, me: Creature, rule: Rule, condition: Condition) => boolean;
  readonly isNegated: boolean;
  readonly isSteady: boolean;
  /** Its line's, even if it is negated. */
  readonly ownRule: Rule;
  /** What "why" calls it. */
  readonly label: string;
  /** The code of a cover or a season. */
  readonly code: number;
  readonly limit: number;
  readonly rect: Rect;
}

export const CONDITIONS: Readonly<Record<string, Condition['holds']>> = {
  hungry: isHunting,
  underfed: isUnderfed,
  tired: isTired,
  'sees-carcass': seesCarcass,
  'sees-prey': huntsAndSeesPrey,
  'has-target': hasTarget,
  'has-threat': hasThreat,
  'too-close': isTooClose,
  encroached: isEncroachedOn,
  alarmed: isAlarmed,
  young: isStillYoung,
  'health-under': isHealthUnder,
  'in-cover': isInCoverOfKind,
  'in-zone': isInZone,
  season: isInSeason,
};

/** Hunger for one that lives on forage, and so never hunts. */
function isUnderfed(world: World, me: Creature): boolean {
  const { hunger, species } = world.creatures;
  return !atMost('hunger', 'time', hunger[me], world.species.hungryAfter[species[me]] - 1);
}

/** One that is not hunting may hold any stranger as its target. */
function huntsAndSeesPrey(world: World, me: Creature, rule: Rule): boolean {
  return isOnTheHunt(world, me) ? seesPrey(world, me, rule) : exists('prey', NOBODY);
}

function isStillYoung(world: World, me: Creature): boolean {
  return isSo('young', isYoung(world, me));
}

function isHealthUnder(world: World, me: Creature, rule: Rule, { limit }: Condition): boolean {
  const whole = wholeHitPoints(world, me);
  const threshold = Math.min(whole, widened(world, me, rule, scaled(whole, limit)));
  return atMost('hit points', 'points', world.creatures.hitPoints[me], threshold - 1);
}

function isInCoverOfKind(world: World, me: Creature, _rule: Rule, { label, code }: Condition): boolean {
  const { x, z } = world.creatures;
  return isSo(label, coverAt(world.terrain, x[me], z[me]) === code);
}

/** The edge gives a little to one that is acting on either side of it, so that it does not flip there. */
function isInZone(world: World, me: Creature, _rule: Rule, { label, rect, isNegated, ownRule }: Condition): boolean {
  const { x, z } = world.creatures;
  const outside = Math.max(rect.x0 - x[me], x[me] - rect.x1, rect.z0 - z[me], z[me] - rect.z1);
  const give = Math.min(world.settings.returnRange, Math.min(rect.x1 - rect.x0, rect.z1 - rect.z0) >> 2);
  if (!wasActingOn(world, me, ownRule)) return isSo(label, outside <= 0);
  return isSo(label, outside <= (isNegated ? -give : give));
}

function isInSeason(world: World, _me: Creature, _rule: Rule, { label, code }: Condition): boolean {
  // A season does not wait for anyone's beat.
  if (seasonAt(world, world.tick + TICKS_PER_SECOND) !== seasonOf(world)) steadiness.margin = NOT_STEADY;
  return isSo(label, seasonOf(world) === code);
}

// Healing and growing up come on the beat, and a blow or a threat wakes it.
declareSteady(huntsAndSeesPrey, hasThreat, isStillYoung, isHealthUnder, isInSeason);
