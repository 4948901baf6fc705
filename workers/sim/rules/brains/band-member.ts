import { NOBODY } from '../../engine/tables/table.ts';
import { attack } from '../decisions/actions/attack.ts';
import { ACTIVITY, CAMP, IDLE, MAKE_WAY, ORDER } from '../decisions/common-lines.ts';
import { canFightThreat, isEnemyNear } from '../decisions/conditions/danger.ts';
import { hasTask, holdsAnOrder, taskOf } from '../decisions/conditions/orders.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { isSo } from '../decisions/why.ts';
import { isUnseen } from '../perception/sides.ts';
import type { Action, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

/** Danger ends an activity, and so brings it out of a shelter. An order goes on. */
export const bandMember = defineBrain({
  name: 'band-member',
  roles: ['member'],
  lines: [
    CAMP,
    MAKE_WAY,
    ORDER,
    { rule: 'threat', says: 'Sees danger', when: isInDanger, do: dropActivityAndAttack },
    ACTIVITY,
    IDLE,
  ],
});

/** A threat, else a hostile person who is near. */
function dangerTo(world: World, me: Creature, rule: Rule): Creature {
  const { threat, enemy } = world.creatures;
  if (canFightThreat(world, me)) return threat[me];
  return isEnemyNear(world, me, rule) ? enemy[me] : NOBODY;
}

function isInDanger(world: World, me: Creature, rule: Rule): boolean {
  // One that lies in wait for the signal does not give the ambush away.
  const liesInWait = isUnseen(world, me) && holdsAnOrder(world, me) && !hasTask(world, me);
  return (
    dangerTo(world, me, rule) !== NOBODY &&
    !isSo('its work goes on regardless', taskOf(world, me).bravesDanger || liesInWait)
  );
}

function dropActivityAndAttack(world: World, me: Creature, rule: Rule): Action {
  if (taskOf(world, me).isActivity) world.orders.outcome[world.creatures.orders[me]] = Outcome.Danger;
  return attack(world, me, rule, dangerTo(world, me, rule));
}
