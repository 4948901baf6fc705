import type { CreatureAnswer, Finding, Why } from '../../../proto/answers.ts';
import type { WorldPool } from '../../../workers/pool/pool.ts';
import { idOf } from '../../../workers/sim/index.ts';
import type { Fog } from '../../../workers/stream/fog.ts';

/** Figures such as distances and head counts may be measured on the unseen, so they go, and so do the ids of those. */
function censor(why: Why, seen: Set<number>): Why {
  const known = (id: number | null) => (id !== null && seen.has(id) ? id : null);
  const tell = ({ what, value, limit }: Finding) =>
    limit === undefined ? [{ what, value: typeof value === 'number' ? known(value) : value }] : [];
  return {
    rule: why.rule,
    action: why.action,
    brain: why.brain,
    lines: why.lines.map((line) => ({ ...line, findings: line.findings.flatMap(tell) })),
    ladder: why.ladder,
    flags: why.flags.filter((flag) => (flag.match(/\d+/g) ?? []).every((id) => seen.has(Number(id)))),
    target: known(why.target),
    threat: known(why.threat),
    quarry: known(why.quarry),
    // A route may end where its quarry stands.
    route: why.quarry === known(why.quarry) ? why.route : [],
    detectedBy: why.detectedBy?.filter((id) => seen.has(id)),
  };
}

/** Null alike for a creature that is hidden and one that does not exist. No tick may run meanwhile. */
export async function lookUpCreature(pool: WorldPool, address: string, fog: Fog): Promise<CreatureAnswer | null> {
  if (fog === null) return pool.explain(address);
  const { seen, own } = await pool.read('sightOfBand', fog);
  const report = seen.has(idOf(pool.world, address)) ? await pool.explain(address) : null;
  if (!report) return null;
  if (own.has(report.id)) {
    const why = censor(report.why, seen);
    return { ...report, target: why.target, why };
  }
  const { tick, name, id, species, role, band, x, y, z, heading, pitch, alive, health, action } = report;
  return { tick, name, id, species, role, band, x, y, z, heading, pitch, alive, health, action };
}
