import { timingSafeEqual } from 'node:crypto';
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
  read(): Promise<StoredToken[]>;
  /** Without it, tokens that are issued last only for this run. */
  add?(token: StoredToken): Promise<void>;
  remove(id: string): Promise<unknown>;
}

const ANYONE: Grant = { id: 'public', role: 'spectator', band: null };
/** However many unknown tokens are offered, the table is read for them no more often than this. */
const REREAD_MS = 50;

const grantOf = ({ id, role, band }: Grant): Grant => ({ id, role, band });

/** Every token that is good, held only as a digest. */
export class TokenStore {
  private own: StoredToken[];
  private stored: StoredToken[] = [];
  private readonly isPublic: boolean;
  private readonly table: TokenTable | undefined;
  private rereading: Promise<void> | null = null;

  constructor(adminToken: string, isPublic: boolean, table?: TokenTable) {
    this.isPublic = isPublic;
    this.table = table;
    const digest = digestOf(adminToken);
    this.own = [{ id: 'admin', role: 'admin', band: null, digest, madeAt: Date.now(), expiresAt: null }];
  }

  get grants(): Grant[] {
    return this.keys.map(grantOf);
  }

  /** The token cannot be had again. */
  async issue(role: 'player' | 'spectator', band: string | null): Promise<Grant & { token: string }> {
    const { token, key } = issueToken(role, band);
    if (this.table?.add) await this.table.add(key);
    else this.own.push(key);
    await this.refresh();
    return { ...grantOf(key), token };
  }

  async revoke(id: string): Promise<void> {
    if (this.own.some((key) => key.id === id)) this.own = this.own.filter((key) => key.id !== id);
    else await this.table?.remove(id);
    await this.refresh();
  }

  async refresh(): Promise<void> {
    if (this.table) this.stored = await this.table.read();
  }

  holds(grant: Grant): boolean {
    return grant === ANYONE || this.keys.some(({ id }) => id === grant.id);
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

  private get keys(): StoredToken[] {
    const now = Date.now();
    return [...this.own, ...this.stored].filter(({ expiresAt }) => expiresAt === null || expiresAt > now);
  }

  /** Every digest is compared, so that the time taken tells nothing of any token, not even its length. */
  private find(offered: string): Grant | null {
    const wanted = Buffer.from(digestOf(offered));
    const [key] = this.keys.filter(
      ({ digest }) => digest.length === wanted.length && timingSafeEqual(wanted, Buffer.from(digest)),
    );
    return key ? grantOf(key) : null;
  }
}
