import { fromStoredJson, type Input, toStoredJson, type Verdict } from '../../../workers/sim/index.ts';
import type { Database } from './database.ts';
import { lastIndexed } from './journal-index.ts';
import { checksumOf, Damage } from './packing.ts';

export interface JournalEntry {
  /** The tick on which it enters. */
  tick: number;
  input: Input;
  /** For a client's order: its id, and a digest of what was sent, so that a repeat is known after a restart. */
  orderId?: string;
  body?: string;
}

export interface JournalRecord extends JournalEntry {
  seq: number;
  /** Written later than the entry, so a crash can leave it out. Replaying gives it again. */
  verdict?: Verdict;
}

interface Row {
  seq: number;
  tick: number;
  input: string;
  orderId: string | null;
  body: string | null;
  checksum: string;
  verdict: string | null;
}

const checksumFor = (seq: number, tick: number, input: string) => checksumOf(`${seq} ${tick} ${input}`).slice(0, 16);

/** Returns the first entry's `seq`. The rest follow on. */
export function appendToJournal(database: Database, entries: readonly JournalEntry[]): number {
  // Pruning can leave the journal empty, and a number must not be used twice.
  const first: number =
    (database.prepare('SELECT max(seq) AS last FROM journal').get().last ?? lastIndexed(database)) + 1;
  const insert = database.prepare('INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, NULL)');
  entries.forEach(({ tick, input, orderId, body }, index) => {
    const json = toStoredJson(input);
    insert.run(first + index, tick, json, orderId ?? null, body ?? null, checksumFor(first + index, tick, json));
  });
  return first;
}

export function recordVerdicts(database: Database, verdicts: readonly [seq: number, verdict: Verdict][]): void {
  const update = database.prepare('UPDATE journal SET verdict = ? WHERE seq = ?');
  for (const [seq, verdict] of verdicts) update.run(JSON.stringify(verdict), seq);
}

/** Up to `limit` records that follow `afterSeq`, among those that enter after tick `from` and no later than `to`. */
export function readJournal(
  database: Database,
  from: number,
  to: number,
  afterSeq: number,
  limit: number,
): JournalRecord[] {
  const first = database.prepare('SELECT seq FROM journal WHERE tick > ? ORDER BY tick, seq LIMIT 1').get(from)?.seq;
  if (first === undefined) return [];
  const start = Math.max(first, afterSeq + 1);
  const last =
    database.prepare('SELECT seq FROM journal WHERE tick <= ? ORDER BY tick DESC, seq DESC LIMIT 1').get(to)?.seq ?? 0;
  const rows: Row[] = database
    .prepare('SELECT * FROM journal WHERE seq BETWEEN ? AND ? ORDER BY seq LIMIT ?')
    .all(start, last, limit);
  return rows.map(({ seq, tick, input, orderId, body, checksum, verdict }, index) => {
    if (seq !== start + index) throw new Damage(`the journal lacks its entry ${start + index}`);
    if (checksum !== checksumFor(seq, tick, input)) throw new Damage(`the journal's entry ${seq} fails its checksum`);
    return {
      seq,
      tick,
      input: fromStoredJson<Input>(input),
      ...(orderId !== null && { orderId, body: body ?? '' }),
      ...(verdict !== null && { verdict: JSON.parse(verdict) }),
    };
  });
}
