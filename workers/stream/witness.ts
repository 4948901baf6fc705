import type { IncidentReport } from '../../proto/messages.ts';
import { FOOT, Kind, nameOfBand, rowsAround, type World, type WorldEvent } from '../sim/index.ts';
import { idsSeenBy, isOwn } from './fog.ts';

/** An event that onlookers may see. What becomes of an order goes out as a receipt instead. */
export type Incident = Exclude<WorldEvent, { kind: 'order' }>;

/** As it is told to those who see everything. */
export function reportIncident(incident: Incident): IncidentReport {
  return incident.kind === 'death' ? { ...incident, kind: 'died' } : incident;
}

/** A band knows what befalls its own, even when the blow leaves nobody to see it. */
function befellOwn(world: World, band: number, blow: Incident): boolean {
  return rowsAround(world, Math.round(blow.x * FOOT), Math.round(blow.z * FOOT), FOOT, Kind.Carcass).some(
    (me) => world.creatures.id[me] === blow.creature && isOwn(world, me, band),
  );
}

/** The incidents that a band knows of, without the names of culprits that it cannot see. */
export function witness(world: World, { band, incidents }: { band: number; incidents: Incident[] }): IncidentReport[] {
  const seen = idsSeenBy(world, band);
  const name = nameOfBand(world, band);
  const isKnown = (incident: Incident) => {
    if (incident.kind === 'trigger-failed') return false;
    if (!('band' in incident)) return seen.has(incident.creature) || befellOwn(world, band, incident);
    if (incident.band === name) return true;
    // A wound shows on its victim, but another band's dealings show only if both parties do.
    if (incident.kind === 'spotted' || !('by' in incident)) return false;
    return seen.has(incident.creature) && seen.has(incident.by);
  };
  return incidents
    .filter(isKnown)
    .map(reportIncident)
    .map((report) => ('by' in report && report.by !== null && !seen.has(report.by) ? { ...report, by: null } : report));
}
