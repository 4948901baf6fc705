import { join } from 'node:path';
import type { SavedState } from '../../../workers/pool/saved.ts';
import {
  type BandInput,
  COVER_NAMES,
  FORMAT_1_NAMES,
  RULEBOOK,
  recode,
  settingsWith,
  type TerrainMemory,
  type Verdict,
  type WorldPlan,
} from '../../../workers/sim/index.ts';
import { InputError } from '../../input-error.ts';
import { withLifeFigures } from '../../scenario/species/species.ts';
import { explainingFailures } from '../errors.ts';
import { dropCheckpoint, listCheckpoints, readCheckpoint, writeCheckpoint } from './checkpoints.ts';
import {
  DATABASE_FILE,
  type Database,
  holdsWorld,
  inTransaction,
  openDatabase,
  requireConsistentRead,
} from './database.ts';
import { readFact, writeFact } from './facts.ts';
import { appendToJournal, type JournalEntry, type JournalRecord, readJournal, recordVerdicts } from './journal.ts';
import { indexJournal, type OrderRow, readBandNames, readOrdersOfBand } from './journal-index.ts';
import { Damage, pack, unpack } from './packing.ts';
import { prunedThrough, pruneHistory } from './pruning.ts';
import { migrate } from './schema.ts';
import type { CheckpointInfo, Retention } from './thinning.ts';

/** What a world was made from. With the land, it is all that the world needs: no outside file, and no generator. */
export interface Origin {
  plan: WorldPlan;
  /** The scenario's name or path. */
  scenario: string;
  /** Of the scenario's values. A world that was made in format 1 has neither this nor `wildlife`. */
  digest?: string;
  wildlife?: number;
}

export interface StoredToken {
  id: string;
  /** SHA-256, in hex. */
  digest: string;
  role: 'admin' | 'game' | 'player' | 'spectator' | 'join';
  band: string | null;
  madeAt: number;
  expiresAt: number | null;
  /** How many more may join by an open invitation. */
  uses?: number;
}

const JOURNAL_PAGE = 10_000;

const usesFactOf = (id: string) => `uses ${id}`;

/** One world's database. Every method takes and gives plain data, so that it can stand behind Comlink. */
export class WorldStore {
  readonly database: Database;
  /** SQLite's `data_version` when the tokens were last read. Only another connection's commits change that. */
  private tokensVersion: number | undefined;

  constructor(database: Database) {
    this.database = database;
  }

  static open(folder: string, { readOnly = false } = {}): WorldStore {
    if (!holdsWorld(folder))
      throw new InputError(`${folder}: holds no world. Make one with "steppe new ${folder} --scenario NAME".`);
    return new WorldStore(openDatabase(join(folder, DATABASE_FILE), readOnly));
  }

  /** Only for the holder of the world's lock, since an older version may be serving it. */
  migrate(): void {
    inTransaction(this.database, () => migrate(this.database));
  }

  fact<Value>(name: string): Value | undefined {
    return readFact(this.database, name);
  }

  setFact(name: string, value: unknown): void {
    writeFact(this.database, name, value);
  }

  /** A setting or a species' figure that is newer than the world takes its default. */
  origin(): Origin {
    const origin = this.fact<Origin>('origin');
    if (!origin) throw new Damage('it has no record of what it was made from');
    const { settings, species } = origin.plan;
    const plan = {
      ...origin.plan,
      settings: { ...settingsWith({}), ...settings },
      species: species.map(withLifeFigures),
    };
    return { ...origin, plan };
  }

  async land(): Promise<TerrainMemory> {
    const [heights, cover] = await Promise.all(
      ['heights', 'cover'].map(async (name) => {
        const packed = this.database.prepare('SELECT * FROM land WHERE name = ?').get(name);
        if (!packed) throw new Damage(`the land has no ${name}`);
        return unpack(`the land's ${name}`, packed);
      }),
    );
    recode(RULEBOOK.names, 'cover', this.fact<string[]>('covers') ?? FORMAT_1_NAMES.cover, cover);
    return { heights, cover } as TerrainMemory;
  }

  /** Once only, when the world is made. */
  async setLand({ heights, cover }: TerrainMemory): Promise<void> {
    this.setFact('covers', COVER_NAMES);
    const layers = { heights: await pack('u16', heights), cover: await pack('u8', cover) };
    for (const [name, { type, rows, checksum, bytes }] of Object.entries(layers))
      this.database.prepare('INSERT INTO land VALUES (?, ?, ?, ?, ?)').run(name, type, rows, checksum, bytes);
  }

  /** The latest tick that the world is known to have got to. */
  reached(): number {
    const { journal, checkpoint } = this.database
      .prepare('SELECT (SELECT max(tick) FROM journal) AS journal, (SELECT max(tick) FROM checkpoints) AS checkpoint')
      .get();
    return Math.max(this.fact<number>('reached') ?? 0, journal ?? 0, checkpoint ?? 0);
  }

  /** One durable transaction. Returns the first entry's `seq`. */
  commit({
    entries = [],
    verdicts = [],
    reached,
  }: {
    entries?: JournalEntry[];
    verdicts?: [number, Verdict][];
    reached?: number;
  }): number {
    return inTransaction(this.database, () => {
      recordVerdicts(this.database, verdicts);
      if (reached !== undefined) this.setFact('reached', reached);
      return appendToJournal(this.database, entries);
    });
  }

  /**
   * A page of the inputs that enter after tick `from`, up to tick `to`. Ask again after its last `seq` until it is empty.
   * A `from` of -1 asks for all that are kept.
   */
  journal(from: number, to: number, afterSeq = 0): JournalRecord[] {
    const page = readJournal(this.database, from, to, afterSeq, JOURNAL_PAGE);
    // A server may prune while this process replays.
    const first = prunedThrough(this.database);
    if (from >= 0 && from < first) throw new InputError(`The history before tick ${first} has been pruned meanwhile.`);
    return page;
  }

  indexJournal(tick: number, standing: number[]): Promise<void> {
    return indexJournal(this.database, tick, standing);
  }

  ordersOfBand(band: number): OrderRow[] {
    return readOrdersOfBand(this.database, band);
  }

  bandNames(): string[] {
    return readBandNames(this.database);
  }

  prune(cutoff: number): Promise<void> {
    return pruneHistory(this.database, cutoff);
  }

  /** Gives the space of deleted rows back to the disk. */
  vacuum(): void {
    this.database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** For the end of a run. SQLite does this itself only when the last connection closes. It waits for no reader. */
  emptyLog(): void {
    this.database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** Oldest first. */
  checkpoints(): CheckpointInfo[] {
    return listCheckpoints(this.database);
  }

  readCheckpoint(tick: number): Promise<SavedState> {
    return readCheckpoint(this.database, tick);
  }

  /** Thins the older ones. Returns this one's size. */
  writeCheckpoint(state: SavedState, retention: Retention = {}): Promise<number> {
    return writeCheckpoint(this.database, state, retention);
  }

  dropCheckpoint(tick: number): void {
    inTransaction(this.database, () => dropCheckpoint(this.database, tick));
  }

  tokens(): StoredToken[] {
    return this.database
      .prepare('SELECT * FROM tokens ORDER BY madeAt, id')
      .all()
      .map((row: StoredToken) => this.withUses(row));
  }

  /** The tokens that have not expired, or null if they cannot have changed since the last call. A server asks often. */
  changedTokens(): StoredToken[] | null {
    const { data_version: version } = this.database.prepare('PRAGMA data_version').get();
    if (version === this.tokensVersion) return null;
    const rows: StoredToken[] = this.database
      .prepare('SELECT * FROM tokens WHERE expiresAt IS NULL OR expiresAt > ? ORDER BY madeAt, id')
      .all(Date.now());
    this.tokensVersion = version;
    return rows.map((row) => this.withUses(row));
  }

  private withUses(token: StoredToken): StoredToken {
    return { ...token, ...(token.role === 'join' && { uses: this.fact<number>(usesFactOf(token.id)) ?? 0 }) };
  }

  /** Spends one use of an open invitation on a player's token. */
  redeemToken(invitation: string, token: StoredToken): void {
    inTransaction(this.database, () => {
      const uses = this.fact<number>(usesFactOf(invitation));
      if (uses) this.setFact(usesFactOf(invitation), uses - 1);
      this.addToken(token);
    });
  }

  addToken({ id, digest, role, band, madeAt, expiresAt, uses }: StoredToken): void {
    this.tokensVersion = undefined;
    if (uses !== undefined) this.setFact(usesFactOf(id), uses);
    this.database
      .prepare('INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)')
      .run(id, digest, role, band, madeAt, expiresAt);
  }

  /** Returns whether there was such a token. */
  removeToken(id: string): boolean {
    this.tokensVersion = undefined;
    const { changes } = this.database.prepare('DELETE FROM tokens WHERE id = ?').run(id);
    this.database.prepare('DELETE FROM facts WHERE name = ?').run(usesFactOf(id));
    return changes > 0;
  }

  /** Asks the world's server to make a band. Returns the request's id. */
  postRequest(input: BandInput): number {
    return Number(
      this.database.prepare('INSERT INTO mail (input) VALUES (?)').run(JSON.stringify(input)).lastInsertRowid,
    );
  }

  /** Each is given once. With none waiting it writes nothing, so it is cheap to ask often. */
  takeRequests(): { id: number; input: BandInput }[] {
    const waiting: { id: number; input: string }[] = this.database
      .prepare('SELECT id, input FROM mail WHERE NOT taken ORDER BY id')
      .all();
    for (const { id } of waiting) this.database.prepare('UPDATE mail SET taken = 1 WHERE id = ?').run(id);
    return waiting.map(({ id, input }) => ({ id, input: JSON.parse(input) }));
  }

  answerRequest(id: number, verdict: Verdict): void {
    this.database.prepare('UPDATE mail SET verdict = ? WHERE id = ?').run(JSON.stringify(verdict), id);
  }

  answerTo(id: number): Verdict | undefined {
    const verdict = this.database.prepare('SELECT verdict FROM mail WHERE id = ?').get(id)?.verdict;
    return verdict ? JSON.parse(verdict) : undefined;
  }

  withdrawRequest(id: number): void {
    this.database.prepare('DELETE FROM mail WHERE id = ?').run(id);
  }

  close(): void {
    this.database.close();
  }
}

/** Lends `use` the folder's store, and closes it after. */
export async function withStore<Result>(
  folder: string,
  options: { readOnly: boolean },
  use: (store: WorldStore) => Result | Promise<Result>,
): Promise<Result> {
  const store = WorldStore.open(folder, options);
  try {
    return await explainingFailures(folder, options.readOnly ? 'read' : 'written', () => use(store));
  } finally {
    store.close();
    // It takes the place of any other error, since a torn read looks like damage.
    requireConsistentRead(store.database);
  }
}
