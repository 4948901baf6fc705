import type {
  AnyNode,
  AssignmentExpression,
  CallExpression,
  Identifier,
  MemberExpression,
  UpdateExpression,
} from 'acorn';
import type { ColumnArray } from '../sim/world/table.ts';
import { binary, MATH, unary } from './arithmetic.ts';
import { type Context, fixed, type Place } from './frame.ts';
import {
  after,
  choose,
  codeAs,
  isKnown,
  jumpIf,
  type Known,
  Shape,
  truthOf,
  typeOf,
  Unsupported,
  type Value,
  widest,
} from './values.ts';
import { ATOMIC_ADD, block, type Code, type Label, Op, ValueType } from './wasm.ts';

function member(node: MemberExpression, context: Context, isWritten: boolean): Place {
  const { program, frame } = context;
  const object = evaluate(node.object, context);
  const key = node.computed ? evaluate(node.property, context) : { known: (node.property as Identifier).name };
  if (!isKnown(object)) return fixed(program.heap.field(object, String((key as Known).known)));
  const { known } = object;
  if (node.computed && ArrayBuffer.isView(known))
    return program.heap.element(known as ColumnArray, key, isWritten ? frame : undefined);
  if (node.computed && Array.isArray(known)) {
    if (typeof known[0] === 'number') return fixed(program.heap.element(program.numbersOf(known), key).value);
    return fixed(program.heap.record(known, key));
  }
  if (!isKnown(key)) throw new Unsupported('a key that is not known while compiling');
  return program.property(known as object, String(key.known), isWritten);
}

function placeOf(node: AnyNode, context: Context, isWritten: boolean): Place {
  if (node.type === 'MemberExpression') return member(node, context, isWritten);
  if (node.type !== 'Identifier') throw new Unsupported(`assigning to a ${node.type}`);
  return context.names.get(node.name) ?? context.program.global(node.name, isWritten);
}

/** `right` is compiled only if it can be reached. */
function logical(operator: string, left: Value, right: () => Value): Value {
  if (isKnown(left)) {
    const settles = operator === '??' ? left.known != null : Boolean(left.known) === (operator === '||');
    return settles ? left : right();
  }
  if (operator === '??') throw new Unsupported('?? on something that is not known while compiling');
  const [second, settling] = [right(), operator === '||'];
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

function assign({ left, operator, right }: AssignmentExpression, context: Context): Value {
  const place = placeOf(left, context, true);
  const sign = operator.slice(0, -1);
  const given = () => evaluate(right, context);
  const result =
    sign === ''
      ? given()
      : sign === '||' || sign === '&&'
        ? logical(sign, place.value, given)
        : binary(sign, place.value, given());
  const [keep, kept] = context.frame.keep(result);
  return after([place.prepare, keep, place.store(kept)], kept);
}

function update({ argument, operator, prefix }: UpdateExpression, context: Context): Value {
  const place = placeOf(argument, context, true);
  const [keep, old] = context.frame.keep(place.value);
  const next = binary(operator[0], old, { known: 1 });
  return after([place.prepare, keep, place.store(next)], prefix ? next : old);
}

function call(node: CallExpression, context: Context): Value {
  const callee = evaluate(node.callee, context);
  if (!isKnown(callee) || typeof callee.known !== 'function')
    throw new Unsupported('a call of something that is not a known function');
  const values = node.arguments.map((argument) => evaluate(argument, context));
  const math = MATH.get(callee.known);
  if (math)
    return values.every(isKnown)
      ? { known: callee.known(...values.map(({ known }) => known)) }
      : math(context.frame, values);
  if (callee.known === Atomics.add) {
    const array = (values[0] as Known).known as ColumnArray;
    if (!(array instanceof Int32Array)) throw new Unsupported(`Atomics.add on a ${array.constructor.name}`);
    const address = context.program.heap.addressOf(array, values[1]);
    return { shape: Shape.Word, code: [address, codeAs(values[2], Shape.Word), ATOMIC_ADD] };
  }
  const self =
    node.callee.type === 'MemberExpression' ? (evaluate(node.callee.object, context) as Known).known : undefined;
  return context.program.call(callee.known, self, values, context.frame);
}

/** Whether it is quicker to work it out and perhaps not need it than to guess. It has no effects, and cannot trap. */
function isCheap(node: AnyNode): boolean {
  if (node.type === 'UnaryExpression') return isCheap(node.argument);
  if (node.type === 'BinaryExpression')
    return !'/%'.includes(node.operator) && isCheap(node.left) && isCheap(node.right);
  return node.type === 'Literal' || node.type === 'Identifier';
}

export function evaluate(node: AnyNode, context: Context): Value {
  switch (node.type) {
    case 'Literal':
      return { known: node.value };

    case 'ThisExpression':
      return { known: context.self };
    case 'Identifier':
    case 'MemberExpression':
      return placeOf(node, context, false).value;
    case 'ChainExpression': {
      const { expression } = node;
      if (expression.type !== 'MemberExpression' || !expression.optional)
        throw new Unsupported('?. before the last name of a chain');
      const object = evaluate(expression.object, context);
      if (!isKnown(object)) throw new Unsupported('?. on something that is not known while compiling');
      return object.known == null ? { known: undefined } : evaluate(expression, context);
    }
    case 'UnaryExpression':
      return unary(node.operator, evaluate(node.argument, context));
    case 'BinaryExpression':
      return binary(node.operator, evaluate(node.left, context), evaluate(node.right, context));
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, context), () => evaluate(node.right, context));
    case 'ConditionalExpression': {
      const test = evaluate(node.test, context);
      if (isKnown(test)) return evaluate(test.known ? node.consequent : node.alternate, context);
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
