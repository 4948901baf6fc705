import { POINT, scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { forItsAge } from '../life/age.ts';
import { isPerson } from '../perception/sides.ts';
import { WEAPON_NAMES, Weapon } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** The best missile that it carries, or its hands if it has none. */
export function missileOf(world: World, me: Creature): Weapon {
  const weapons = world.creatures.weapons[me];
  return (weapons & Weapon.Spear) !== 0 ? Weapon.Spear : (weapons & Weapon.Rock) !== 0 ? Weapon.Rock : Weapon.Hands;
}

export function isMissile(weapon: Weapon): boolean {
  return weapon >= Weapon.Spear;
}

export function rangeOf(world: World, missile: Weapon): number {
  return missile === Weapon.Spear ? world.settings.spearRange : world.settings.rockRange;
}

/** How far it goes over the ground in a tick. */
export function speedOf(world: World, missile: Weapon): number {
  return Math.ceil(
    (missile === Weapon.Spear ? world.settings.spearSpeed : world.settings.rockSpeed) / TICKS_PER_SECOND,
  );
}

/** A person's `damage` is with a club. */
export function damageOf(world: World, me: Creature, weapon: Weapon): number {
  const { settings } = world;
  if (isMissile(weapon)) return (weapon === Weapon.Spear ? settings.spearDamage : settings.rockDamage) * POINT;
  const damage = forItsAge(world, me, world.species.damage[world.creatures.species[me]]);
  return weapon === Weapon.Hands && isPerson(world, me) ? scaled(damage, settings.fistDamage) : damage;
}

export function nameOfWeapon(weapon: Weapon): string {
  if (weapon === Weapon.Strike) return 'strike';
  return weapon === Weapon.Hands ? 'body' : WEAPON_NAMES[31 - Math.clz32(weapon)];
}
