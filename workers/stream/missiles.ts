import type { Missile } from '../../proto/messages.ts';
import { FOOT, groundAt, nameOfWeapon, type World } from '../sim/index.ts';
import { type Fog, pointSightOf } from './fog.ts';

const toFeet = (length: number) => Math.round((100 * length) / FOOT) / 100;

/** Under fog, those that the band has a clear line to. The thrower is never told. */
export function missilesInFlight(world: World, fog: Fog): Missile[] {
  const { x, y, z, speedX, speedZ, weapon } = world.missiles;
  const isSeen = fog === null ? () => true : pointSightOf(world, fog);
  return Array.from({ length: world.totals.missiles[0] }, (_, missile) => missile)
    .filter((missile) => isSeen(x[missile], y[missile], z[missile]))
    .map((missile) => ({
      weapon: nameOfWeapon(weapon[missile]),
      x: toFeet(x[missile]),
      z: toFeet(z[missile]),
      lift: toFeet(y[missile] - groundAt(world.terrain, x[missile], z[missile])),
      velocity: [toFeet(speedX[missile]), toFeet(speedZ[missile])],
    }));
}
