import { PROTOCOL } from '../../proto/messages.ts';
import type { Hello } from '../../proto/schemas.ts';
import { GAME } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { ClientError } from '../client-error.ts';
import type { Grant } from './token-store.ts';

/** The band that a connection commands, and the band whose fog limits what it sees. */
export interface Viewpoint {
  band: number | null;
  fog: Fog;
  /** For a game, or an admin who commands no band: it orders any creature, and always hears of avatars and zones. */
  isGame?: boolean;
}

/** A band or GAME: whose order ids and receipts it shares. Null for a spectator. */
export const senderOf = ({ band, isGame }: Viewpoint): number | null => (isGame ? GAME : band);

export const runsGame = ({ role }: Grant): boolean => role === 'game' || role === 'admin';

/** Whom a client's work is charged to. All of a band's tokens share an account. Any other token may serve a crowd. */
export const accountOf = ({ id, band }: Pick<Grant, 'id' | 'band'>, address: string): string =>
  band === null ? `${id} ${address}` : `band ${band}`;

export function viewpointFor(hello: Hello, grant: Grant, bands: string[]): Viewpoint {
  if ((hello.protocol ?? PROTOCOL) !== PROTOCOL) {
    throw new ClientError('bad-protocol', `This server speaks protocol ${PROTOCOL}, not ${hello.protocol}.`);
  }
  if (grant.role === 'join')
    throw new ClientError(
      'join-only',
      'This is an open invitation. Open it in a browser, or send a name to POST /api/join.',
    );
  const isAdmin = grant.role === 'admin';
  if (!isAdmin && hello.band !== undefined && hello.band !== grant.band) {
    const bandless = grant.role === 'game' ? 'orders any creature, and has no band' : 'may only watch';
    const allowed = grant.band === null ? bandless : `plays the band "${grant.band}"`;
    throw new ClientError('forbidden', `This token ${allowed}. Leave "band" out of the hello.`);
  }
  const seesAll = isAdmin && hello.seeAll === true;
  const name = grant.band ?? hello.band;
  const first = bands.findIndex(Boolean);
  if (name === undefined)
    return seesAll && first >= 0 ? { band: first, fog: null } : { band: null, fog: null, isGame: runsGame(grant) };
  const band = bands.indexOf(name);
  if (band < 0) {
    throw new ClientError(
      'unknown-band',
      `There is no band "${name}". This world has: ${bands.filter(Boolean).join(', ') || 'none'}.`,
    );
  }
  return { band, fog: seesAll ? null : band };
}
