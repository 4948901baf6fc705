/** JavaScript's operators and `Math`, with the results that they have there. */

import type { Frame } from './frame.ts';
import {
  after,
  type Computed,
  codeAs,
  computed,
  isKnown,
  jumpIf,
  Shape,
  shapeOf,
  truthOf,
  Unsupported,
  type Value,
  widest,
} from './values.ts';
import { Op } from './wasm.ts';

type Folder = (a: number, b: number) => unknown;

/** The opcodes for words, longs and doubles. */
const COMPARISONS: Record<string, [Folder, ...number[]]> = {
  '===': [(a, b) => a === b, 0x46, 0x51, 0x61],
  '!==': [(a, b) => a !== b, 0x47, 0x52, 0x62],
  '<': [(a, b) => a < b, 0x48, 0x53, 0x63],
  '>': [(a, b) => a > b, 0x4a, 0x55, 0x64],
  '<=': [(a, b) => a <= b, 0x4c, 0x57, 0x65],
  '>=': [(a, b) => a >= b, 0x4e, 0x59, 0x66],
};

/** For longs and doubles. */
const SUMS: Record<string, [Folder, ...number[]]> = {
  '+': [(a, b) => a + b, 0x7c, 0xa0],
  '-': [(a, b) => a - b, 0x7d, 0xa1],
  '*': [(a, b) => a * b, 0x7e, 0xa2],
};

const BITS: Record<string, [Folder, number]> = {
  '&': [(a, b) => a & b, 0x71],
  '|': [(a, b) => a | b, 0x72],
  '^': [(a, b) => a ^ b, 0x73],
  '<<': [(a, b) => a << b, 0x74],
  '>>': [(a, b) => a >> b, 0x75],
  '>>>': [(a, b) => a >>> b, 0x76],
};

const OPERATORS: Record<string, [Folder, ...number[]]> = {
  ...COMPARISONS,
  ...SUMS,
  ...BITS,
  '/': [(a, b) => a / b],
  '%': [(a, b) => a % b],
};

const positiveWhole = (value: Value) =>
  isKnown(value) && shapeOf(value) === Shape.Word && Number(value.known) > 0 ? Number(value.known) : 0;

export function binary(operator: string, a: Value, b: Value): Value {
  if (!(operator in OPERATORS)) throw new Unsupported(`the operator ${operator}`);
  const [fold, ...opcodes] = OPERATORS[operator];
  if (isKnown(a) && isKnown(b)) return { known: fold(a.known as number, b.known as number) };
  const on = (shape: Shape, opcode: number, result = shape): Computed => ({
    shape: result,
    code: [codeAs(a, shape), codeAs(b, shape), opcode],
  });
  const shape = Math.max(Shape.Word, widest(a, b));
  if (shape === Shape.Nothing) throw new Unsupported('undefined is used as a number');
  if (operator in COMPARISONS) return on(shape, opcodes[shape - Shape.Word], Shape.Truth);
  if (operator in SUMS) return shape === Shape.Double ? on(shape, opcodes[1]) : on(Shape.Long, opcodes[0]);
  if (operator === '/') {
    const isSmall = shapeOf(a) === Shape.Word && shape !== Shape.Double;
    const isWhole = shape !== Shape.Double && positiveWhole(b) > 0;
    return {
      ...on(Shape.Double, Op.F64Divide),
      isSmall,
      quotient: isWhole ? [computed(a), positiveWhole(b)] : undefined,
    };
  }
  if (operator === '%') {
    if (shape === Shape.Double) throw new Unsupported('the remainder of a fraction');
    return on(shape, shape === Shape.Word ? Op.I32Remainder : Op.I64Remainder);
  }
  const bits = on(Shape.Word, opcodes[0]);
  const mayUseTopBit = operator === '>>>' && positiveWhole(b) % 32 === 0;
  return mayUseTopBit ? { shape: Shape.Long, code: [bits.code, Op.UnsignedI32ToI64] } : bits;
}

export function unary(operator: string, value: Value): Value {
  if (operator === '!') {
    if (isKnown(value)) return { known: !value.known };
    return {
      shape: Shape.Truth,
      code: [truthOf(value), Op.I32IsZero],
      jump: (when, label) => jumpIf(value, !when, label),
    };
  }
  if (operator === 'typeof' && isKnown(value)) return { known: typeof value.known };
  // The bundler writes `undefined` so.
  if (operator === 'void' && isKnown(value)) return { known: undefined };
  if (operator === '~') return binary('^', value, { known: -1 });
  if (operator !== '-') throw new Unsupported(`the operator ${operator}`);
  return !isKnown(value) && value.shape === Shape.Double
    ? onDouble(value, Op.F64Negate)
    : binary('-', { known: 0 }, value);
}

function onDouble(value: Value, opcode: Op): Computed {
  const isWhole = opcode === Op.F64Floor || opcode === Op.F64Ceiling;
  return { shape: Shape.Double, isWhole, code: [codeAs(value, Shape.Double), opcode] };
}

/** `a` if it compares so with `b`, and otherwise `b`, without a branch. */
function pick(frame: Frame, operator: '<' | '>', first: Value, second: Value): Value {
  // A comparison would lose a NaN.
  if (widest(first, second) === Shape.Double) {
    const opcode = operator === '<' ? Op.F64Min : Op.F64Max;
    return { shape: Shape.Double, code: [codeAs(first, Shape.Double), codeAs(second, Shape.Double), opcode] };
  }
  const [[keepA, a], [keepB, b]] = [frame.keep(first), frame.keep(second)];
  const shape = widest(a, b);
  return {
    shape,
    code: [keepA, keepB, codeAs(a, shape), codeAs(b, shape), truthOf(binary(operator, a, b)), Op.Select],
  };
}

function floor(value: Value): Value {
  if (shapeOf(value) !== Shape.Double) return value;
  const [dividend, divisor = 0] = computed(value).quotient ?? [];
  if (!dividend || (divisor & (divisor - 1)) !== 0) return onDouble(value, Op.F64Floor);
  const shift = { known: 31 - Math.clz32(divisor) };
  return { shape: Shape.Long, code: [codeAs(dividend, Shape.Long), codeAs(shift, Shape.Long), Op.I64ShiftRight] };
}

function withKept(frame: Frame, value: Value, use: (kept: Value) => Value): Value {
  const [code, kept] = frame.keep(value);
  return after(code, use(kept));
}

function sign(value: Value): Value {
  const whole = binary('-', binary('>', value, { known: 0 }), binary('<', value, { known: 0 }));
  if (shapeOf(value) !== Shape.Double) return whole;
  const isNumber = truthOf(binary('===', value, value));
  return { shape: Shape.Double, code: [codeAs(whole, Shape.Double), codeAs(value, Shape.Double), isNumber, Op.Select] };
}

export const MATH = new Map<unknown, (frame: Frame, values: Value[]) => Value>([
  [Math.min, (frame, values) => values.reduce((a, b) => pick(frame, '<', a, b))],
  [Math.max, (frame, values) => values.reduce((a, b) => pick(frame, '>', a, b))],
  [
    Math.abs,
    (frame, [value]) =>
      shapeOf(value) === Shape.Double
        ? onDouble(value, Op.F64Absolute)
        : withKept(frame, value, (kept) => pick(frame, '>', kept, unary('-', kept))),
  ],
  [Math.sign, (frame, [value]) => withKept(frame, value, sign)],
  [Math.floor, (_, [value]) => floor(value)],
  [Math.ceil, (_, [value]) => onDouble(value, Op.F64Ceiling)],
  [Math.sqrt, (_, [value]) => ({ ...onDouble(value, Op.F64SquareRoot), isSmall: shapeOf(value) !== Shape.Double })],
  [Math.clz32, (_, [value]) => ({ shape: Shape.Word, code: [codeAs(value, Shape.Word), Op.I32LeadingZeros] })],
  [
    Math.imul,
    (_, [a, b]) => ({ shape: Shape.Word, code: [codeAs(a, Shape.Word), codeAs(b, Shape.Word), Op.I32Multiply] }),
  ],
]);
