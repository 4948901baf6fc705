import { NOBODY } from '../../engine/tables/table.ts';
import { attackTarget } from '../decisions/actions/attack.ts';
import { intend, stand } from '../decisions/actions/intend.ts';
import { IDLE } from '../decisions/common-lines.ts';
import { widened } from '../decisions/conditions/thresholds.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { exists, within } from '../decisions/why.ts';
import { distanceBetween } from '../perception/distances.ts';
import { isStandingBy, travel } from '../routing/travel.ts';
import { Action, Gait, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const tracker = defineBrain({
  name: 'tracker',
  roles: ['tracker'],
  lines: [
    { rule: 'target', says: 'Sees a target', when: seesQuarry, do: attackTarget },
    { rule: 'quarry', says: 'Knows of a quarry', when: knowsOfQuarry, do: track },
    IDLE,
  ],
});

/** Sight reaches farther than a tracker cares to look. */
function seesQuarry(world: World, me: Creature, rule: Rule): boolean {
  const quarry = world.creatures.target[me];
  const range = widened(world, me, rule, world.settings.trackRange);
  return (
    exists('quarry in sight', quarry) && within('distance to the quarry', distanceBetween(world, me, quarry), range)
  );
}

function knowsOfQuarry(world: World, me: Creature): boolean {
  return exists('quarry in range', world.creatures.enemy[me]);
}

function track(world: World, me: Creature, rule: Rule): Action {
  const { x, z, enemy } = world.creatures;
  if (!travel(world, me, x[enemy[me]], z[enemy[me]], Gait.Run) || isStandingBy(world, me, rule))
    return stand(world, me, rule);
  return intend(world, me, rule, Action.Track, NOBODY);
}
