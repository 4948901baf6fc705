import { TURN } from '../../engine/math/angles.ts';
import { clamp, POINT, scaled } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { wholeHitPoints } from '../life/age.ts';
import { isUnseen, isWildAnimal } from '../perception/sides.ts';
import { detects } from '../perception/sight.ts';
import { isPreyOf } from '../perception/targets.ts';
import { changeRole } from '../population/roles.ts';
import { Action, Flag, Life, Role, type Weapon } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { eventAbout } from '../state/events.ts';
import { idOrNull } from '../state/lookup.ts';
import { Purpose, roll } from '../state/roll.ts';
import type { World } from '../state/world.ts';
import { die } from './death.ts';
import { damageOf, isMissile, nameOfWeapon } from './weapons.ts';

/** Serial. What a blow or a missile does to whoever it hits. */

export interface Wound {
  victim: Creature;
  /** NOBODY if a thrower's carcass has gone while its missile flew. */
  by: Creature;
  weapon: Weapon;
  damage: number;
  /** Whether the attacker was sneaking, and not exposed, when it struck or threw. */
  fromHiding: boolean;
  /** Such a blow is pulled, so that it never kills. */
  subdues?: boolean;
}

export function blowOf(world: World, striker: Creature): Wound {
  const { quarry, weapon } = world.creatures;
  const victim = quarry[striker];
  const damage = damageOf(world, striker, weapon[striker]);
  return {
    victim,
    by: striker,
    weapon: weapon[striker],
    damage,
    fromHiding: isUnseen(world, striker),
    subdues: world.creatures.action[striker] === Action.Subdue,
  };
}

function comeUnderFire(world: World, victim: Creature, by: Creature): void {
  const { shooter, shotAt, boltHeading, flags } = world.creatures;
  shooter[victim] = by;
  shotAt[victim] = world.tick;
  boltHeading[victim] = roll(world, victim, Purpose.Bolt, TURN);
  flags[victim] |= Flag.UnderFire;
}

/** One that is already in a fight cannot be surprised, or a band could keep it stunned to death. */
function inflict(world: World, { victim, by, weapon, damage, fromHiding, subdues }: Wound): void {
  const { life, hitPoints, hurtAt, hurtBy, lookAt, flags, surprisedAt } = world.creatures;
  const isUnawares = fromHiding && world.tick - hurtAt[victim] > world.settings.hurtMemory;
  if (isUnawares && (by === NOBODY || !detects(world, victim, by))) {
    surprisedAt[victim] = world.tick;
    flags[victim] |= Flag.Surprised;
  }
  hitPoints[victim] -= subdues ? clamp(hitPoints[victim] - 1, 0, damage) : damage;
  hurtAt[victim] = world.tick;
  lookAt[victim] = world.tick;
  if (by !== NOBODY && life[by] === Life.Alive) {
    hurtBy[victim] = by;
    flags[victim] |= Flag.Holds;
    if (isMissile(weapon)) comeUnderFire(world, victim, by);
  }
  world.events?.push({
    kind: 'hit',
    ...eventAbout(world, victim),
    by: idOrNull(world, by),
    weapon: nameOfWeapon(weapon),
    damage: damage / POINT,
  });
}

/** Nobody dies until all have landed, so two can kill each other. The first wound to prove fatal names the killer. */
export function inflictWounds(world: World, wounds: Wound[]): void {
  const { life, hitPoints, flags } = world.creatures;
  const fatal = wounds.filter((wound) => {
    inflict(world, wound);
    return hitPoints[wound.victim] <= 0;
  });
  for (const { victim, by } of fatal) {
    const isPrey = by !== NOBODY && (flags[by] & Flag.Hunting) !== 0 && isPreyOf(world, by, victim);
    if (life[victim] === Life.Alive) die(world, victim, isPrey ? 'predation' : 'fight', by);
  }
  for (const { victim, subdues } of wounds) {
    const limit = scaled(wholeHitPoints(world, victim), world.settings.subdueHealth);
    if (subdues && life[victim] === Life.Alive && hitPoints[victim] <= limit && isWildAnimal(world, victim))
      changeRole(world, victim, Role.Subdued);
  }
}
