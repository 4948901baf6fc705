import { reportOf } from '../../../workers/queries/inspect.ts';
import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { isFirmGround } from '../../../workers/sim/engine/terrain/footing.ts';
import { isAvatar } from '../../../workers/sim/rules/game/avatars.ts';
import { Life } from '../../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere } from '../../support/rows.ts';
import { Fault } from './fault.ts';

export function describe(world, me) {
  const { id, species, role, action, x, z } = reportOf(world, me);
  const lift = world.creatures.lift[me] / FOOT;
  return `${id} (${role} ${species}, ${action}, at ${x.toFixed(1)}, ${z.toFixed(1)}, ${lift.toFixed(1)} ft up)`;
}

/** Nobody is outside the world, under the ground or in a wall, and no land creature walks into water or onto a cliff. */
export class PlaceCheck {
  private onFirmGround = new Set();

  /** For when bodies may have been put where they are, or the ground has changed under them. */
  startAfresh() {
    this.onFirmGround.clear();
  }

  check(world) {
    const { id, x, z, lift, species } = world.creatures;
    const { terrain, settings } = world;
    const onFirmGround = new Set();
    const walls = terrain.walls.listIn({ x0: 0, z0: 0, x1: terrain.width, z1: terrain.depth });
    for (const me of rowsWhere(world, (life) => life !== Life.Gone)) {
      const fault = (where) => new Fault('places', `${describe(world, me)} is ${where}`);
      if (x[me] < 0 || z[me] < 0 || x[me] > terrain.width || z[me] > terrain.depth) throw fault('outside the world');
      if (lift[me] < 0) throw fault('under the ground');
      const wall = walls.find(
        ({ x0, z0, x1, z1, height }) => x[me] > x0 && x[me] < x1 && z[me] > z0 && z[me] < z1 && lift[me] < height,
      );
      if (wall) throw fault(`in a wall ${wall.height / FOOT} ft high`);
      if (world.species.flies[species[me]] === 1 || isAvatar(world, me)) continue;
      if (isFirmGround(terrain, x[me], z[me], settings.maxGrade)) onFirmGround.add(id[me]);
      else if (this.onFirmGround.has(id[me])) throw fault('off firm ground');
    }
    this.onFirmGround = onFirmGround;
  }
}
