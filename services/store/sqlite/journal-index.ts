/**
 * What a server needs from old journal entries: each band's recent order ids, and the names of the bands. They are
 * copied out at each checkpoint, so that a start never reads the whole journal, and old entries can be pruned.
 */

import { setImmediate } from 'node:timers/promises';
import { type Database, inTransaction } from './database.ts';
import { readFact, writeFact } from './facts.ts';

/** How many of a band's order ids are kept, beside those of orders that still stand. */
export const REMEMBERED_ORDERS = 10_000;
/** Journal entries in one transaction. A running world's commits wait for it. */
export const BATCH_ENTRIES = 2000;

export interface OrderRow {
  seq: number;
  tick: number;
  orderId: string;
  body: string | null;
  /** JSON. Null if a crash came before it was written. */
  verdict: string | null;
}

/** The `seq` of the last entry that has been indexed. */
export const lastIndexed = (database: Database): number => readFact<number>(database, 'indexed') ?? 0;

/** An entry that has been damaged is left out, since it must not keep the world from running. */
const ENTRIES = '(SELECT * FROM journal WHERE seq > :after AND seq <= :last AND json_valid(input))';
const unindexed = (database: Database) => ({ after: lastIndexed(database), last: Number.MAX_SAFE_INTEGER });

/** By number. A band that has been removed has an empty name. */
export function readBandNames(database: Database, range = unindexed(database)): string[] {
  const changes: { name: string | null; band: number }[] = database
    .prepare(
      `SELECT input ->> 'name' AS name, input ->> 'band' AS band FROM ${ENTRIES}
      WHERE orderId IS NULL AND input ->> 'type' IN ('band', 'remove-band')
      AND json_valid(verdict) AND verdict ->> 'status' = 'accepted' ORDER BY seq`,
    )
    .all(range);
  const names =
    readFact<string[]>(database, 'bands') ??
    readFact<{ plan: { bands: string[] } }>(database, 'origin')?.plan.bands ??
    [];
  for (const { name, band } of changes) {
    if (name === null) names[band] = '';
    else if (!names.includes(name)) names.push(name);
  }
  return names;
}

/** Oldest first. */
export function readOrdersOfBand(database: Database, band: number): OrderRow[] {
  return database
    .prepare(
      `SELECT seq, tick, orderId, body, verdict FROM recentOrders WHERE band = :band
      UNION ALL SELECT seq, tick, orderId, body, iif(json_valid(verdict), verdict, NULL) FROM ${ENTRIES}
      WHERE orderId IS NOT NULL AND input ->> 'band' = :band ORDER BY seq`,
    )
    .all({ band, ...unindexed(database) });
}

/** Returns the bands that gave the orders. */
function indexBatch(database: Database, range: { after: number; last: number }): number[] {
  const added: { band: number }[] = database
    .prepare(
      `INSERT INTO recentOrders SELECT input ->> 'band' AS band, seq, tick, orderId, body, verdict FROM ${ENTRIES}
      WHERE orderId IS NOT NULL AND band IS NOT NULL AND json_valid(verdict) RETURNING band`,
    )
    .all(range);
  writeFact(database, 'bands', readBandNames(database, range));
  writeFact(database, 'indexed', range.last);
  return [...new Set(added.map(({ band }) => band))];
}

function dropOldOrders(database: Database, band: number, standing: number[]): void {
  database
    .prepare(
      `DELETE FROM recentOrders WHERE band = :band
      AND seq <= (SELECT seq FROM recentOrders WHERE band = :band ORDER BY seq DESC LIMIT 1 OFFSET ${REMEMBERED_ORDERS})
      AND coalesce(verdict ->> 'order', 0) NOT IN (SELECT value FROM json_each(:standing))`,
    )
    .run({ band, standing: JSON.stringify(standing) });
}

/** Indexes the entries up to `tick`, whose verdicts must be on disk. `standing` has the serials of the orders that stand then. */
export async function indexJournal(database: Database, tick: number, standing: number[]): Promise<void> {
  const end: number =
    database.prepare('SELECT seq FROM journal WHERE tick <= ? ORDER BY tick DESC, seq DESC LIMIT 1').get(tick)?.seq ??
    0;
  const bands = new Set<number>();
  for (let after = lastIndexed(database); after < end; after = lastIndexed(database)) {
    const range = { after, last: Math.min(end, after + BATCH_ENTRIES) };
    for (const band of inTransaction(database, () => indexBatch(database, range))) bands.add(band);
    await setImmediate();
  }
  for (const band of bands) {
    dropOldOrders(database, band, standing);
    await setImmediate();
  }
}
