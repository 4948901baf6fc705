import { CACHE_LINE, type ColumnArray } from '../sim/index.ts';
import type { Frame, Place } from './frame.ts';
import { codeAs, Shape, Unsupported, type Value, word } from './values.ts';
import { type Code, LOAD_OUTSIDE, Op, PAGE_BYTES, STORE_OUTSIDE } from './wasm.ts';

/** Opcodes to load and store an element, and its shape. */
const ACCESS = new Map<unknown, [load: number, store: number, Shape]>([
  [Uint8Array, [0x2d, 0x3a, Shape.Word]],
  [Int16Array, [0x2e, 0x3b, Shape.Word]],
  [Uint16Array, [0x2f, 0x3b, Shape.Word]],
  [Int32Array, [0x28, 0x36, Shape.Word]],
  [Float64Array, [0x2b, 0x39, Shape.Double]],
]);
const SLOT_ACCESS = [
  [0x28, 0x36],
  [0x28, 0x36],
  [0x29, 0x37],
  [0x2b, 0x39],
];
const NO_OFFSET = [0, 0];

function placeAt(address: Code, load: number, store: number, shape: Shape, prepare: Code = []): Place {
  return {
    prepare,
    value: { shape, code: [address, load, NO_OFFSET] },
    store: (value) => [address, codeAs(value, shape), store, NO_OFFSET],
  };
}

/** A run of whole pages that one thread has added to the memory, in bytes. */
export interface Pages {
  start: number;
  end: number;
}

/**
 * Where compiled code finds things. The world's columns are in the shared memory already. Any other array or
 * variable is copied to pages that only this thread uses, so the JavaScript original is left as it was.
 */
export class Heap {
  /** Null for code that is never to be run. */
  readonly memory: WebAssembly.Memory | null;
  /** Shared arrays that did not fit in the memory. Compiled code calls out to JavaScript for their elements. */
  readonly outside: ColumnArray[] = [];
  private readonly shared: ArrayBufferLike;
  private readonly copies = new Map<ArrayBufferLike, number>();
  private readonly written = new Set<object>();
  private readonly owned: Pages[];
  private readonly used = new Set<Pages>();
  private free = 0;
  private end = 0;

  /** A memory never shrinks, so the `owned` pages of an earlier heap are used again. New ones are added to that list. */
  constructor(memory: WebAssembly.Memory | null, shared: ArrayBufferLike, owned: Pages[] = []) {
    this.owned = owned;
    this.memory = memory;
    this.shared = shared;
  }

  addressOf(array: ColumnArray, index: Value, isWritten: boolean): Code {
    const { buffer, byteOffset, BYTES_PER_ELEMENT } = array;
    const isShared = buffer === this.shared;
    if (this.isOutside(array)) throw new Unsupported('an atomic or block operation on an array outside the memory');
    if (isWritten) this.written.add(buffer);
    const start = byteOffset + (isShared ? 0 : this.copy(buffer));
    return [codeAs(index, Shape.Word), word(BYTES_PER_ELEMENT), Op.I32Multiply, word(start), Op.I32Add];
  }

  /** With a frame, the address is worked out once, so that the element can be both read and written. */
  element(array: ColumnArray, index: Value, frame?: Frame): Place {
    const access = ACCESS.get(array.constructor);
    if (!access) throw new Unsupported(`an element of a ${array.constructor.name}`);
    if (this.isOutside(array)) return this.outsideElement(array, index, access[2], frame);
    const address = { shape: Shape.Word, code: this.addressOf(array, index, frame !== undefined) };
    const [prepare, kept] = frame?.keep(address) ?? [[], address];
    return placeAt(codeAs(kept, Shape.Word), ...access, prepare);
  }

  /** A variable's own eight bytes, which start as `first`. Each pass writes that afresh, as the shape may have grown. */
  slot(bytes: ArrayBuffer, shape: Shape, first: number): Place {
    const [load, store] = SLOT_ACCESS[shape];
    if (shape === Shape.Double) new DataView(bytes).setFloat64(0, first, true);
    else new DataView(bytes).setBigInt64(0, BigInt(first), true);
    const address = this.copy(bytes);
    this.written.add(bytes);
    this.bytesAt(address, bytes)?.set(new Uint8Array(bytes));
    return placeAt(word(address), load, store, shape);
  }

  /** Describes an array that compiled code only reads, and that JavaScript has changed since it was copied. */
  findChange(): string | undefined {
    for (const [original, address] of this.copies) {
      const copy = !this.written.has(original) && this.bytesAt(address, original);
      if (copy && !Buffer.from(original).equals(copy)) return `an array of ${original.byteLength} bytes`;
    }
    return undefined;
  }

  private isOutside({ buffer }: ColumnArray): boolean {
    return buffer !== this.shared && buffer instanceof SharedArrayBuffer;
  }

  private outsideElement(array: ColumnArray, index: Value, shape: Shape, frame?: Frame): Place {
    if (!this.outside.includes(array)) this.outside.push(array);
    const place = { shape: Shape.Word, code: codeAs(index, Shape.Word) };
    const [prepare, kept] = frame?.keep(place) ?? [[], place];
    const where = [word(this.outside.indexOf(array)), codeAs(kept, Shape.Word)];
    return {
      prepare,
      value: {
        shape,
        code: codeAs({ shape: Shape.Double, isWhole: true, isSmall: true, code: [where, LOAD_OUTSIDE] }, shape),
      },
      store: (value) => [where, codeAs(value, Shape.Double), STORE_OUTSIDE],
    };
  }

  private bytesAt(address: number, { byteLength }: ArrayBufferLike): Uint8Array | null {
    return this.memory && new Uint8Array(this.memory.buffer, address, byteLength);
  }

  /** The whole buffer, so that two views of it still see each other's writes. */
  private copy(original: ArrayBufferLike): number {
    let address = this.copies.get(original);
    if (address !== undefined) return address;
    // An odd number of lines apart, as the columns are.
    address = this.allocate((Math.ceil(original.byteLength / CACHE_LINE) | 1) * CACHE_LINE);
    this.copies.set(original, address);
    // Writing zeros would make real pages of a large scratch array that is never filled.
    const source = new Uint8Array(original);
    let last = source.length;
    while (last > 0 && source[last - 1] === 0) last--;
    this.bytesAt(address, original)?.set(source.subarray(0, last));
    return address;
  }

  private takePages(memory: WebAssembly.Memory, bytes: number): Pages {
    let pages = this.owned.find((one) => !this.used.has(one) && one.end - one.start >= bytes);
    if (pages) new Uint8Array(memory.buffer, pages.start, pages.end - pages.start).fill(0);
    else {
      const count = Math.ceil(bytes / PAGE_BYTES);
      const start = memory.grow(count) * PAGE_BYTES;
      pages = { start, end: start + count * PAGE_BYTES };
      this.owned.push(pages);
    }
    this.used.add(pages);
    return pages;
  }

  private allocate(bytes: number): number {
    if (this.memory && this.free + bytes > this.end) {
      const { start, end } = this.takePages(this.memory, bytes);
      [this.free, this.end] = [start, end];
    }
    this.free += bytes;
    return this.free - bytes;
  }
}
