import { CACHE_LINE, type ColumnArray } from '../sim/index.ts';
import type { Frame, Place } from './frame.ts';
import { codeAs, Shape, Unsupported, type Value, word } from './values.ts';
import { type Code, Op, PAGE_BYTES } from './wasm.ts';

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

/**
 * Where compiled code finds things. The world's columns are in the shared memory already. Any other array or
 * variable is copied to pages that only this thread uses, so the JavaScript original is left as it was.
 */
export class Heap {
  private readonly memory: WebAssembly.Memory;
  private readonly shared: ArrayBufferLike;
  private readonly copies = new Map<object, number>();
  private free = 0;
  private end = 0;

  constructor(memory: WebAssembly.Memory, shared: ArrayBufferLike) {
    this.memory = memory;
    this.shared = shared;
  }

  addressOf(array: ColumnArray, index: Value): Code {
    const start = array.buffer === this.shared ? array.byteOffset : this.copy(array, () => array);
    return this.indexed(start, index, array.BYTES_PER_ELEMENT);
  }

  /** With a frame, the address is worked out once, so that the element can be both read and written. */
  element(array: ColumnArray, index: Value, frame?: Frame): Place {
    const access = ACCESS.get(array.constructor);
    if (!access) throw new Unsupported(`an element of a ${array.constructor.name}`);
    const address = { shape: Shape.Word, code: this.addressOf(array, index) };
    const [prepare, kept] = frame?.keep(address) ?? [[], address];
    return placeAt(codeAs(kept, Shape.Word), ...access, prepare);
  }

  /** A variable's own eight bytes, which start as `first`. Each pass writes that afresh, as the shape may have grown. */
  slot(holder: object, shape: Shape, first: number): Place {
    const [load, store] = SLOT_ACCESS[shape];
    const address = this.copy(holder, () => new Float64Array(1));
    const bytes = new DataView(this.memory.buffer, address);
    if (shape === Shape.Double) bytes.setFloat64(0, first, true);
    else bytes.setBigInt64(0, BigInt(first), true);
    return placeAt(word(address), load, store, shape);
  }

  private indexed(start: number, index: Value, size: number): Code {
    return [codeAs(index, Shape.Word), word(size), Op.I32Multiply, word(start), Op.I32Add];
  }

  private copy(holder: object, contents: () => ColumnArray): number {
    let address = this.copies.get(holder);
    if (address !== undefined) return address;
    const source = contents();
    // An odd number of lines apart, as the columns are.
    address = this.allocate((Math.ceil(source.byteLength / CACHE_LINE) | 1) * CACHE_LINE);
    this.copies.set(holder, address);
    // Writing zeros would make real pages of a large scratch array that is never filled.
    let last = source.length;
    while (last > 0 && source[last - 1] === 0) last--;
    new Uint8Array(this.memory.buffer).set(
      new Uint8Array(source.buffer, source.byteOffset, last * source.BYTES_PER_ELEMENT),
      address,
    );
    return address;
  }

  private allocate(bytes: number): number {
    if (this.free + bytes > this.end) {
      const pages = Math.ceil(bytes / PAGE_BYTES);
      this.free = this.memory.grow(pages) * PAGE_BYTES;
      this.end = this.free + pages * PAGE_BYTES;
    }
    this.free += bytes;
    return this.free - bytes;
  }
}
