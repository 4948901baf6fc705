import type { Function as FunctionNode } from 'acorn';
import { evaluate } from './expressions.ts';
import { type Context, Frame, fixed, type Place, Widths } from './frame.ts';
import type { Heap } from './heap.ts';
import { sourceOf } from './source.ts';
import { bind, performAll } from './statements.ts';
import {
  after,
  type Computed,
  codeAs,
  computed,
  isKnown,
  isPlain,
  type Known,
  optionsOf,
  Shape,
  shapeOf,
  typeOf,
  Unsupported,
  type Value,
  widest,
} from './values.ts';
import { block, encodeModule, Op, sizeOf, unsigned, type WasmFunction } from './wasm.ts';

/** A function up to about this many bytes is copied into its callers. V8 inlines no WebAssembly by itself. */
const INLINED_BYTES = 900;
const MAX_PASSES = 12;

function remembered<Key, Item>(map: Map<Key, Item>, key: Key, make: () => Item): Item {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Item;
}

/** Compiles functions, and all that they call, for the very objects that they are given. */
export class Program {
  readonly heap: Heap;
  readonly widths = new Widths();
  private readonly scope: object = Object.assign(Object.create(null), {
    Math,
    Atomics,
    Number,
    undefined,
    NaN,
    Infinity,
  });
  private readonly identities = new Map<unknown, number>();
  private readonly memos = new Map<string, unknown>();
  /** The properties that compiled code assigns to. All others are constants. */
  private readonly variables = new Map<object, Map<string, object>>();
  private readonly tooLarge = new Set<string>();
  private readonly underWay = new Set<string>();
  private functions: WasmFunction[] = [];
  private compiled = new Map<string, [index: number, result: Computed]>();

  /** `names` has a getter for each top-level name of the bundle. */
  constructor(heap: Heap, names: Record<string, () => unknown>) {
    this.heap = heap;
    for (const [name, get] of Object.entries(names)) Object.defineProperty(this.scope, name, { get });
  }

  /** Each is exported by its name. `entry` compiles its body, given the frame and its parameters, which are words. */
  build(entries: { name: string; parameters: number; entry(frame: Frame, values: Value[]): Value }[]) {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      this.widths.hasGrown = false;
      this.functions = [];
      this.compiled = new Map();
      for (const { name, parameters, entry } of entries) {
        const frame = new Frame();
        const values = Array.from({ length: parameters }, () => frame.local(Shape.Word).value);
        this.add(name, frame, parameters, entry(frame, values), true);
      }
      if (!this.widths.hasGrown) return encodeModule(this.functions);
    }
    throw new Unsupported('the widths of its variables do not settle');
  }

  global(name: string, isWritten: boolean): Place {
    if (!(name in this.scope)) throw new Unsupported(`the name ${name} is not known`);
    return this.property(this.scope, name, isWritten);
  }

  /** A variable is copied as it stands, like the arrays that it may have to agree with, such as a counter's stamps. */
  property(object: object, name: string, isWritten: boolean): Place {
    const first = { known: Reflect.get(object, name) };
    if (isWritten && !this.variables.get(object)?.has(name)) {
      remembered(this.variables, object, () => new Map()).set(name, {});
      this.widths.hasGrown = true;
    }
    const holder = this.variables.get(object)?.get(name);
    if (!holder) return fixed(first);
    return this.widths.watching(holder, this.heap.slot(holder, this.widths.of(holder, first), Number(first.known)));
  }

  /** An item of a plain list. Numbers and booleans are read from a table; anything else stays a choice. */
  item(list: readonly unknown[], index: Value): Computed {
    const isAll = (type: string) => list.every((item) => typeof item === type);
    const table = this.memo(['table', list], () => {
      const numbers = list as number[];
      if (list.length > 0 && isAll('boolean')) return Uint8Array.from(numbers);
      if (!isAll('number')) return null;
      return numbers.every((item) => item === (item | 0)) ? Int32Array.from(numbers) : Float64Array.from(numbers);
    });
    if (!table) return { shape: Shape.Choice, options: list, code: codeAs(index, Shape.Word) };
    const item = computed(this.heap.element(table, index).value);
    return table instanceof Uint8Array ? { ...item, shape: Shape.Truth } : item;
  }

  /** Applies `fold` to every option now, so that only a lookup is left for run time. `keys` identify the fold. */
  map({ options = [], code, isSettled }: Computed, keys: unknown[], fold: (option: Known) => Value): Computed {
    const results = this.memo([options, ...keys], () => options.map((known) => (fold({ known }) as Known).known));
    const item = this.item(results, { shape: Shape.Word, code });
    return item.options ? { ...item, isSettled } : item;
  }

  private keyOf(parts: unknown[]): string {
    return parts.map((part) => remembered(this.identities, part, () => this.identities.size)).join();
  }

  private memo<Item>(keys: unknown[], make: () => Item): Item {
    return remembered(this.memos, this.keyOf(keys), make) as Item;
  }

  call(callee: { name: string }, self: Value, values: Value[], frame: Frame): Value {
    const { tree } = this.memo(['source', callee], () => sourceOf(callee));
    // One copy serves all numbers, but each known object gets its own.
    const roles = [self, ...values].flatMap((value) =>
      isPlain(value) ? [1, optionsOf(value)] : [0, (value as Known).known],
    );
    const key = this.keyOf([callee, ...roles]);
    if (this.underWay.has(key)) throw new Unsupported(`a call back to ${callee.name}`);
    this.underWay.add(key);
    try {
      if (!this.tooLarge.has(key)) {
        const locals = frame.types.length;
        const result = this.expand(tree, self, values, frame);
        const given = values.reduce(
          (sum, value) => sum + (isKnown(value) ? 0 : sizeOf(value.code, Number.POSITIVE_INFINITY)),
          0,
        );
        if (isKnown(result) || sizeOf(result.code, given + INLINED_BYTES) - given <= INLINED_BYTES) return result;
        frame.types.length = locals;
        this.tooLarge.add(key);
      }
      return this.callApart(callee.name, tree, self, values, key);
    } catch (error) {
      if (error instanceof Unsupported) error.message += `, in ${callee.name}`;
      throw error;
    } finally {
      this.underWay.delete(key);
    }
  }

  private callApart(name: string, tree: FunctionNode, self: Value, values: Value[], role: string): Value {
    // Words are passed as longs, or there would be a copy of the function for each mix of the two.
    const shapes = values.filter(isPlain).map((value) => (shapeOf(value) === Shape.Word ? Shape.Long : shapeOf(value)));
    const [index, { shape, options }] = remembered(this.compiled, `${role} ${shapes}`, () => {
      const frame = new Frame();
      const own = values.map((value) =>
        isPlain(value) ? frame.local(shapes[frame.types.length], optionsOf(value)).value : value,
      );
      const result = this.expand(tree, self, own, frame);
      return [this.add(name, frame, shapes.length, result, false), computed(result)];
    });
    return {
      shape,
      options,
      code: [values.filter(isPlain).map((value, place) => codeAs(value, shapes[place])), Op.Call, unsigned(index)],
    };
  }

  private expand({ params, body }: FunctionNode, self: Value, values: Value[], frame: Frame): Value {
    const context: Context = { program: this, frame, self, names: new Map(), exit: {}, returns: [] };
    const kept = values.map((value) => frame.keep(value));
    const entry = [
      kept.map(([code]) => code),
      params.map((pattern, place) => bind(pattern, kept[place]?.[1] ?? { known: undefined }, false, context)),
    ];
    if (body.type !== 'BlockStatement') return after(entry, evaluate(body, context));
    const { code, last } = performAll(body.body, context);
    const { returns, exit } = context;
    if (last && returns.length === 1) return after([entry, last[0]], last[1]);
    const shape = returns.length === 0 ? Shape.Nothing : widest(...returns.map(([value]) => value));
    for (const [value, result] of returns) result.push(codeAs(value, shape));
    return { shape, code: [entry, block(exit, typeOf(shape), [code, shape === Shape.Nothing ? [] : Op.Unreachable])] };
  }

  private add(name: string, { types }: Frame, count: number, result: Value, isExported: boolean): number {
    const { shape, code: body } = computed(result);
    const [parameters, locals] = [types.slice(0, count), types.slice(count)];
    return this.functions.push({ name, isExported, parameters, locals, result: typeOf(shape), body }) - 1;
  }
}
