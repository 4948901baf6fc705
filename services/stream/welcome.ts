import { PROTOCOL, type Welcome } from '../../proto/messages.ts';
import type { Hello } from '../../proto/schemas.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { FOOT, TICKS_PER_SECOND } from '../../workers/sim/math/units.ts';
import { ACTION_NAMES, Brain, ROLE_NAMES, SNEAK_NAMES } from '../../workers/sim/world/words.ts';
import { sizeOf } from '../../workers/stream/area.ts';
import type { TokenCheck } from '../host/admin-token.ts';
import type { Seat } from './broadcast.ts';
import { LIMITS } from './limits.ts';
import { Refusal } from './parse.ts';

export function seatFor(hello: Hello, bands: string[], isAdmin: TokenCheck): Seat {
  if (!isAdmin(hello.token)) {
    throw new Refusal('unauthorized', 'The token is missing or wrong. Use the one in the link from `steppe serve`.');
  }
  if ((hello.protocol ?? PROTOCOL) !== PROTOCOL) {
    throw new Refusal('bad-protocol', `This server speaks protocol ${PROTOCOL}, not ${hello.protocol}.`);
  }
  if (hello.band === undefined) return { band: hello.seeAll && bands.length > 0 ? 0 : null, fog: null };
  const band = bands.indexOf(hello.band);
  if (band < 0) {
    throw new Refusal(
      'unknown-band',
      `There is no band "${hello.band}". This world has: ${bands.join(', ') || 'none'}.`,
    );
  }
  return { band, fog: hello.seeAll ? null : band };
}

export async function welcomeFor(pool: WorldPool, seat: Seat, sendRate: number): Promise<Welcome> {
  const { species, bands } = pool.world.plan;
  return {
    type: 'welcome',
    protocol: PROTOCOL,
    ...(await pool.read('greet', seat)),
    tickRate: TICKS_PER_SECOND,
    sendRate,
    size: sizeOf(pool.world),
    band: seat.band === null ? null : bands[seat.band],
    limits: LIMITS,
    species: species.map(({ name, figures, look }) => ({
      name,
      radius: figures.radius / FOOT,
      flies: figures.flies === 1,
      person: figures.brain === Brain.ByRole,
      look,
    })),
    actions: [...ACTION_NAMES],
    roles: [...ROLE_NAMES],
    sneaks: [...SNEAK_NAMES],
    bands,
  };
}
