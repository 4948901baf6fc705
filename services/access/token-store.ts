import { setTimeout as sleep } from 'node:timers/promises';
import type { AccessRole } from '../../proto/messages.ts';
import type { StoredToken } from '../store/sqlite/world-store.ts';
import { digestOf, issueToken } from './tokens.ts';

/** What a token allows. Plain data, with no secret in it. */
export interface Grant {
  /** Names the token in lists, and when it is revoked. */
  id: string;
  role: AccessRole;
  /** A player's band. */
  band: string | null;
}

/** Where a stored world's tokens are. Other processes write there too. */
export interface TokenTable {
  /** Null if nothing has changed since the last call. */
  read(): Promise<StoredToken[] | null>;
  /** Without it, tokens that are issued last only for this run. */
  add?(token: StoredToken): Promise<void>;
  /** Adds a token, and spends one of the invitation's uses, or else does neither. */
  redeem?(invitation: string, token: StoredToken): Promise<void>;
  remove(id: string): Promise<unknown>;
}

const ANYONE: Grant = { id: 'public', role: 'spectator', band: null };
/** However many unknown tokens are offered, the table is read for them no more often than this. */
const REREAD_MS = 50;

const grantOf = ({ id, role, band }: Grant): Grant => ({ id, role, band });
const isValid = (key?: StoredToken): key is StoredToken =>
  key !== undefined && (key.expiresAt ?? Infinity) > Date.now();

/** The valid tokens, kept only as digests. */
export class TokenStore {
  /** Those that last only for this run. */
  private unstored: StoredToken[];
  private stored: StoredToken[] = [];
  private byId = new Map<string, StoredToken>();
  /** The time that a lookup takes can tell something of a digest, but that tells nothing of its token. */
  private byDigest = new Map<string, StoredToken>();
  private readonly isPublic: boolean;
  private readonly table: TokenTable | undefined;
  private rereading: Promise<void> | null = null;

  constructor(adminToken: string, isPublic: boolean, table?: TokenTable) {
    this.isPublic = isPublic;
    this.table = table;
    const digest = digestOf(adminToken);
    this.unstored = [{ id: 'admin', role: 'admin', band: null, digest, madeAt: Date.now(), expiresAt: null }];
    this.index();
  }

  get grants(): (Grant & Pick<StoredToken, 'expiresAt' | 'uses'>)[] {
    return [...this.byId.values()]
      .filter(isValid)
      .map((key) => ({ ...grantOf(key), expiresAt: key.expiresAt, uses: key.uses }));
  }

  /** This is the only time that the token itself is known. Without `seconds` it never expires. */
  async issue(role: Exclude<AccessRole, 'admin'>, band: string | null, seconds?: number, uses?: number) {
    const { token, key } = issueToken(role, band, seconds, uses);
    if (this.table?.add) await this.table.add(key);
    else this.unstored.push(key);
    this.index(await this.table?.read());
    return { ...grantOf(key), expiresAt: key.expiresAt, uses: key.uses, token };
  }

  /** Undefined unless it is a valid open invitation. */
  usesLeftOf(id: string): number | undefined {
    const key = this.byId.get(id);
    return isValid(key) ? key.uses : undefined;
  }

  /** Spends one use of an open invitation on a token for the band's player. */
  async redeem(invitation: string, band: string): Promise<{ id: string; token: string }> {
    const { token, key } = issueToken('player', band);
    if (this.table?.redeem) await this.table.redeem(invitation, key);
    else {
      for (const one of this.unstored) if (one.id === invitation && one.uses) one.uses--;
      this.unstored.push(key);
    }
    this.index(await this.table?.read());
    return { id: key.id, token };
  }

  async revoke(id: string): Promise<void> {
    if (this.unstored.some((key) => key.id === id)) this.unstored = this.unstored.filter((key) => key.id !== id);
    else await this.table?.remove(id);
    this.index(await this.table?.read());
  }

  async refresh(): Promise<void> {
    const changed = await this.table?.read();
    if (changed) this.index(changed);
  }

  isValid(grant: Grant): boolean {
    return grant === ANYONE || isValid(this.byId.get(grant.id));
  }

  /** A token may have been made a moment ago by another process, so the table is read again before one is refused. */
  async check(offered: string | undefined): Promise<Grant | null> {
    if (!offered) return this.isPublic ? ANYONE : null;
    const known = this.find(offered);
    if (known || !this.table) return known;
    this.rereading ??= sleep(REREAD_MS).then(() => {
      this.rereading = null;
      return this.refresh();
    });
    await this.rereading;
    return this.find(offered);
  }

  private index(changed?: StoredToken[] | null): void {
    this.stored = changed ?? this.stored;
    this.unstored = this.unstored.filter(isValid);
    const keys = [...this.unstored, ...this.stored];
    this.byId = new Map(keys.map((key) => [key.id, key]));
    this.byDigest = new Map(keys.map((key) => [key.digest, key]));
  }

  private find(offered: string): Grant | null {
    const key = this.byDigest.get(digestOf(offered));
    return isValid(key) ? grantOf(key) : null;
  }
}
