import { attackEnemy, attackTarget, attackThreat } from '../decisions/actions/attack.ts';
import { gather, isOutForTheDay, isWalkingHome, walkHome } from '../decisions/actions/gather.ts';
import { grazeAtHome } from '../decisions/actions/graze.ts';
import { returnHome } from '../decisions/actions/keep-up.ts';
import { CARCASS, GRAZE, TALKED_TO } from '../decisions/common-lines.ts';
import { canFightThreat, isAtHalfHealth, isEnemyNear } from '../decisions/conditions/danger.ts';
import { distanceFromHome, hasHomeNear, hasIntruder, isAway } from '../decisions/conditions/ground.ts';
import { isHunting, seesPrey } from '../decisions/conditions/hunger.ts';
import { wasActingOn } from '../decisions/conditions/thresholds.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { within } from '../decisions/why.ts';
import type { Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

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
        { rule: 'raider', says: 'A hostile person is near', when: isRaided, do: attackEnemy },
        {
          rule: 'outing',
          says: 'Out for the day',
          when: isOutForTheDay,
          lines: [TALKED_TO, { rule: 'gather', says: 'Gathers food', do: gather }],
        },
        {
          rule: 'evening',
          says: 'The day is ending',
          when: isWalkingHome,
          lines: [TALKED_TO, { rule: 'evening', says: 'Walks home', do: walkHome }],
        },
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
    { rule: 'threat', says: 'Sees danger', when: canFightThreat, do: attackThreat },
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

/** It does not chase a raider so far that it would lose its home. */
function isRaided(world: World, me: Creature, rule: Rule): boolean {
  if (!isEnemyNear(world, me, rule) || isAtHalfHealth(world, me)) return false;
  const limit = world.settings.homeRange - (wasActingOn(world, me, rule) ? 1 : 2) * world.settings.homeGround;
  return within("that person's distance from home", distanceFromHome(world, me, world.creatures.enemy[me]), limit);
}
