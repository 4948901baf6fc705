import type { AnyNode, AssignmentExpression, CallExpression, MemberExpression, UpdateExpression } from 'acorn';
import type { ColumnArray } from '../sim/index.ts';
import { BLOCK_ROWS } from '../sim/index.ts';
import { binary, MATH, unary } from './arithmetic.ts';
import type { Context } from './context.ts';
import { fixed, type Place } from './frame.ts';
import {
  after,
  type Computed,
  choose,
  codeAs,
  isKnown,
  isPlain,
  jumpIf,
  type Known,
  optionsOf,
  Shape,
  TRAP,
  truthOf,
  typeOf,
  Unsupported,
  type Value,
  widest,
} from './values.ts';
import { type AddressIn, type BlockCompiler, VECTORS } from './vectors.ts';
import { ATOMIC_ADD, block, type Code, jumpTable, type Label, Op, ValueType } from './wasm.ts';

const MAX_ARMS = 256;
/** The rest of a chain, once `?.` has met null or undefined. */
const SKIPPED: Known = { known: undefined };

const isNullish = (value: Value) => isKnown(value) && value.known == null;

/** Compiles `use` once for each option of a choice, behind a jump table. Names for the same choice are known in each arm. */
export function split(value: Value, context: Context, use: (one: Value, context: Context) => Value): Value {
  if (isKnown(value) || !value.options) return use(value, context);
  if (value.options.length > MAX_ARMS) throw new Unsupported(`a choice among more than ${MAX_ARMS}`);
  const arms = value.options.map((known, index) => {
    const names = new Map(context.names);
    for (const [name, place] of names) {
      const { code, options } = place.value as Computed;
      if (options && code === value.code) names.set(name, fixed({ known: options[index] }));
    }
    return use({ known }, { ...context, names });
  });
  const shape = widest(...arms);
  const codes = arms.map((arm) => codeAs(arm, shape));
  return { shape, code: jumpTable(value.code, typeOf(shape), codes) };
}

export function memberOf(object: Value, key: Value, node: AnyNode, context: Context, isWritten = false): Place {
  const { program, frame } = context;
  if (object === TRAP || isNullish(object)) return { prepare: [], value: TRAP, store: () => TRAP.code };
  const name = isKnown(key) && typeof key.known === 'string' ? key.known : undefined;
  if (!isKnown(object)) {
    if (!object.options) throw new Unsupported('a property of a number');
    if (name === undefined) return fixed(split(object, context, (one) => memberOf(one, key, node, context).value));
    return fixed(program.statics.field(object, name));
  }
  const { known } = object;
  const index = ({ length }: ArrayLike<unknown>) => program.checks?.index(key, length, node, context) ?? key;
  if (name === undefined && ArrayBuffer.isView(known))
    return program.heap.element(known as ColumnArray, index(known as ColumnArray), isWritten ? frame : undefined);
  if (Array.isArray(known) && isWritten) throw new Unsupported('a plain list is assigned to');
  if (isKnown(key)) return program.statics.property(Object(known), String(key.known), isWritten);
  if (!Array.isArray(known)) throw new Unsupported('a key that is not known while compiling');
  return fixed(program.statics.item(known, index(known)));
}

export const keyOf = (key: AnyNode, isComputed: boolean, context: Context): Value =>
  !isComputed && key.type === 'Identifier' ? { known: key.name } : evaluate(key, context);

function member(node: MemberExpression, object: Value, context: Context, isWritten = false): Place {
  if (object === SKIPPED || (node.optional && isNullish(mayBeAbsent(node.object, object)))) return fixed(SKIPPED);
  return memberOf(object, keyOf(node.property, node.computed, context), node, context, isWritten);
}

/** For a value that is tested for undefined, which compiled code never gets from an index that is out of range. */
function mayBeAbsent(node: AnyNode, value: Value): Value {
  if (isKnown(value) || value === TRAP) return value;
  if (value.shape === Shape.Nothing || (node.type === 'MemberExpression' && node.computed))
    throw new Unsupported('a test for undefined on something that is not known while compiling');
  return value;
}

function placeOf(node: AnyNode, context: Context, isWritten: boolean): Place {
  if (node.type === 'MemberExpression') return member(node, evaluate(node.object, context), context, isWritten);
  if (node.type !== 'Identifier') throw new Unsupported(`assigning to a ${node.type}`);
  return context.names.get(node.name) ?? context.program.statics.global(node.name, isWritten);
}

/** Gives `value` in place of a branch that cannot be reached. */
function skip(branch: AnyNode, value: Value, context: Context): Value {
  context.program.skip(branch, context.source, () => evaluate(branch, context));
  return value;
}

function calculate(operator: string, a: Value, b: Value, node: AnyNode, context: Context): Value {
  return context.program.checks?.binary(operator, a, b, node, context) ?? binary(operator, a, b);
}

function logical(operator: string, left: Value, right: AnyNode, context: Context): Value {
  const settling = operator === '||';
  if (isKnown(left)) return Boolean(left.known) === settling ? skip(right, left, context) : evaluate(right, context);
  const second = evaluate(right, context);
  const [yes, no] = settling ? [{ known: true }, second] : [second, { known: false }];
  const jump = (when: boolean, label: Label): Code => {
    const past = {};
    return block(past, ValueType.None, [
      jumpIf(left, settling, when === settling ? label : past),
      jumpIf(second, when, label),
    ]);
  };
  return { shape: Shape.Truth, code: choose(left, ValueType.I32, truthOf(yes), truthOf(no)), jump };
}

function orElse(left: Value, right: AnyNode, context: Context): Value {
  if (isNullish(left)) return evaluate(right, context);
  if (isKnown(left) || !left.options) return skip(right, left, context);
  const fallback = evaluate(right, context);
  if (!isKnown(fallback)) throw new Unsupported('?? between two things that are not known while compiling');
  return context.program.statics.map(left, ['??', fallback.known], (one) => (isNullish(one) ? fallback : one));
}

export function compare(operator: '===' | '!==', a: Value, b: Value, context: Context): Value {
  const [value, other] = isKnown(a) ? [b, a] : [a, b];
  if (isKnown(value) || !isKnown(other)) return binary(operator, a, b);
  if (value.options)
    return context.program.statics.map(value, [operator, other.known], (one) => binary(operator, one, other));
  if (isPlain(other)) return binary(operator, a, b);
  // A number or a boolean never equals anything else.
  return after(value.isSettled ? [] : codeAs(value, Shape.Nothing), { known: operator === '!==' });
}

function assign(node: AssignmentExpression, context: Context): Value {
  const place = placeOf(node.left, context, true);
  const sign = node.operator.slice(0, -1);
  const result =
    sign === ''
      ? evaluate(node.right, context)
      : sign === '||' || sign === '&&'
        ? logical(sign, place.value, node.right, context)
        : calculate(sign, place.value, evaluate(node.right, context), node, context);
  const [keep, kept] = context.frame.keep(result);
  return after([place.prepare, keep, place.store(kept)], kept);
}

function update({ argument, operator, prefix }: UpdateExpression, context: Context): Value {
  const place = placeOf(argument, context, true);
  const [keep, old] = context.frame.keep(place.value);
  const next = binary(operator[0], old, { known: 1 });
  return after([place.prepare, keep, place.store(next)], prefix ? next : old);
}

function call(node: CallExpression, outer: Context): Value {
  const { callee } = node;
  const callOn = (self: Value, target: Value, context: Context) =>
    split(target, context, (one, inner) => invoke(node, one, self, inner));
  if (callee.type !== 'MemberExpression') return callOn({ known: undefined }, evaluate(callee, outer), outer);
  return split(evaluate(callee.object, outer), outer, (self, context) =>
    callOn(self, member(callee, self, context).value, context),
  );
}

function invoke(node: CallExpression, callee: Value, self: Value, context: Context): Value {
  if (!isKnown(callee) || typeof callee.known !== 'function') {
    const result = callee === SKIPPED || (node.optional && isNullish(callee)) ? SKIPPED : TRAP;
    return node.arguments.reduce((value: Value, argument) => skip(argument, value, context), result);
  }
  const values = node.arguments.map((argument) => evaluate(argument, context));
  const math = MATH.get(callee.known);
  if (math)
    return values.every(isKnown)
      ? { known: callee.known(...values.map(({ known }) => known)) }
      : math(context.frame, values);
  const block = VECTORS.get(callee.known);
  if (block) return onBlock(block, values, node, context);
  if (callee.known === Atomics.add) {
    const array = (values[0] as Known).known;
    if (values[0] === TRAP) return TRAP;
    if (!(array instanceof Int32Array)) throw new Unsupported(`Atomics.add on a ${array?.constructor.name}`);
    const { heap, checks } = context.program;
    const address = heap.addressOf(array, checks?.index(values[1], array.length, node, context) ?? values[1], true);
    return { shape: Shape.Word, code: [address, codeAs(values[2], Shape.Word), ATOMIC_ADD] };
  }
  return context.program.call(callee.known, self, values, context.frame);
}

function onBlock(compile: BlockCompiler, values: Value[], node: AnyNode, context: Context): Value {
  const { heap, checks } = context.program;
  if (values.includes(TRAP)) return TRAP;
  const kept = values.map((value) => context.frame.keep(value));
  const at: AddressIn = (column, first, lane, isWritten = false) => {
    const array = (column as Known).known as ColumnArray;
    const start = checks?.index(first, array.length - BLOCK_ROWS + 1, node, context) ?? first;
    return heap.addressOf(array.subarray(lane), start, isWritten);
  };
  const result = compile(
    at,
    kept.map(([, value]) => value),
  );
  return after(
    kept.map(([code]) => code),
    result,
  );
}

/** Whether it is quicker to work it out and perhaps not need it than to guess. It has no effects, and cannot trap. */
function isCheap(node: AnyNode): boolean {
  if (node.type === 'UnaryExpression') return isCheap(node.argument);
  if (node.type === 'BinaryExpression')
    return !'/%'.includes(node.operator) && isCheap(node.left) && isCheap(node.right);
  return node.type === 'Literal' || node.type === 'Identifier';
}

export function evaluate(node: AnyNode, context: Context): Value {
  context.program.take(node);
  switch (node.type) {
    case 'Literal':
      return { known: node.value };
    case 'ThisExpression':
      if (context.source.tree.type === 'ArrowFunctionExpression') throw new Unsupported('this in an arrow');
      return context.self;
    case 'Identifier':
    case 'MemberExpression':
      return placeOf(node, context, false).value;
    case 'ChainExpression': {
      const value = evaluate(node.expression, context);
      return value === SKIPPED ? { known: undefined } : value;
    }
    case 'UnaryExpression': {
      const [value, apply] = [evaluate(node.argument, context), (one: Value) => unary(node.operator, one)];
      return optionsOf(value) ? context.program.statics.map(value as Computed, [node.operator], apply) : apply(value);
    }
    case 'BinaryExpression': {
      const { operator, left, right } = node;
      const [a, b] = [evaluate(left, context), evaluate(right, context)];
      if (operator !== '===' && operator !== '!==') return calculate(operator, a, b, node, context);
      if (isNullish(a)) mayBeAbsent(right, b);
      if (isNullish(b)) mayBeAbsent(left, a);
      return compare(operator, a, b, context);
    }
    case 'LogicalExpression': {
      const left = evaluate(node.left, context);
      if (node.operator === '??') return orElse(mayBeAbsent(node.left, left), node.right, context);
      return logical(node.operator, left, node.right, context);
    }
    case 'ConditionalExpression': {
      const test = evaluate(node.test, context);
      if (isKnown(test)) {
        const [live, dead] = test.known ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
        return skip(dead, evaluate(live, context), context);
      }
      const [yes, no] = [evaluate(node.consequent, context), evaluate(node.alternate, context)];
      const shape = widest(yes, no);
      if (isCheap(node.consequent) && isCheap(node.alternate)) {
        const [keep, kept] = context.frame.keep(test);
        return { shape, code: [keep, codeAs(yes, shape), codeAs(no, shape), truthOf(kept), Op.Select] };
      }
      return { shape, code: choose(test, typeOf(shape), codeAs(yes, shape), codeAs(no, shape)) };
    }
    case 'SequenceExpression':
      return node.expressions
        .map((part) => evaluate(part, context))
        .reduce((first, next) => after(codeAs(first, Shape.Nothing), next));
    case 'AssignmentExpression':
      return assign(node, context);
    case 'UpdateExpression':
      return update(node, context);
    case 'CallExpression':
      return call(node, context);
    default:
      throw new Unsupported(`no ${node.type} is allowed`);
  }
}
