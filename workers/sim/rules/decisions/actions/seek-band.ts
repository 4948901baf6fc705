import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { flies } from '../../perception/sides.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Flag, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { isSo } from '../why.ts';
import { intend } from './intend.ts';
/** A herd that an encounter has sent runs to where the band's lead was on its last beat. */

/** One whose errand is over takes its own flag off, so that nobody need go round the herd to do so. */
export function isSent(world: World, me: Creature): boolean {
  const { herd, flags, route } = world.creatures;
  const isOnItsWay = herd[me] !== NONE && world.herds.sentTo[herd[me]] !== NONE;
  if (!isOnItsWay) flags[me] &= ~Flag.Sent;
  return isSo('an encounter has sent its herd', isOnItsWay && (route[me] !== NONE || flies(world, me)));
}

export function seekBand(world: World, me: Creature): Action {
  const { herd, grazePhase } = world.creatures;
  // It would otherwise walk back to wherever it was wandering.
  grazePhase[me] = Action.Stand;
  travel(world, me, world.herds.sentX[herd[me]], world.herds.sentZ[herd[me]], Gait.Run);
  return intend(world, me, Rule.SentToABand, Action.Approach, NOBODY);
}
