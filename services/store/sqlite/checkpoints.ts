import { RULES_VERSION, type SavedState } from '../../../workers/pool/saved.ts';
import type { ColumnArray } from '../../../workers/sim/index.ts';
import { type Database, inTransaction } from './database.ts';
import { checksumOf, Damage, type Packed, pack, unpack } from './packing.ts';
import { type CheckpointInfo, checkpointsToDrop, type Retention } from './thinning.ts';

interface PackedColumn extends Packed {
  tableName: string;
  name: string;
}

/** Covers the list of columns too, so that one that has gone missing is damage and not a default. */
function checksumFor(tick: number, rules: number, columns: PackedColumn[]): string {
  const lines = columns.map(
    ({ tableName, name, type, rows, checksum }) => `${tableName}.${name} ${type} ${rows} ${checksum}`,
  );
  return checksumOf([tick, rules, ...lines.sort()].join('\n'));
}

export function listCheckpoints(database: Database): CheckpointInfo[] {
  return database
    .prepare('SELECT tick, rules, madeAt, size FROM checkpoints ORDER BY tick')
    .all()
    .map((row: CheckpointInfo) => ({ ...row }));
}

export function dropCheckpoint(database: Database, tick: number): void {
  database.prepare('DELETE FROM checkpoints WHERE tick = ?').run(tick);
  database.prepare('DELETE FROM columns WHERE tick = ?').run(tick);
}

/** A column at a time, so that the journal is served in between. Returns the bytes stored. */
export async function writeCheckpoint(
  database: Database,
  { tick, columns }: SavedState,
  retention: Retention,
  rules = RULES_VERSION,
): Promise<number> {
  const packed: PackedColumn[] = [];
  for (const { table, name, type, values } of columns)
    packed.push({ tableName: table, name, ...(await pack(type, values)) });
  const size = packed.reduce((sum, { bytes }) => sum + bytes.length, 0);
  inTransaction(database, () => {
    dropCheckpoint(database, tick);
    database
      .prepare('INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)')
      .run(tick, rules, Date.now(), size, checksumFor(tick, rules, packed));
    for (const old of checkpointsToDrop(listCheckpoints(database), retention))
      if (old !== tick) dropCheckpoint(database, old);
    const insert = database.prepare('INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?, ?)');
    for (const { tableName, name, type, rows, checksum, bytes } of packed)
      insert.run(tick, tableName, name, type, rows, checksum, bytes);
  });
  return size;
}

export async function readCheckpoint(database: Database, tick: number): Promise<SavedState> {
  // One statement, so that a server that is thinning checkpoints cannot take half of this one away.
  const packed: (PackedColumn & { rules: number; listChecksum: string })[] = database
    .prepare(
      'SELECT columns.*, rules, checkpoints.checksum AS listChecksum FROM columns JOIN checkpoints USING (tick) WHERE tick = ?',
    )
    .all(tick);
  if (packed.length === 0 || checksumFor(tick, packed[0].rules, packed) !== packed[0].listChecksum)
    throw new Damage('its list of columns fails its checksum');
  const columns = packed.map(async ({ tableName, name, type }, index) => ({
    table: tableName,
    name,
    type,
    values: await unpack(`${tableName}.${name}`, packed[index]),
  }));
  return { tick, columns: await Promise.all(columns) };
}

/** One column, without the cost of the rest. Undefined if the checkpoint lacks it. */
export async function readColumn(
  database: Database,
  tick: number,
  table: string,
  name: string,
): Promise<ColumnArray | undefined> {
  const packed: Packed | undefined = database
    .prepare('SELECT * FROM columns WHERE tick = ? AND tableName = ? AND name = ?')
    .get(tick, table, name);
  return packed && unpack(`${table}.${name}`, packed);
}
