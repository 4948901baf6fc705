import type { IncidentReport } from '../../proto/messages.ts';
import { FOOT } from '../sim/math/units.ts';
import { Kind } from '../sim/space/kinds.ts';
import { findAround, foundRows } from '../sim/space/nearby.ts';
import { canSee } from '../sim/space/sight.ts';
import { nameOfBand } from '../sim/world/bands.ts';
import type { Creature } from '../sim/world/creatures.ts';
import type { WorldEvent } from '../sim/world/inputs.ts';
import { sideOf } from '../sim/world/lookup.ts';
import { NONE } from '../sim/world/table.ts';
import { Life } from '../sim/world/words.ts';
import type { World } from '../sim/world/world.ts';

/** The band through whose eyes the world is shown, or null to show everything. */
export type Fog = number | null;

/** An event that onlookers may see. What becomes of an order goes out as a receipt instead. */
export type Incident = Exclude<WorldEvent, { kind: 'order' }>;

/** The band's living creatures, and whatever any of them can see. */
export function visibleTo(world: World, band: number): Set<Creature> {
  const { x, z, life } = world.creatures;
  const side = sideOf(world, band).filter((me) => life[me] === Life.Alive);
  const visible = new Set(side);
  for (const me of side) {
    const count = findAround(world, x[me], z[me], world.settings.sightRange, Kind.Any);
    for (const other of foundRows().subarray(0, count)) {
      if (!visible.has(other) && canSee(world, me, other)) visible.add(other);
    }
  }
  return visible;
}

/** Sneak and fatigue are told for band creatures, and never to a rival. */
export function isConfided(world: World, me: Creature, fog: Fog): boolean {
  const band = world.creatures.band[me];
  return band !== NONE && (fog === null || fog === band);
}

/** A band knows what befalls its own, even when the blow leaves nobody to see it. */
function befellOwn(world: World, band: number, blow: Incident): boolean {
  const { id, band: bandOf } = world.creatures;
  const count = findAround(world, Math.round(blow.x * FOOT), Math.round(blow.z * FOOT), FOOT, Kind.Carcass);
  return foundRows()
    .subarray(0, count)
    .some((me) => id[me] === blow.creature && bandOf[me] === band);
}

/** The incidents that a band knows of, without the names of culprits that it cannot see. */
export function witness(world: World, { band, incidents }: { band: number; incidents: Incident[] }): IncidentReport[] {
  const seen = new Set(Array.from(visibleTo(world, band), (me) => world.creatures.id[me]));
  return incidents.flatMap((incident): IncidentReport[] => {
    if (!seen.has(incident.creature) && !befellOwn(world, band, incident)) return [];
    if (incident.kind === 'role' || (incident.by !== null && seen.has(incident.by))) return [incident];
    // A wound shows on its victim, but another band's parley with an unseen thief shows nothing.
    if (incident.kind === 'demanded' && incident.band !== nameOfBand(world, band)) return [];
    return [{ ...incident, by: null }];
  });
}
