import { angleBetween, QUARTER_TURN } from '../../../engine/math/angles.ts';
import { FOOT } from '../../../engine/math/units.ts';
import { NONE } from '../../../engine/tables/table.ts';
import { SLACK } from '../../movement/steering.ts';
import { gapBetween, headingToward } from '../../perception/distances.ts';
import { travel } from '../../routing/travel.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { face, moveAlong, stealthy, topGait } from './intend.ts';

/** Farther off than this, one that can use the planner does, in case water or a low wall lies between. */
const IN_THE_MELEE = 10 * FOOT;

/** Runs at `foe`, to stop `short` of touching it. */
export function closeOn(world: World, me: Creature, foe: Creature, short: number): void {
  const { x, z, pace, heading, route, span } = world.creatures;
  const toward = headingToward(world, me, foe);
  const gap = gapBetween(world, me, foe) - short - SLACK;
  const gait = stealthy(world, me, topGait(world, me));
  const isReceding = pace[foe] > 0 && angleBetween(heading[foe], toward) < QUARTER_TURN;
  if (gap <= world.settings.arrivalRange) face(world, me, toward);
  else if (route[me] !== NONE && gap + short > IN_THE_MELEE && travel(world, me, x[foe], z[foe], gait))
    span[me] = Math.min(span[me], gap);
  // Two that charge each other each take half the gap, or both steps would be refused.
  else moveAlong(world, me, toward, gait, isReceding ? gap : gap >> 1);
}
