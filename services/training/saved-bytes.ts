import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { type Blueprint, withSeed } from '../../workers/pool/create.ts';
import { RULES_VERSION, type SavedState } from '../../workers/pool/saved.ts';
import { type ColumnArray, type ColumnType, viewOf } from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';

/** A saved state as one compressed run of bytes: the length of a JSON header, the header, and then the columns. */

export interface Saved {
  seed: number;
  state: SavedState;
  /** See `SavedEpisode`. */
  fallen: number[];
}

interface Header extends Omit<Saved, 'state'> {
  scenario: string;
  tick: number;
  columns: [table: string, name: string, type: ColumnType, rows: number][];
}

const LENGTH_BYTES = 4;
const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;
const bytesOf = ({ buffer, byteOffset, byteLength }: ColumnArray) => new Uint8Array(buffer, byteOffset, byteLength);
const digests = new WeakMap<Blueprint, string>();

/** The same for every seed of one scenario under the same rules. */
function digestOf(blueprint: Blueprint): string {
  const known = digests.get(blueprint);
  if (known) return known;
  const { plan, population, land } = blueprint;
  const hash = createHash('sha256').update(JSON.stringify([RULES_VERSION, withSeed(plan, 0), population]));
  for (const part of typeof land === 'string' ? [land] : [land.heights, land.cover]) hash.update(part);
  const digest = hash.digest('base64');
  digests.set(blueprint, digest);
  return digest;
}

export function encodeSaved(blueprint: Blueprint, { state: { tick, columns }, ...rest }: Saved): Uint8Array {
  const header: Header = {
    ...rest,
    scenario: digestOf(blueprint),
    tick,
    columns: columns.map(({ table, name, type, values }) => [table, name, type, values.length]),
  };
  const text = Buffer.from(JSON.stringify(header));
  let end = aligned(LENGTH_BYTES + text.length);
  const plain = Buffer.alloc(columns.reduce((sum, { values }) => sum + aligned(values.byteLength), end));
  plain.set(text, plain.writeUInt32LE(text.length));
  for (const { values } of columns) {
    plain.set(bytesOf(values), end);
    end += aligned(values.byteLength);
  }
  return new Uint8Array(deflateSync(plain, { level: 1 }));
}

function unpack(bytes: Uint8Array): Saved & Pick<Header, 'scenario'> {
  const { buffer } = new Uint8Array(inflateSync(bytes, { chunkSize: 1 << 18 }));
  const length = new DataView(buffer).getUint32(0, true);
  const { tick, columns, ...rest }: Header = JSON.parse(Buffer.from(buffer, LENGTH_BYTES, length).toString());
  let end = aligned(LENGTH_BYTES + length);
  const opened = columns.map(([table, name, type, rows]) => {
    const values = viewOf(type, buffer, end, rows);
    end += aligned(values.byteLength);
    return { table, name, type, values };
  });
  return { ...rest, state: { tick, columns: opened } };
}

/** Throws an `InputError` unless the bytes are whole, and were saved from a world of this scenario. */
export function decodeSaved(blueprint: Blueprint, bytes: Uint8Array): Saved {
  let saved: ReturnType<typeof unpack>;
  try {
    saved = unpack(bytes);
  } catch {
    throw new InputError('This is not a saved state, or it is damaged. Give what save() returned.');
  }
  if (saved.scenario === digestOf(blueprint)) return saved;
  throw new InputError(
    'This state was saved from another world: its scenario, options or version of Steppe differ from this one.',
  );
}
