import { PROTOCOL, type Welcome } from '../../proto/messages.ts';
import { FOOT, namesOfBands, ROLE_NAMES, SNEAK_NAMES, TICKS_PER_SECOND, type Zone } from '../../workers/sim/index.ts';
import { sizeOf } from '../../workers/stream/area.ts';
import { GAME_LIMITS, LIMITS } from '../access/limits.ts';
import type { Grant } from '../access/token-store.ts';
import type { ServedWorld } from '../host/served-world.ts';
import type { Channel } from '../stream/channel.ts';
import { summariseSettings } from '../stream/settings-summary.ts';
import { summariseSpecies } from '../stream/species-summary.ts';
import { RECEIPT_WORDS } from './notice-words.ts';
import { vocabularyOf } from './vocabulary.ts';

function summariseZone({ name, x0, z0, x1, z1 }: Zone): NonNullable<Welcome['zones']>[number] {
  return { name, rect: [x0 / FOOT, z0 / FOOT, x1 / FOOT, z1 / FOOT] };
}

export async function welcomeFor(served: ServedWorld, channel: Channel, grant: Grant): Promise<Welcome> {
  const { pool } = served.instance;
  const { viewpoint, backlog } = channel;
  const { intro } = served.options;
  const bands = namesOfBands(pool.world);
  return {
    type: 'welcome',
    protocol: PROTOCOL,
    ...(await channel.greeting()),
    tickRate: TICKS_PER_SECOND,
    sendRate: served.options.sendRate,
    ...served.pace,
    role: grant.role,
    fog: viewpoint.fog !== null,
    seq: backlog.seq,
    size: sizeOf(pool.world),
    band: viewpoint.band === null ? null : bands[viewpoint.band],
    limits: grant.role === 'game' ? GAME_LIMITS : LIMITS,
    ...summariseSettings(pool.world),
    replay: served.options.playback !== undefined,
    species: summariseSpecies(pool.world),
    ...vocabularyOf(),
    ...(viewpoint.band !== null && { receiptWords: RECEIPT_WORDS }),

    intro: intro && (viewpoint.fog === null ? intro : { says: intro.says }),
    zones: viewpoint.fog === null ? pool.world.plan.zones?.map(summariseZone) : undefined,
    wallsEdition: pool.world.totals.wallsEdition[0],
    roles: [...ROLE_NAMES],
    sneaks: [...SNEAK_NAMES],
    bands,
  };
}
