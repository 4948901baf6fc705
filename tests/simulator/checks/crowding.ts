import { TICKS_PER_SECOND } from '../../../workers/sim/engine/math/units.ts';
import { isAvatar } from '../../../workers/sim/rules/game/avatars.ts';
import { Life, Posture } from '../../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere } from '../../support/rows.ts';
import { Fault } from './fault.ts';
import { describe } from './places.ts';

/**
 * No two land creatures stay closer than half the sum of their radii for over a second. Two who overlap because they
 * were put down so, or changed size, may have no room to part, and are held to it once they have. A game may put
 * an avatar anywhere.
 */
export class CrowdingCheck {
  /** For each pair that overlaps, when it was last far enough apart. */
  private apartAt = new Map();
  private radiusById = new Map();

  /** For when any body may have been put where it is. */
  startAfresh() {
    this.radiusById.clear();
  }

  check(world) {
    const { id, x, z, species, posture } = world.creatures;
    const radiusOf = (me) => world.species.radius[species[me]];
    const isAsItWas = (me) => this.radiusById.get(id[me]) === radiusOf(me);
    const bodies = rowsWhere(world, (life) => life === Life.Alive)
      .filter((me) => world.species.flies[species[me]] === 0 && !isAvatar(world, me))
      .sort((a, b) => x[a] - x[b]);
    const widest = Math.max(...bodies.map(radiusOf));
    const apartAt = new Map();
    bodies.forEach((me, place) => {
      for (let next = place + 1; next < bodies.length && x[bodies[next]] - x[me] < 2 * widest; next++) {
        const other = bodies[next];
        const share = Math.hypot(x[me] - x[other], z[me] - z[other]) / (radiusOf(me) + radiusOf(other));
        if (share >= 1) continue;
        const pair = `${Math.min(id[me], id[other])} ${Math.max(id[me], id[other])}`;
        const before = isAsItWas(me) && isAsItWas(other) ? (this.apartAt.get(pair) ?? world.tick - 1) : Infinity;
        const isApart = share >= 0.5 || posture[me] === Posture.UpTree || posture[other] === Posture.UpTree;
        apartAt.set(pair, isApart ? Math.max(before, world.tick) : before);
        if (isApart || world.tick - (before + 1) <= TICKS_PER_SECOND) continue;
        const both = `${describe(world, me)} and ${describe(world, other)}`;
        throw new Fault('crowding', `${both} are ${share.toFixed(3)} of their radii apart, since tick ${before + 1}`);
      }
    });
    this.apartAt = apartAt;
    this.radiusById = new Map(bodies.map((me) => [id[me], radiusOf(me)]));
  }
}
