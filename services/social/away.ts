import type { Away } from '../../proto/messages.ts';
import { MAX_ENTRIES } from '../../workers/chronicle/chronicle.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { namesOfBands } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';

const MOST_OWN = 100;
const MOST_OTHERS = 20;

/** The news of other bands and of the world is cut short first, so that it cannot crowd out the band's own. */
export function awayMessage({ world, chronicle }: WorldPool, band: number, fog: Fog, since: number): Away {
  const names = namesOfBands(world);
  const { entries } = chronicle.read(names, { fog, since, limit: MAX_ENTRIES.inAll });
  const kept = new Set([
    ...entries.filter((entry) => entry.band === names[band]).slice(-MOST_OWN),
    ...entries.filter((entry) => entry.band === undefined).slice(-MOST_OTHERS),
    ...entries.filter((entry) => entry.band !== undefined && entry.band !== names[band]).slice(-MOST_OTHERS),
  ]);
  return { type: 'away', since, entries: entries.filter((entry) => kept.has(entry)) };
}
