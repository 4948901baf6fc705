import { FOOT } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { propsIn } from '../../../engine/terrain/props.ts';
import type { Point } from '../../../engine/terrain/terrain.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { endOrder } from '../../bands/order-status.ts';
import { missileOf, rangeOf } from '../../combat/weapons.ts';
import { face, intend, keepStill, topGait } from '../../decisions/actions/intend.ts';
import { workAtGait } from '../../decisions/actions/work.ts';
import { reject } from '../../inputs/inputs.ts';
import { distanceBetween, distanceTo, headingToward } from '../../perception/distances.ts';
import { wake } from '../../state/due.ts';
import { Action, Posture, Rule, Weapon } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Outcome } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';

export const climb = defineActivity({
  name: 'climb',
  says: 'Climb a tree',
  key: '2',
  action: 'climb',
  duration: 'climbTime',
  traits: { bravesDanger: true, outranksDanger: true, perches: true },
  objection(world, me) {
    if (treeFor(world, me)) return null;
    return reject(
      'no-tree',
      `There is no tree within ${world.settings.treeRange / FOOT} ft of ${world.creatures.id[me]}.`,
    );
  },
  place: treeFor,
  start(world, me) {
    const { posture, orders } = world.creatures;
    if (posture[me] === Posture.UpTree) endOrder(world, orders[me], 'done', 'finished');
  },
  act: (world, me, entry) =>
    world.creatures.posture[me] === Posture.UpTree
      ? perch(world, me)
      : workAtGait(world, me, entry, topGait(world, me)),
  complete(world, me) {
    const { posture, lift, orders } = world.creatures;
    posture[me] = Posture.UpTree;
    wake(world, me);
    // It may have climbed from the top of a wall that is higher than the perch.
    lift[me] = Math.max(lift[me], world.settings.perchHeight);
    // Like a goto, it is done on getting there, and then holds.
    endOrder(world, orders[me], 'done', 'finished');
    return Outcome.None;
  },
});

function treeFor(world: World, me: Creature): Point | undefined {
  const range = world.settings.treeRange;
  const [x, z] = [world.creatures.x[me], world.creatures.z[me]];
  const distanceOf = (tree: Point) => distanceTo(world, me, tree.x, tree.z);
  const trees = propsIn(world.terrain, { x0: x - range, z0: z - range, x1: x + range, z1: z + range }).filter(
    (tree) => tree.kind === 'tree' && distanceOf(tree) <= range,
  );
  return trees.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

/** From a perch it throws at any threat in range, and otherwise waits. */
function perch(world: World, me: Creature): Action {
  const threat = world.creatures.threat[me];
  const missile = missileOf(world, me);
  if (threat === NOBODY || missile === Weapon.Hands || distanceBetween(world, me, threat) > rangeOf(world, missile)) {
    keepStill(world, me);
    return intend(world, me, Rule.Activity, Action.Climb, NOBODY);
  }
  world.creatures.weapon[me] = missile;
  face(world, me, headingToward(world, me, threat));
  return intend(world, me, Rule.Activity, Action.Attack, threat);
}
