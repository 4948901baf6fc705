import { NOBODY } from '../../engine/tables/table.ts';
import type { World } from '../state/world.ts';
/** Serial. A shelter stands at each home, for as long as somebody lives there. */

export function addShelter(world: World, x: number, z: number): void {
  const { shelters, totals } = world;
  const last = totals.shelters[0] - 1;
  if ((shelters.x[last] === x && shelters.z[last] === z) || last + 1 === shelters.x.length) return;
  const added = totals.shelters[0]++;
  [shelters.x[added], shelters.z[added], shelters.emptyFor[added]] = [x, z, 0];
}

/** With each census. */
export function ageShelters(world: World): void {
  const { herds, totals, settings } = world;
  const { x, z, emptyFor } = world.shelters;
  const homes = new Set<string>();
  for (let herd = 0; herd < totals.herds[0]; herd++)
    if (herds.hasHome[herd] === 1 && herds.leader[herd] !== NOBODY)
      homes.add(`${herds.homeX[herd]} ${herds.homeZ[herd]}`);
  let kept = 0;
  for (let shelter = 0; shelter < totals.shelters[0]; shelter++) {
    const empty = homes.has(`${x[shelter]} ${z[shelter]}`) ? 0 : emptyFor[shelter] + settings.censusPeriod;
    if (empty > settings.shelterLife) continue;
    [x[kept], z[kept], emptyFor[kept]] = [x[shelter], z[shelter], empty];
    kept++;
  }
  totals.shelters[0] = kept;
}
