import { eastOf, southOf } from '../../../engine/math/angles.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { courseOf } from '../../herds/course.ts';
import { Action, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { declareSteady } from '../steady.ts';
import { beginSpell, goesRoundToHerd, isBlocked } from './graze.ts';
import { intend, keepStill } from './intend.ts';
import { holdsCourse, stroll, strollAlong } from './stroll.ts';

/** The leader follows a scent, or else the pack's course. The others keep close enough to count toward its strength. */
export function roam(world: World, me: Creature, rule: Rule): Action {
  if (holdsCourse(world, me, rule)) return Action.Roam;
  const { x, z, idHash, grazePhase, grazeUntil } = world.creatures;
  const { herds } = world;
  const herd = world.creatures.herd[me];
  // A leader that is penned in tries now and then, and does not run round its pen.
  if (me === herds.leader[herd] && isBlocked(world, me)) beginSpell(world, me, Action.Rest);
  if (me !== herds.leader[herd]) {
    if (goesRoundToHerd(world, me, herd)) return intend(world, me, rule, Action.Roam, NOBODY);
    const apart = herds.range[herd] >> 2;
    const side = idHash[me] & 0xffff;
    stroll(world, me, herds.x[herd] + eastOf(side, apart) - x[me], herds.z[herd] + southOf(side, apart) - z[me]);
  } else if (grazePhase[me] === Action.Rest && world.tick < grazeUntil[me]) keepStill(world, me);
  else if (herds.hasScent[herd] === 1) stroll(world, me, herds.scentX[herd] - x[me], herds.scentZ[herd] - z[me]);
  else strollAlong(world, me, courseOf(world, herd));
  return intend(world, me, rule, Action.Roam, NOBODY);
}

declareSteady(roam);
