import { randomBytes } from 'node:crypto';
import { checksumOf } from '../store/sqlite/packing.ts';
import type { StoredToken } from '../store/sqlite/world-store.ts';

/** In seconds. */
export const MAX_LIFETIME = 100 * 365 * 86_400;

/** How many may join by one open invitation. */
export const USES = { usual: 20, most: 1000 };

/** It never begins with a dash, which a command line would take for a flag. */
export function makeToken(): string {
  const token = randomBytes(24).toString('base64url');
  return token.startsWith('-') ? makeToken() : token;
}

export function digestOf(token: string): string {
  return checksumOf(token);
}

/** A new secret, and the `key` to keep in its place. Without `seconds` it never expires. `uses` is for an open invitation. */
export function issueToken(role: StoredToken['role'], band: string | null, seconds?: number, uses = USES.usual) {
  const token = makeToken();
  const madeAt = Date.now();
  const expiresAt = seconds === undefined ? null : madeAt + Math.round(seconds * 1000);
  const key: StoredToken = {
    id: randomBytes(6).toString('hex'),
    role,
    band,
    madeAt,
    expiresAt,
    digest: digestOf(token),
    ...(role === 'join' && { uses }),
  };
  return { token, key };
}
