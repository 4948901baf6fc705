import { type FunctionExpression, type ObjectExpression, type Property, parseExpressionAt } from 'acorn';
import { type Context, Frame, fixed, type Place, Widths } from './frame.ts';
import { type Heap, wordsOf } from './heap.ts';
import { bind, performAll } from './statements.ts';
import {
  after,
  codeAs,
  computed,
  isKnown,
  isPlain,
  type Known,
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

function parseFunction(callee: { name: string }): FunctionExpression {
  const source = String(callee);
  // What is built in has no source, and an arrow may close over names that cannot be reached from here.
  if (source.includes('[native code]') || /^(\(|[\w$]+\s*=>)/.test(source))
    throw new Unsupported(`${callee.name} is not written as a function or a method`);
  const isMethod = !source.startsWith('function');
  const node = parseExpressionAt(isMethod ? `{${source}}` : source, 0, { ecmaVersion: 'latest' });
  return (isMethod ? ((node as ObjectExpression).properties[0] as Property).value : node) as FunctionExpression;
}

function remembered<Key, Item>(map: Map<Key, Item>, key: Key, make: () => Item): Item {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Item;
}

/** Compiles functions, and all that they call, for the very objects that they are given. */
export class Program {
  readonly heap: Heap;
  readonly widths = new Widths();
  private readonly scope: object;
  private readonly trees = new Map<object, FunctionExpression>();
  private readonly identities = new Map<unknown, number>();
  private readonly numbers = new Map<number[], Int32Array>();
  /** The properties that compiled code assigns to. All others are constants. */
  private readonly variables = new Map<object, Map<string, object>>();
  private readonly tooLarge = new Set<string>();
  private readonly underWay = new Set<object>();
  private functions: WasmFunction[] = [];
  private compiled = new Map<string, [index: number, result: Shape]>();

  /** `scope` has whatever the functions name that is not their own, but for JavaScript's globals. */
  constructor(heap: Heap, scope: object) {
    this.heap = heap;
    this.scope = scope;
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
    if (!(name in this.scope || name in globalThis)) throw new Unsupported(`the name ${name} is not known`);
    return this.property(name in this.scope ? this.scope : globalThis, name, isWritten);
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

  numbersOf(list: number[]): Int32Array {
    return remembered(this.numbers, list, () => wordsOf(list));
  }

  call(callee: { name: string }, self: unknown, values: Value[], frame: Frame): Value {
    const tree = remembered(this.trees, callee, () => parseFunction(callee));
    const identity = (known: unknown) => remembered(this.identities, known, () => this.identities.size);
    const roleOf = (value: Value) =>
      isPlain(value) ? (computed(value).fields ?? '') : identity((value as Known).known);
    const key = [identity(callee), identity(self), ...values.map(roleOf)].join(' ');
    if (this.underWay.has(callee)) throw new Unsupported(`a call back to ${callee.name}`);
    this.underWay.add(callee);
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
      this.underWay.delete(callee);
    }
  }

  private callApart(name: string, tree: FunctionExpression, self: unknown, values: Value[], role: string): Value {
    // Words are passed as longs, or there would be a copy of the function for each mix of the two.
    const shapes = values.filter(isPlain).map((value) => (shapeOf(value) === Shape.Word ? Shape.Long : shapeOf(value)));
    const [index, shape] = remembered(this.compiled, `${role} ${shapes}`, () => {
      const frame = new Frame();
      const own = values.map((value) =>
        isPlain(value) ? frame.local(shapes[frame.types.length], computed(value).fields).value : value,
      );
      const result = this.expand(tree, self, own, frame);
      return [this.add(name, frame, shapes.length, result, false), shapeOf(result)];
    });
    return {
      shape,
      code: [values.filter(isPlain).map((value, place) => codeAs(value, shapes[place])), Op.Call, unsigned(index)],
    };
  }

  private expand({ params, body }: FunctionExpression, self: unknown, values: Value[], frame: Frame): Value {
    const context: Context = { program: this, frame, self, names: new Map(), exit: {}, returns: [] };
    const entry = params.map((pattern, place) => bind(pattern, values[place] ?? { known: undefined }, false, context));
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
