import { attackTarget } from '../decisions/actions/attack.ts';
import { grazeAtHome } from '../decisions/actions/graze.ts';
import { stand } from '../decisions/actions/intend.ts';
import { returnHome } from '../decisions/actions/keep-up.ts';
import { IDLE } from '../decisions/common-lines.ts';
import { hasIntruder, isAway } from '../decisions/conditions/ground.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { isPerson } from '../perception/sides.ts';
import type { Action, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const guard = defineBrain({
  name: 'guard',
  roles: ['guard'],
  lines: [
    {
      rule: 'post',
      says: 'Far from its post',
      when: (world, me, rule) => isAway(world, me, rule, world.settings.guardRange),
      do: returnHome,
    },
    {
      rule: 'target',
      says: 'Someone is too near',
      when: (world, me) => hasIntruder(world, me, world.settings.guardRange),
      do: attackTarget,
    },
    { ...IDLE, do: keepWatch },
  ],
});

function keepWatch(world: World, me: Creature, rule: Rule): Action {
  return isPerson(world, me) ? stand(world, me, rule) : grazeAtHome(world, me, world.settings.guardRange);
}
