import { FOOT } from '../../engine/math/units.ts';
import { isRejection } from '../inputs/inputs.ts';
import { objectionToSpawn, spawnGroup } from '../inputs/newcomers.ts';
import { Kind, kindOfSpecies } from '../perception/kinds.ts';
import type { Zone } from '../state/plan.ts';
import { ROLE_NAMES } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';

/** Serial. Tells of watched creatures that have entered or left a zone, and sets off the zones' triggers. */

interface Occupant {
  zone: number;
  id: number;
  x: number;
  z: number;
}

const compare = (a: Occupant, b: Occupant) => a.zone - b.zone || a.id - b.id;

/** The kinds in the index that can hold whom it watches. */
export function kindsWatchedBy(world: World, { watchedRoles, watchedSpecies }: Zone): number {
  if (watchedRoles.includes('wild')) return Kind.Living;
  return watchedSpecies.reduce((kinds, species) => kinds | kindOfSpecies(world, species), Kind.WithRole);
}

function findOccupants(world: World, zone: Zone, index: number): Occupant[] {
  const { id, x, z, role, species } = world.creatures;
  const { watchedRoles, watchedSpecies } = zone;
  if (watchedRoles.length + watchedSpecies.length === 0) return [];
  return world.directory
    .within(zone, kindsWatchedBy(world, zone))
    .filter((me) => watchedRoles.includes(ROLE_NAMES[role[me]]) || watchedSpecies.includes(species[me]))
    .map((me) => ({ zone: index, id: id[me], x: x[me], z: z[me] }))
    .sort(compare);
}

/** Returns those that were there before. */
function replaceOccupants({ occupants: { zone, id, x, z }, totals }: World, present: Occupant[]): Occupant[] {
  const before = Array.from({ length: totals.occupants[0] }, (_, row) => ({
    zone: zone[row],
    id: id[row],
    x: x[row],
    z: z[row],
  }));
  for (const [row, one] of present.entries()) [zone[row], id[row], x[row], z[row]] = [one.zone, one.id, one.x, one.z];
  totals.occupants[0] = present.length;
  return before;
}

/** Both lists are in order. */
function missingFrom(list: Occupant[], wanted: Occupant[]): Occupant[] {
  let at = 0;
  return wanted.filter((one) => {
    while (at < list.length && compare(list[at], one) < 0) at++;
    return at === list.length || compare(list[at], one) !== 0;
  });
}

function eventIn(world: World, { name }: Zone, { id, x, z }: Occupant) {
  return { tick: world.tick, zone: name, creature: id, x: x / FOOT, z: z / FOOT };
}

function fireTrigger(world: World, zone: Zone, visitor: Occupant): void {
  const { hasFired } = world.zones;
  if (!zone.onEnter || (zone.onEnter.once && hasFired[visitor.zone] === 1)) return;
  hasFired[visitor.zone] = 1;
  for (const input of zone.onEnter.spawn) {
    const verdict = objectionToSpawn(world, input) ?? spawnGroup(world, input);
    if (isRejection(verdict))
      world.events?.push({ kind: 'trigger-failed', ...eventIn(world, zone, visitor), message: verdict.message });
  }
}

export function updateZones(world: World): void {
  const { zones = [] } = world.plan;
  const present = zones.flatMap((zone, index) => findOccupants(world, zone, index));
  const before = replaceOccupants(world, present);
  for (const one of missingFrom(present, before))
    world.events?.push({ kind: 'left', ...eventIn(world, zones[one.zone], one) });
  const entered = missingFrom(before, present);
  for (const [place, one] of entered.entries()) {
    world.events?.push({ kind: 'entered', ...eventIn(world, zones[one.zone], one) });
    // A party that comes in together sets it off once.
    if (entered[place - 1]?.zone !== one.zone) fireTrigger(world, zones[one.zone], one);
  }
}
