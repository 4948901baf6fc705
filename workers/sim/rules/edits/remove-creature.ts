import { NEVER, NOBODY, NONE } from '../../engine/tables/table.ts';
import { setOwner } from '../bands/owners.ts';
import { updateSubjects } from '../bands/tasks.ts';
import { countDeath, die, removeCarcass } from '../combat/death.ts';
import { leaveHerd } from '../herds/herds.ts';
import { acceptedFor, type Rejection, reject, type Verdict } from '../inputs/inputs.ts';
import { isAlive } from '../perception/sides.ts';
import { changeRole, releaseEntries } from '../population/roles.ts';
import { lookNow } from '../state/due.ts';
import { Flag, Role } from '../state/tables/codes.ts';
import { type Creature, IN_MIND } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { breakOff } from './move-body.ts';
/** Serial. Takes a creature or a carcass out of the world at once. Edits enter before strikes, so no wound names its row. */

export function objectionToAddress(world: World, { creature }: { creature: number | string }): Rejection | null {
  if (world.directory.rowOf(creature) !== NOBODY) return null;
  return reject('unknown-creature', `There is no creature ${JSON.stringify(creature)}.`);
}

/** As when its owner dies: an ally goes with the lead, a pet in no band goes wild, and a captive is staked where it is. */
export function disown(world: World, me: Creature): void {
  const { role, band, x, z, homeX, homeZ } = world.creatures;
  [homeX[me], homeZ[me]] = [x[me], z[me]];
  if (role[me] === Role.Pet && band[me] === NONE) changeRole(world, me, Role.Wild);
  else setOwner(world, me, band[me] === NONE ? NOBODY : world.bands.lead[band[me]]);
}

/** Its row may be used again in this tick, so this cannot be left to `look`. */
function forget(world: World, me: Creature, gone: Creature): void {
  const { creatures } = world;
  if (creatures.owner[me] === gone) disown(world, me);
  if (creatures.quarry[me] === gone || creatures.striking[me] === gone) breakOff(world, me);
  if (creatures.threat[me] === gone) creatures.threatSeenAt[me] = NEVER;
  if (creatures.shooter[me] === gone) creatures.flags[me] &= ~(Flag.UnderFire | Flag.SeesShooter | Flag.Retaliating);
  for (const name of IN_MIND) if (creatures[name][me] === gone) creatures[name][me] = NOBODY;
  lookNow(world, me);
}

export function removeCreature(world: World, { creature }: { creature: number | string }): Verdict {
  const me = world.directory.rowOf(creature);
  const id = world.creatures.id[me];
  if (isAlive(world, me)) {
    leaveHerd(world, me);
    die(world, me);
    releaseEntries(world, me, 'left');
    countDeath(world, me, 'removed');
  }
  for (const other of world.directory.referrersOf(me)) forget(world, other, me);
  removeCarcass(world, me);
  updateSubjects(world);
  return acceptedFor([id]);
}
