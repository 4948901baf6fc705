import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflate, inflate } from 'node:zlib';
import { type ColumnArray, type ColumnType, viewOf } from '../../../workers/sim/index.ts';

/** Stored bytes that are not what was written. */
export class Damage extends Error {
  override readonly name = 'Damage';
}

export interface Packed {
  type: ColumnType;
  rows: number;
  bytes: Uint8Array;
  checksum: string;
}

export function checksumOf(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

function widthOf(type: ColumnType): number {
  return viewOf(type, new ArrayBuffer(0), 0, 0).BYTES_PER_ELEMENT;
}

/**
 * Neighbouring rows are herd-mates, so their high bytes agree. Each byte of a value goes to a plane of its own, as the
 * difference from the row before, which leaves long runs of zeros for deflate. Values are little-endian.
 */
export async function pack(type: ColumnType, values: ColumnArray): Promise<Packed> {
  const [rows, width] = [values.length, values.BYTES_PER_ELEMENT];
  const raw = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const planes = new Uint8Array(raw.length);
  for (let plane = 0; plane < width; plane++) {
    let before = 0;
    for (let row = 0, from = plane, to = plane * rows; row < rows; row++, from += width, to++) {
      planes[to] = raw[from] - before;
      before = raw[from];
    }
  }
  const bytes = await promisify(deflate)(planes, { level: 1, chunkSize: 1 << 18 });
  return { type, rows, bytes, checksum: checksumOf(bytes) };
}

async function inflatePlanes(type: ColumnType, rows: number, bytes: Uint8Array) {
  const width = widthOf(type);
  const planes = await promisify(inflate)(bytes, { maxOutputLength: Math.max(1, rows * width), chunkSize: 1 << 18 });
  return { width, planes };
}

/** The result is in shared memory. */
export async function unpack(what: string, { type, rows, bytes, checksum }: Packed): Promise<ColumnArray> {
  if (!(bytes instanceof Uint8Array) || checksumOf(bytes) !== checksum) throw new Damage(`${what} fails its checksum`);
  const { width, planes } = await inflatePlanes(type, rows, bytes).catch(() => {
    // The checksum does not cover the type and the count of rows.
    throw new Damage(`${what} does not unpack to the type and length that it claims`);
  });
  if (planes.length !== rows * width) throw new Damage(`${what} has the wrong length`);
  const raw = new Uint8Array(new SharedArrayBuffer(planes.length));
  for (let plane = 0; plane < width; plane++) {
    let value = 0;
    for (let row = 0, from = plane * rows, to = plane; row < rows; row++, from++, to += width) {
      value = (value + planes[from]) & 0xff;
      raw[to] = value;
    }
  }
  return viewOf(type, raw.buffer, 0, rows);
}

/** Errors lose their class on the way from the storage worker. */
export function isDamage(error: unknown): error is Error {
  return error instanceof Error && (error.name === 'Damage' || /malformed|not a database/i.test(error.message));
}
