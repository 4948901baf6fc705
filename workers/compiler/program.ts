import type { AnyNode } from 'acorn';
import { Checks } from './checks.ts';
import type { Compilation, Context } from './context.ts';
import { evaluate } from './expressions.ts';
import { Frame, fixed, Widths } from './frame.ts';
import type { Heap } from './heap.ts';
import { type Source, sourceOf } from './source.ts';
import { bind, performAll } from './statements.ts';
import { Statics } from './statics.ts';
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
import { block, call, encodeModule, Op, sizeOf, type WasmFunction } from './wasm.ts';

/** A function up to about this many bytes is copied into its callers. V8 inlines no WebAssembly by itself. */
const INLINED_BYTES = 900;
const MAX_PASSES = 12;

/** Compiles an exported function's body, given its frame and its two parameters, which are words. */
export type Entry = (frame: Frame, values: Value[]) => Value;

function inFunction<Result>({ title }: Source, compile: () => Result): Result {
  try {
    return compile();
  } catch (error) {
    if (error instanceof Unsupported) error.message += `, in ${title}`;
    throw error;
  }
}

/** Compiles functions, and all that they call, for the very objects that they are given. */
export class Program implements Compilation {
  readonly heap: Heap;
  readonly widths = new Widths();
  readonly statics: Statics;
  readonly checks: Checks | null;
  private readonly sources = new Map<object, Source>();
  /** Only in a survey: how to compile each branch that was left out, or null once it has been. */
  private branches?: Map<AnyNode, (() => unknown) | null>;
  private readonly tooLarge = new Set<string>();
  private readonly underWay = new Set<string>();
  private functions: WasmFunction[] = [];
  private compiled = new Map<string, [index: number, result: Computed]>();

  constructor(heap: Heap, names: Record<string, () => unknown>, isChecked = false) {
    this.heap = heap;
    this.statics = new Statics(heap, this.widths, names);
    this.checks = isChecked ? new Checks() : null;
  }

  /** A module that exports each entry by its index. */
  build(entries: Entry[]): Uint8Array<ArrayBuffer> {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      this.widths.hasGrown = false;
      this.functions = [];
      this.compiled = new Map();
      for (const [index, entry] of entries.entries()) {
        const frame = new Frame();
        const values = [frame.local(Shape.Word).value, frame.local(Shape.Word).value];
        this.add(`${index}`, frame, values.length, entry(frame, values), true);
      }
      if (!this.widths.hasGrown) return encodeModule(this.functions);
    }
    throw new Unsupported('the widths of its variables do not settle');
  }

  /** Another `memory` must be laid out as the heap's is, and hold a copy of the heap's pages. */
  instantiate(
    code: Uint8Array | WebAssembly.Module,
    memory = this.heap.memory,
  ): Record<number, (a: number, b: number) => number> {
    const { outside } = this.heap;
    const env = {
      memory,
      fail: this.checks?.fail ?? (() => {}),
      load: (array: number, index: number) => outside[array][index],
      store(array: number, index: number, value: number) {
        outside[array][index] = value;
      },
    };
    return new WebAssembly.Instance(code instanceof Uint8Array ? new WebAssembly.Module(code) : code, { env }).exports;
  }

  /** Compiles every branch, even those that these objects rule out, and returns all the functions that it met. */
  survey(entries: Entry[]): Source[] {
    this.branches = new Map();
    this.build(entries);
    for (const compile of this.branches.values()) compile?.();
    return [...this.sources.values()];
  }

  take(branch: AnyNode): void {
    this.branches?.set(branch, null);
  }

  skip(branch: AnyNode, source: Source, compile: () => unknown): void {
    if (!this.branches?.has(branch)) this.branches?.set(branch, () => inFunction(source, compile));
  }

  call(callee: { name: string }, self: Value, values: Value[], frame: Frame): Value {
    const source = this.sources.get(callee) ?? sourceOf(callee);
    this.sources.set(callee, source);
    // One copy serves all numbers, but each known object gets its own.
    const roleOf = (value: Value) => (isPlain(value) ? [1, optionsOf(value)] : [0, (value as Known).known]);
    const key = this.statics.keyOf([callee, ...[self, ...values].flatMap(roleOf)]);
    if (this.underWay.has(key)) throw new Unsupported(`a call back to ${callee.name}`);
    this.underWay.add(key);
    const result = inFunction(
      source,
      () => this.inline(source, self, values, key, frame) ?? this.callApart(source, self, values, key),
    );
    this.underWay.delete(key);
    return result;
  }

  private inline(source: Source, self: Value, values: Value[], key: string, frame: Frame): Value | null {
    if (this.tooLarge.has(key)) return null;
    const locals = frame.types.length;
    const result = this.expand(source, self, values, frame);
    const given = sizeOf(
      values.map((value) => (isKnown(value) ? [] : value.code)),
      Number.POSITIVE_INFINITY,
    );
    if (isKnown(result) || sizeOf(result.code, given + INLINED_BYTES) - given <= INLINED_BYTES) return result;
    frame.types.length = locals;
    this.tooLarge.add(key);
    return null;
  }

  private callApart(source: Source, self: Value, values: Value[], role: string): Value {
    // Words are passed as longs, or there would be a copy of the function for each mix of the two.
    const passed = values.filter(isPlain);
    const shapes = passed.map((value) => (shapeOf(value) === Shape.Word ? Shape.Long : shapeOf(value)));
    const key = `${role} ${shapes}`;
    if (!this.compiled.has(key)) {
      const frame = new Frame();
      const own = values.map((value) =>
        isPlain(value) ? frame.local(shapes[frame.types.length], optionsOf(value)).value : value,
      );
      const result = computed(this.expand(source, self, own, frame));
      this.compiled.set(key, [this.add(source.name, frame, shapes.length, result, false), result]);
    }
    const [index, { shape, options }] = this.compiled.get(key) as [number, Computed];
    return { shape, options, code: [passed.map((value, place) => codeAs(value, shapes[place])), call(index)] };
  }

  private expand(source: Source, self: Value, values: Value[], frame: Frame): Value {
    const { id, params, body } = source.tree;
    // A function expression's own name hides a top-level one.
    const names = new Map(id ? [[id.name, fixed({ known: source.callee })]] : []);
    const context: Context = { program: this, source, frame, self, names, exit: {}, returns: [] };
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
