import { scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { distanceTo } from '../perception/distances.ts';
import { hasFlag } from '../perception/sides.ts';
import { wakeToThink } from '../state/due.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { membersOf } from './herds.ts';
/** A shy animal that sees a threat warns its herd, so those who cannot see the danger run too. */

/** Part of `look`. An alarm is heard on the tick that it is granted, and is raised again each second while the danger lasts. */
export function checkAlarm(world: World, me: Creature, herd: number): void {
  const { flags, threat, x, z, threatSeenAt } = world.creatures;
  const { alarmAt, alarmX, alarmZ } = world.herds;
  const { alarmRange, hysteresis, minFlight } = world.settings;
  const age = world.tick - alarmAt[herd];
  if (age === 0) {
    const range = hasFlag(world, me, Flag.Alarmed) ? scaled(alarmRange, hysteresis) : alarmRange;
    flags[me] &= ~Flag.Alarmed;
    if (distanceTo(world, me, alarmX[herd], alarmZ[herd]) <= range) flags[me] |= Flag.Alarmed;
  } else if (age > minFlight) flags[me] &= ~Flag.Alarmed;
  if (age < TICKS_PER_SECOND || threatSeenAt[me] !== world.tick) return;
  addRequest(world, RequestKind.Alarm, me, NOBODY, x[threat[me]], z[threat[me]]);
}

/** Serial. */
export function raiseAlarm(world: World, me: Creature, x: number, z: number): void {
  const { alarmAt, alarmX, alarmZ } = world.herds;
  const herd = world.creatures.herd[me];
  if (herd === NONE || alarmAt[herd] === world.tick) return;
  [alarmAt[herd], alarmX[herd], alarmZ[herd]] = [world.tick, x, z];
  for (const member of membersOf(world, herd)) wakeToThink(world, member);
}
