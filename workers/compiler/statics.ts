import { fixed, type Place, type Widths } from './frame.ts';
import type { Heap } from './heap.ts';
import { type Computed, codeAs, computed, type Known, Shape, TRAP, Unsupported, type Value } from './values.ts';

const GLOBALS = { Math, Atomics, Number, undefined, NaN: Number.NaN, Infinity: Number.POSITIVE_INFINITY };

function read(object: object, name: string): unknown {
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    const isGetter = Object.getOwnPropertyDescriptor(owner, name)?.get;
    if (isGetter && !ArrayBuffer.isView(object)) throw new Unsupported(`${name} is a getter`);
  }
  return Reflect.get(object, name);
}

/** All that exists before the code runs. A property is a constant, unless compiled code assigns to it. */
export class Statics {
  private readonly heap: Heap;
  private readonly widths: Widths;
  private readonly names: Record<string, () => unknown>;
  private readonly identities = new Map<unknown, number>();
  private readonly memos = new Map<string, unknown>();
  /** What has been taken for a constant, and how to tell whether it still is. */
  private readonly constants = new Map<string, { name: string; isBulk: boolean; isSame(): boolean }>();
  private readonly variables = new Map<string, { object: object; name: string; bytes: ArrayBuffer }>();

  /** `names` has a getter for each top-level name of the bundle. */
  constructor(heap: Heap, widths: Widths, names: Record<string, () => unknown>) {
    this.heap = heap;
    this.widths = widths;
    this.names = names;
  }

  global(name: string, isWritten: boolean): Place {
    if (Object.hasOwn(this.names, name)) return this.property(this.names, name, isWritten, this.names[name]);
    if (Object.hasOwn(GLOBALS, name)) return fixed({ known: read(GLOBALS, name) });
    throw new Unsupported(`the name ${name} is not known`);
  }

  /** A variable is copied as it stands, like the arrays that it may have to agree with, such as a counter's stamps. */
  property(object: object, name: string, isWritten: boolean, get = (): unknown => Reflect.get(object, name)): Place {
    const key = this.keyOf([object, name]);
    read(object, name);
    const known = get();
    if (isWritten && !this.variables.has(key)) {
      this.variables.set(key, { object, name, bytes: new ArrayBuffer(8) });
      this.constants.delete(key);
      this.widths.hasGrown = true;
    }
    const holder = this.variables.get(key);
    if (holder)
      return this.widths.watching(
        holder,
        this.heap.slot(holder.bytes, this.widths.of(holder, { known }), Number(known)),
      );
    if (!Object.isFrozen(object))
      this.constants.set(key, { name, isBulk: false, isSame: () => Object.is(get(), known) });
    return fixed({ known });
  }

  /** An item of a plain list, at an index that is not known. */
  item(list: readonly unknown[], index: Value): Computed {
    const items = this.snapshot(list, 'a list', (item) => item);
    return this.lookUp(items, index);
  }

  field(choice: Computed, name: string): Computed {
    const { options = [] } = choice;
    for (const variable of this.variables.values())
      if (variable.name === name && options.includes(variable.object))
        throw new Unsupported(`${name} is assigned to, and also read through a list`);
    const fields = this.snapshot(options, name, (item) => (item == null ? undefined : read(Object(item), name)));
    return this.lookUp(fields, { ...choice, shape: Shape.Word });
  }

  /** Applies `fold` to every option now, so that only a lookup is left for run time. `keys` identify the fold. */
  map(choice: Computed, keys: unknown[], fold: (option: Known) => Value): Computed {
    const { options = [] } = choice;
    const results = this.memo([options, ...keys], () => options.map((known) => (fold({ known }) as Known).known));
    return this.lookUp(results, { ...choice, shape: Shape.Word });
  }

  /** Names a constant that has changed since compiling. Going through lists and arrays as well is slow. */
  findChange(inBulk: boolean): string | undefined {
    for (const { name, isBulk, isSame } of this.constants.values()) if ((inBulk || !isBulk) && !isSame()) return name;
    return inBulk ? this.heap.findChange() : undefined;
  }

  /** The same for the same objects. */
  keyOf(parts: unknown[]): string {
    for (const part of parts) if (!this.identities.has(part)) this.identities.set(part, this.identities.size);
    return parts.map((part) => this.identities.get(part)).join();
  }

  memo<Item>(keys: unknown[], make: () => Item): Item {
    const key = this.keyOf(keys);
    if (!this.memos.has(key)) this.memos.set(key, make());
    return this.memos.get(key) as Item;
  }

  private snapshot(list: readonly unknown[], name: string, get: (item: unknown) => unknown): unknown[] {
    return this.memo(['snapshot', list, name], () => {
      const items = list.map(get);
      const isSame = () => list.length === items.length && list.every((item, at) => Object.is(get(item), items[at]));
      this.constants.set(this.keyOf([items]), { name, isBulk: true, isSame });
      return items;
    });
  }

  /** Numbers and booleans are read from a table. Anything else stays a choice. */
  private lookUp(list: unknown[], index: Value): Computed {
    if (list.length === 0) return TRAP;
    const table = this.memo(['table', list], () => {
      if (list.every((item) => typeof item === 'number'))
        return list.every((item) => item === (item | 0)) ? Int32Array.from(list) : Float64Array.from(list);
      return list.every((item) => typeof item === 'boolean') ? Uint8Array.from(list, Number) : null;
    });
    const { isSettled } = computed(index);
    if (!table) return { shape: Shape.Choice, options: list, code: codeAs(index, Shape.Word), isSettled };
    const item = computed(this.heap.element(table, index).value);
    return table instanceof Uint8Array ? { ...item, shape: Shape.Truth } : item;
  }
}
