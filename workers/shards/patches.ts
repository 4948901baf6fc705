import type { ColumnArray } from '../sim/index.ts';
import { gather, scatter } from '../sim/index.ts';

/** How a column has changed: the values at some places, or without `at`, from its start. */
export interface Patch {
  at?: Int32Array;
  values: ColumnArray;
}

export type Patches = Record<string, Patch>;

export function blankLike(column: ColumnArray, length: number): ColumnArray {
  return new (column.constructor as new (length: number) => ColumnArray)(length);
}

export function valuesAt(column: ColumnArray, at: Int32Array): ColumnArray {
  const values = blankLike(column, at.length);
  gather(column, values, at);
  return values;
}

const bytesOf = ({ buffer, byteOffset, BYTES_PER_ELEMENT }: ColumnArray, length: number) =>
  Buffer.from(buffer, byteOffset, length * BYTES_PER_ELEMENT);

let found = new Int32Array(0);

function differingWords(now: Int32Array, before: Int32Array): Int32Array {
  if (found.length < now.length) found = new Int32Array(2 * now.length);
  const at = found;
  let count = 0;
  // Without a branch, which could not be predicted.
  for (let word = 0; word < now.length; word++) {
    const bits = now[word] ^ before[word];
    at[count] = word;
    count += (bits | -bits) >>> 31;
  }
  return at.slice(0, count);
}

/** Where the first `length` values differ. Most columns have not changed, which one comparison of memory shows. */
export function differences(now: ColumnArray, before: ColumnArray, length: number): Int32Array | null {
  if (length === 1) return now[0] === before[0] ? null : Int32Array.of(0);
  if (length === 0 || bytesOf(now, length).equals(bytesOf(before, length))) return null;

  // Four bytes at a time, whatever the type, so that there is one loop and it meets one kind of array.
  const perWord = Int32Array.BYTES_PER_ELEMENT / now.BYTES_PER_ELEMENT;
  const words = perWord < 1 ? 0 : Math.floor(length / perWord);
  const [ours, theirs] = [now, before].map(({ buffer, byteOffset }) => new Int32Array(buffer, byteOffset, words));
  const changedWords = differingWords(ours, theirs);
  const places: number[] = [];
  const compare = (from: number, to: number) => {
    for (let place = from; place < to; place++) if (now[place] !== before[place]) places.push(place);
  };
  if (perWord === 1) return changedWords;
  for (const word of changedWords) compare(word * perWord, (word + 1) * perWord);
  compare(words * perWord, length);
  return Int32Array.from(places);
}

/** Whether those places and their values take less room than the first `length` values do. */
export function isSparse(at: Int32Array, { BYTES_PER_ELEMENT: width }: ColumnArray, length: number): boolean {
  return at.length * (at.BYTES_PER_ELEMENT + width) < length * width;
}

export function applyPatch(column: ColumnArray, { at, values }: Patch): void {
  if (at) scatter(column, values, at);
  else column.set(values);
}

export function bytesOfPatch({ at, values }: Patch): number {
  return (at?.byteLength ?? 0) + values.byteLength;
}

/** Named columns as the other end of a link has them. Both ends keep one, so that only changes need to be sent. */
export class Mirror {
  private readonly columns = new Map<string, ColumnArray>();

  /** It starts as zeros, and has at least that length. */
  column(name: string, like: ColumnArray, length: number): ColumnArray {
    const known = this.columns.get(name);
    if (known && known.length >= length) return known;
    const grown = blankLike(like, Math.ceil(1.5 * length));
    grown.set(known ?? []);
    this.columns.set(name, grown);
    return grown;
  }

  /** For the sender. Adds what has changed in the first `length` values to `patches`, and counts it as sent. */
  diff(patches: Patches, name: string, now: ColumnArray, length = now.length): void {
    const known = this.column(name, now, length);
    const at = differences(now, known, length);
    if (!at) return;
    patches[name] = isSparse(at, now, length) ? { at, values: valuesAt(now, at) } : { values: now.slice(0, length) };
    applyPatch(known, patches[name]);
  }

  /** For the receiver. Returns the column as the sender now has it. */
  patch(patches: Patches, name: string, like: ColumnArray, length: number): ColumnArray {
    const known = this.column(name, like, length);
    if (patches[name]) applyPatch(known, patches[name]);
    return known.subarray(0, length);
  }
}

/** Marks the places whose rows hold other values. It has a loop for each width, as `gather` does. */
export function markDifferences(column: ColumnArray, values: ColumnArray, rows: Int32Array, differs: Uint8Array): void {
  const { length, BYTES_PER_ELEMENT: width } = values;
  if (width === 1) {
    for (let place = 0; place < length; place++) if (column[rows[place]] !== values[place]) differs[place] = 1;
  } else if (width === 2) {
    for (let place = 0; place < length; place++) if (column[rows[place]] !== values[place]) differs[place] = 1;
  } else if (width === 4) {
    for (let place = 0; place < length; place++) if (column[rows[place]] !== values[place]) differs[place] = 1;
  } else for (let place = 0; place < length; place++) if (column[rows[place]] !== values[place]) differs[place] = 1;
}
