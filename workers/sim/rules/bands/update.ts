import { FOOT, POINT, scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import type { PresenceInput } from '../inputs/inputs.ts';
import { admitGroup, plainGroup } from '../population/place.ts';
import { hasRoomFor } from '../population/spawn.ts';
import type { WorldEvent } from '../state/events.ts';
import { membersOfBand, sideOf } from '../state/lookup.ts';
import { isFighting, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { adoptStrays } from './allies.ts';
import { isBand, nameOfBand } from './bands.ts';
import { keepsItsLosses, sizeAfterLosses } from './camp.ts';
import { findSafeStart } from './safe-start.ts';

/** Serial. Sees to each band's lead, its camp and its starting again. */

export function tellBand(world: World, band: number, status: Extract<WorldEvent, { kind: 'band' }>['status']): void {
  const { toldLead, lastX, lastZ } = world.bands;
  world.events?.push({
    kind: 'band',
    tick: world.tick,
    creature: toldLead[band],
    x: lastX[band] / FOOT,
    z: lastZ[band] / FOOT,
    band: nameOfBand(world, band),
    status,
  });
}

export function isInAFight(world: World, me: Creature): boolean {
  const { threat, hurtAt, action } = world.creatures;
  return threat[me] !== NOBODY || isFighting(action[me]) || world.tick - hurtAt[me] <= world.settings.hurtMemory;
}

/** Armed members round a point. */
export function spawnMembers(world: World, band: number, count: number, x: number, z: number): Creature[] {
  const species = world.plan.species.findIndex(({ name }) => name === 'human');
  const group = { ...plainGroup(world, species, x, z), role: Role.Member, band, count, spread: 3 * FOOT * count };
  const members = admitGroup(world, group);
  adoptStrays(world, members[0]);
  return members;
}

/** Returns false if the world has no room for it yet. */
function startAgain(world: World, band: number): boolean {
  const { bands, settings } = world;
  const isCostly = keepsItsLosses(world, band);
  const size = isCostly ? sizeAfterLosses(world, band) : bands.startSize[band];
  if (!hasRoomFor(world, size)) return false;
  const { x, z } = findSafeStart(world, band);
  spawnMembers(world, band, size, x, z);
  bands.meat[band] = isCostly ? 0 : settings.startingMeat * POINT;
  bands.stores[band] -= scaled(bands.stores[band], settings.wipeLoss);
  bands.fullSize[band] = isCostly ? size : 0;
  bands.reducedFor[band] = bands.plentyFor[band] = 0;
  bands.signsReadAt[band] = NEVER;
  return true;
}

function updateBand(world: World, band: number): void {
  const { bands, tick } = world;
  if (bands.lead[band] === NOBODY) {
    const isDue = bands.wipedAt[band] !== NEVER && tick - bands.wipedAt[band] >= world.bandRules.respawn;
    if (!isDue || !startAgain(world, band)) return;
  }
  const isDeserted =
    world.bandRules.camps && bands.leftAt[band] !== NEVER && tick - bands.leftAt[band] > world.settings.campTime;
  if (!isDeserted || bands.camping[band] === 1 || tick % TICKS_PER_SECOND !== 0) return;
  if (sideOf(world, band).some((me) => isInAFight(world, me))) return;
  reportLead(world, band);
  bands.camping[band] = 1;
  tellBand(world, band, 'camped');
}

export function updateBands(world: World): void {
  for (let band = 0; band < world.totals.bands[0]; band++) if (isBand(world, band)) updateBand(world, band);
}

function reportLead(world: World, band: number): void {
  const { bands, creatures } = world;
  const lead = bands.lead[band];
  if (lead === NOBODY) {
    if (bands.wipedAt[band] !== NEVER) return;
    bands.wipedAt[band] = world.tick;
    tellBand(world, band, 'wiped-out');
    return;
  }
  bands.lastX[band] = creatures.x[lead];
  bands.lastZ[band] = creatures.z[lead];
  if (bands.toldLead[band] === creatures.id[lead]) return;
  bands.toldLead[band] = creatures.id[lead];
  tellBand(world, band, bands.wipedAt[band] === NEVER ? 'new-lead' : 'started-again');
  bands.wipedAt[band] = NEVER;
}

export function reportLeads(world: World): void {
  for (let band = 0; band < world.totals.bands[0]; band++) if (isBand(world, band)) reportLead(world, band);
}

/** Notes where a new band stands and how many it has, which is how it starts again. */
export function noteStart(world: World, band: number): void {
  const { bands, creatures } = world;
  const lead = bands.lead[band];
  bands.startSize[band] = Math.max(1, membersOfBand(world, band).length);
  bands.startX[band] = lead === NOBODY ? world.terrain.width >> 1 : creatures.x[lead];
  bands.startZ[band] = lead === NOBODY ? world.terrain.depth >> 1 : creatures.z[lead];
  bands.toldLead[band] = lead === NOBODY ? 0 : creatures.id[lead];
}

export function noteStarts(world: World): void {
  for (let band = 0; band < world.totals.bands[0]; band++) noteStart(world, band);
}

export function notePresence(world: World, { type, band }: PresenceInput): void {
  const { players, leftAt } = world.bands;
  players[band] = Math.max(0, players[band] + (type === 'join' ? 1 : -1));
  leftAt[band] = players[band] === 0 ? world.tick : NEVER;
  if (players[band] > 0) breakCamp(world, band);
}

export function breakCamp(world: World, band: number): void {
  if (world.bands.camping[band] === 0) return;
  world.bands.camping[band] = 0;
  tellBand(world, band, 'broke-camp');
}
