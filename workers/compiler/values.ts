import {
  block,
  branch,
  branchIf,
  type Code,
  type Label,
  Op,
  SATURATE_TO_I64,
  signed,
  sizeOf,
  unsigned,
  ValueType,
} from './wasm.ts';

/** In order of width: each of the first four holds whatever the ones before it do. */
export const enum Shape {
  Truth,
  Word,
  /** Sums and products of whole numbers, which are exact as far as a double's are. */
  Long,
  Double,
  /** An index into a list of known things that are not all numbers. */
  Choice,
  Nothing,
}

/** What is known while compiling: a setting, a column, a function. */
export interface Known {
  known: unknown;
}

/** What code leaves on the stack. */
export interface Computed {
  shape: Shape;
  code: Code;
  /** It reads a local that is never written again, and so needs no copy. */
  isSettled?: boolean;
  /** For a choice, the list. */
  options?: readonly unknown[];
  /** For `&&`, `||` and `!`: code that leaves a block if the value is as given, without working the value out. */
  jump?(when: boolean, label: Label): Code;
  /** For a whole number over a known one, which rounding can then do without a double. */
  quotient?: [dividend: Computed, divisor: number];
  /** A double that has been rounded already. */
  isWhole?: boolean;
  /** A double that is under 2^51 if it is finite. */
  isSmall?: boolean;
}

export type Value = Known | Computed;

export class Unsupported extends Error {}

export const isKnown = (value: Value): value is Known => 'known' in value;

export const optionsOf = (value: Value) => (value as Computed).options;

/** Stands where JavaScript would throw, such as a property of null. Its shape converts to any number. */
export const TRAP: Computed = { shape: Shape.Truth, code: Op.Unreachable, isSettled: true };

const TYPES = [ValueType.I32, ValueType.I32, ValueType.I64, ValueType.F64, ValueType.I32, ValueType.None];

export const typeOf = (shape: Shape): ValueType => TYPES[shape];

export const word = (value: number): Code => [Op.I32Const, signed(value | 0)];

export function isPlain(value: Value): boolean {
  return isKnown(value) ? typeof value.known === 'number' || typeof value.known === 'boolean' : value !== TRAP;
}

export function shapeOf(value: Value): Shape {
  if (!isKnown(value)) return value.shape;
  const { known } = value;
  if (known === undefined) return Shape.Nothing;
  if (typeof known === 'boolean') return Shape.Truth;
  if (typeof known !== 'number') throw new Unsupported(`a value of type ${typeof known} must be known while compiling`);
  return known === (known | 0) ? Shape.Word : Number.isSafeInteger(known) ? Shape.Long : Shape.Double;
}

export function widest(...values: Value[]): Shape {
  if (values.some(optionsOf)) throw new Unsupported('an item of a list is used as a number');
  return Math.max(Shape.Truth, ...values.map(shapeOf));
}

function constant(value: number, shape: Shape): Code {
  if (shape === Shape.Nothing) return [];
  if (shape === Shape.Double) return [Op.F64Const, [...new Uint8Array(Float64Array.of(value).buffer)]];
  return shape === Shape.Long ? [Op.I64Const, signed(Math.trunc(value))] : word(value);
}

/** Adding this to a whole double leaves its value in the low bits. V8's own conversion checks the range, and is slower. */
const SMALL_LOW_BITS: Code = [constant(1.5 * 2 ** 52, Shape.Double), Op.F64Add, Op.BitsOfF64];

/** Turns a whole double into a long with the same low 32 bits. Past 2^51 the sum has another exponent, and is no use. */
function lowBits(f64: number, i64: number): Code {
  const [done, double] = [{}, (value: number) => constant(value, Shape.Double)];
  const [whole, bits] = [unsigned(f64), unsigned(i64)];
  const isInRange = [Op.LocalGet, bits, Op.I64Const, 52, Op.I64ShiftRight, Op.I64Const, signed(0x433), Op.I64Equal];
  const highPart = [
    Op.LocalGet,
    whole,
    double(2 ** -32),
    Op.F64Multiply,
    Op.F64Truncate,
    double(-(2 ** 32)),
    Op.F64Multiply,
  ];
  return [
    [Op.LocalTee, whole, SMALL_LOW_BITS, Op.LocalSet, bits],
    block(done, ValueType.I64, [
      [Op.LocalGet, bits, branchIf(isInRange, done), Op.Drop],
      [Op.LocalGet, whole, highPart, Op.F64Add, SATURATE_TO_I64],
    ]),
  ];
}

/** Narrowing is only ever to a word, and is as `| 0` does it: toward zero, and then to the low 32 bits. */
export function codeAs(value: Value, shape: Shape): Code {
  const from = shapeOf(value);
  if (isKnown(value)) return constant(Number(value.known), shape);
  const { code, quotient, isWhole, isSmall } = value;
  if (from === shape || (from === Shape.Truth && shape === Shape.Word)) return code;
  if (shape === Shape.Nothing) return [code, Op.Drop];
  if (from > Shape.Double || shape > Shape.Double) throw new Unsupported('a number is mixed with something else');
  if (shape === Shape.Double) return [code, from === Shape.Long ? Op.I64ToF64 : Op.I32ToF64];
  if (shape === Shape.Word) return [codeAs(value, Shape.Long), Op.I64ToI32];
  if (from !== Shape.Double) return [code, Op.I32ToI64];
  if (quotient) return [codeAs(quotient[0], Shape.Long), constant(quotient[1], Shape.Long), Op.I64Divide];
  return [code, isWhole ? [] : Op.F64Truncate, isSmall ? SMALL_LOW_BITS : { withScratch: lowBits }];
}

export function computed(value: Value): Computed {
  return isKnown(value) ? { shape: shapeOf(value), code: codeAs(value, shapeOf(value)) } : value;
}

/** Runs `first`, which leaves nothing, and then gives the value. */
export function after(first: Code, value: Value): Value {
  if (sizeOf(first, 0) === 0) return value;
  const { shape, code, options, isWhole, isSmall, jump } = computed(value);
  return {
    shape,
    options,
    isWhole,
    isSmall,
    code: [first, code],
    jump: jump && ((when, label) => [first, jump(when, label)]),
  };
}

/** Only a boolean will do, since `a || b` on numbers means something else. */
export function truthOf(value: Value): Code {
  if (shapeOf(value) !== Shape.Truth) throw new Unsupported('a condition is not a boolean');
  return codeAs(value, Shape.Truth);
}

export function jumpIf(test: Value, when: boolean, label: Label): Code {
  return computed(test).jump?.(when, label) ?? branchIf([truthOf(test), when ? [] : Op.I32IsZero], label);
}

/** One of two pieces of code, each of which leaves a `result`. */
export function choose(test: Value, result: ValueType, yes: Code, no: Code): Code {
  const [done, otherwise] = [{}, {}];
  return block(done, result, [
    block(otherwise, ValueType.None, [jumpIf(test, false, otherwise), yes, branch(done)]),
    no,
  ]);
}
