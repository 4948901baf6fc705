import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isAlive, isLeftAlone } from '../perception/sides.ts';
import { Life, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';
import type { Subject } from './define-order.ts';

/** Whom orders can be about. */

export function isLivingOther(world: World, me: Creature, other: Creature): boolean {
  return isAlive(world, other) && other !== me;
}

export const FOE: Subject = {
  says: 'a living creature that the band may fight',
  otherwise: 'none',
  fits(world, me, other) {
    const { band } = world.creatures;
    const areInBands = band[me] !== NONE && band[other] !== NONE;
    const isAtPeace = areInBands && (band[other] === band[me] || !world.bandRules.pvp);
    return isLivingOther(world, me, other) && !isAtPeace && !isLeftAlone(world, other);
  },
  outcome: (world, other) => (world.creatures.life[other] === Life.Carcass ? Outcome.Killed : Outcome.TargetGone),
};

export function isForHire(world: World, me: Creature, other: Creature): boolean {
  const { role, band } = world.creatures;
  return (
    isLivingOther(world, me, other) &&
    (role[other] === Role.Neutral || (role[other] === Role.Warrior && band[other] === band[me]))
  );
}

/** Staked, or led by one of its own band. */
export function isCaptiveAtHand(world: World, me: Creature, other: Creature): boolean {
  const { role, owner, band } = world.creatures;
  return (
    isAlive(world, other) &&
    role[other] === Role.Captured &&
    (owner[other] === NOBODY || band[owner[other]] === band[me])
  );
}
