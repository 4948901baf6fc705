import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { AccessRole } from '../../proto/messages.ts';

/** What a token allows. Plain data, with no secret in it. */
export interface Grant {
  /** Names the token in lists, and when it is revoked. */
  id: string;
  role: AccessRole;
  /** A player's band. */
  band: string | null;
}

const ANYONE: Grant = { id: 'public', role: 'spectator', band: null };

const digestOf = (token: string) => createHash('sha256').update(token).digest();

export function makeToken(): string {
  return randomBytes(24).toString('base64url');
}

/** Every token that is good, held only as a digest. */
export class Keyring {
  private readonly keys = new Map<string, { grant: Grant; digest: Buffer }>();
  private readonly isPublic: boolean;

  constructor(adminToken: string, isPublic: boolean) {
    this.isPublic = isPublic;
    this.keep(adminToken, { id: 'admin', role: 'admin', band: null });
  }

  get grants(): Grant[] {
    return Array.from(this.keys.values(), ({ grant }) => grant);
  }

  /** The token cannot be had again. */
  issue(role: 'player' | 'spectator', band: string | null): Grant & { token: string } {
    const token = makeToken();
    const grant = { id: randomBytes(6).toString('hex'), role, band };
    this.keep(token, grant);
    return { ...grant, token };
  }

  revoke(id: string): void {
    this.keys.delete(id);
  }

  holds(grant: Grant): boolean {
    return grant === ANYONE || this.keys.has(grant.id);
  }

  /** Every digest is compared, so that the time taken tells nothing of any token, not even its length. */
  check(offered: string | undefined): Grant | null {
    if (!offered) return this.isPublic ? ANYONE : null;
    const offeredDigest = digestOf(offered);
    let found: Grant | null = null;
    for (const { grant, digest } of this.keys.values()) {
      if (timingSafeEqual(offeredDigest, digest)) found = grant;
    }
    return found;
  }

  private keep(token: string, grant: Grant): void {
    this.keys.set(grant.id, { grant, digest: digestOf(token) });
  }
}
