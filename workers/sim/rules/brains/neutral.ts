import { attackTarget, attackThreat } from '../decisions/actions/attack.ts';
import { grazeAtHome } from '../decisions/actions/graze.ts';
import { returnHome } from '../decisions/actions/keep-up.ts';
import { CARCASS, GRAZE, TALKED_TO } from '../decisions/common-lines.ts';
import { hasThreat } from '../decisions/conditions/danger.ts';
import { hasHomeNear, hasIntruder, isAway } from '../decisions/conditions/ground.ts';
import { isHunting, seesPrey } from '../decisions/conditions/hunger.ts';
import { defineBrain } from '../decisions/define-brain.ts';

/** A villager while it has a home nearby, and otherwise a wanderer. */
export const neutral = defineBrain({
  name: 'neutral',
  roles: ['neutral'],
  traits: { eats: 'both' },
  lines: [
    {
      rule: 'home-near',
      says: 'Has a home nearby',
      when: hasHomeNear,
      lines: [
        {
          rule: 'home',
          says: 'Far from home',
          when: (world, me, rule) => isAway(world, me, rule, world.settings.homeGround),
          do: returnHome,
        },
        {
          rule: 'target',
          says: 'Someone is too near',
          when: (world, me) => hasIntruder(world, me, world.settings.homeGround),
          do: attackTarget,
        },
        TALKED_TO,
        { ...GRAZE, do: (world, me) => grazeAtHome(world, me, world.settings.homeGround) },
      ],
    },
    { rule: 'threat', says: 'Sees danger', when: hasThreat, do: attackThreat },
    CARCASS,
    {
      rule: 'hungry',
      says: 'Hungry',
      when: isHunting,
      lines: [{ rule: 'prey', says: 'Sees prey', when: seesPrey, do: attackTarget }],
    },
    TALKED_TO,
    GRAZE,
  ],
});
