import type { AnyNode, ForOfStatement, ForStatement, Pattern, SwitchStatement, VariableDeclaration } from 'acorn';
import type { Context } from './context.ts';
import { compare, evaluate, keyOf, memberOf, split } from './expressions.ts';
import { fixed } from './frame.ts';
import {
  choose,
  codeAs,
  isKnown,
  jumpIf,
  type Known,
  optionsOf,
  Shape,
  TRAP,
  Unsupported,
  type Value,
} from './values.ts';
import { block, branch, type Code, type Label, loop, Op, ValueType } from './wasm.ts';

export interface Flow {
  code: Code;
  /** Whether control never reaches what follows, which is then not compiled. */
  leaves: boolean;
  /** What it returns, if it ends in a return that is not inside a choice or a loop, and the code before that. */
  last?: [Code, Value];
}

/** Gives the names of a pattern their values, and returns the code for that. */
export function bind(pattern: Pattern, value: Value, isMutable: boolean, context: Context): Code {
  const { program, frame, names } = context;
  if (pattern.type === 'AssignmentPattern') {
    const isMissing = isKnown(value) && value.known === undefined;
    if (optionsOf(value)?.includes(undefined)) throw new Unsupported('a default for an item of a list');
    return bind(pattern.left, isMissing ? evaluate(pattern.right, context) : value, isMutable, context);
  }
  if (pattern.type === 'ObjectPattern') {
    const [code, kept] = frame.keep(value);
    const parts = pattern.properties.map((part) => {
      if (part.type !== 'Property') throw new Unsupported('a rest pattern');
      const field = memberOf(kept, keyOf(part.key, part.computed, context), part, context).value;
      return bind(part.value, field, isMutable, context);
    });
    return [code, parts];
  }
  if (pattern.type !== 'Identifier') throw new Unsupported(`no ${pattern.type} is allowed`);
  if (!isMutable) {
    const [code, kept] = frame.keep(value);
    names.set(pattern.name, fixed(kept));
    return code;
  }
  const local = frame.local(program.widths.of(pattern, value));
  names.set(pattern.name, program.widths.watching(pattern, local));
  return local.store(value);
}

function declare({ declarations, kind }: VariableDeclaration, context: Context): Code {
  if (kind !== 'const' && kind !== 'let') throw new Unsupported(`no ${kind} is allowed`);
  return declarations.map(({ id, init }) => {
    if (!init) throw new Unsupported('a variable with no first value');
    return bind(id, evaluate(init, context), kind !== 'const', context);
  });
}

const inner = (context: Context, changes: Partial<Context> = {}): Context => ({
  ...context,
  names: new Map(context.names),
  ...changes,
});

const effectOf = (node: AnyNode | null | undefined, context: Context): Code =>
  node ? codeAs(evaluate(node, context), Shape.Nothing) : [];

function repeat({ init, test, update, body }: ForStatement, outer: Context): Flow {
  const [breakTo, continueTo, top] = [{}, {}, {}];
  const context = inner(outer, { breakTo, continueTo });
  const first = init?.type === 'VariableDeclaration' ? declare(init, context) : effectOf(init, context);
  const check = test ? jumpIf(evaluate(test, context), false, breakTo) : [];
  const turn = [
    check,
    block(continueTo, ValueType.None, perform(body, context).code),
    effectOf(update, context),
    branch(top),
  ];
  return { code: [first, block(breakTo, ValueType.None, loop(top, turn))], leaves: false };
}

/** A copy of the body for each item, in which the item is known. */
function unroll({ left, body }: ForOfStatement, list: Value, outer: Context): Value {
  const isAbsent = list === TRAP || (isKnown(list) && list.known == null);
  if (left.type !== 'VariableDeclaration' || !(isAbsent || Array.isArray((list as Known).known)))
    throw new Unsupported('for...of needs a const and a plain list');
  const [breakTo, copies]: [Label, Code[]] = [{}, []];
  /** Returns whether the next item can be reached. */
  const copyFor = (item: Value) => {
    const continueTo: Label = {};
    const context = inner(outer, { breakTo, continueTo });
    const entry = bind(left.declarations[0].id, item, false, context);
    const { code, leaves } = perform(body, context);
    copies.push(entry, block(continueTo, ValueType.None, code));
    return !leaves || continueTo.isUsed;
  };
  // The list may be empty in this world and not in another.
  outer.program.skip(body, outer.source, () => copyFor(TRAP));
  if (isAbsent) return TRAP;
  const read = (key: string | number) => memberOf(list, { known: key }, left, outer).value as Known;
  for (let index = 0; index < Number(read('length').known); index++) if (!copyFor(read(index))) break;
  return { shape: Shape.Nothing, code: block(breakTo, ValueType.None, copies) };
}

/** Each case's code follows the end of its own block, so that one falls through to the next. */
function select({ discriminant, cases }: SwitchStatement, outer: Context): Flow {
  const breakTo = {};
  const context = inner(outer, { breakTo });
  const [keep, chosen] = context.frame.keep(evaluate(discriminant, context));
  const labels = cases.map(() => ({}));
  const jumps = cases.map(({ test }, place) =>
    test ? jumpIf(compare('===', chosen, evaluate(test, context), context), true, labels[place]) : [],
  );
  let code: Code = [keep, jumps, branch(labels[cases.findIndex(({ test }) => !test)] ?? breakTo)];
  for (const [place, { consequent }] of cases.entries())
    code = [block(labels[place], ValueType.None, code), performAll(consequent, context).code];
  return { code: block(breakTo, ValueType.None, code), leaves: false };
}

function skip(nodes: AnyNode[], context: Context): void {
  if (nodes.length > 0) context.program.skip(nodes[0], context.source, () => performAll(nodes, inner(context)));
}

export function performAll(nodes: AnyNode[], context: Context): Flow {
  const code: Code[] = [];
  for (const [place, node] of nodes.entries()) {
    const flow = perform(node, context);
    if (flow.leaves) {
      skip(nodes.slice(place + 1), context);
      return { code: [code, flow.code], leaves: true, last: flow.last && [[code, flow.last[0]], flow.last[1]] };
    }
    code.push(flow.code);
  }
  return { code, leaves: false };
}

function perform(node: AnyNode, context: Context): Flow {
  context.program.take(node);
  switch (node.type) {
    case 'BlockStatement':
      return performAll(node.body, inner(context));
    case 'VariableDeclaration':
      return { code: declare(node, context), leaves: false };
    case 'ExpressionStatement':
      return { code: effectOf(node.expression, context), leaves: false };
    case 'IfStatement': {
      const test = evaluate(node.test, context);
      const arms = [[node.consequent], node.alternate ? [node.alternate] : []];
      if (isKnown(test)) {
        skip(arms[test.known ? 1 : 0], context);
        return performAll(arms[test.known ? 0 : 1], context);
      }
      const [yes, no] = arms.map((arm) => performAll(arm, context));
      return { code: choose(test, ValueType.None, yes.code, no.code), leaves: yes.leaves && no.leaves };
    }
    case 'ForStatement':
      return repeat(node, context);
    case 'ForOfStatement': {
      const copies = split(evaluate(node.right, context), context, (list, arm) => unroll(node, list, arm));
      return { code: codeAs(copies, Shape.Nothing), leaves: false };
    }
    case 'ThrowStatement':
      return { code: Op.Unreachable, leaves: true };
    case 'SwitchStatement':
      return select(node, context);
    case 'BreakStatement':
    case 'ContinueStatement': {
      if (node.label) throw new Unsupported('a label');
      const label = (node.type === 'BreakStatement' ? context.breakTo : context.continueTo) as Label;
      label.isUsed = true;
      return { code: branch(label), leaves: true };
    }
    case 'ReturnStatement': {
      const value = node.argument ? evaluate(node.argument, context) : { known: undefined };
      // Filled in once the widest of the function's results is known.
      const result: Code[] = [];
      context.returns.push([value, result]);
      return { code: [result, branch(context.exit)], leaves: true, last: [[], value] };
    }
    default:
      throw new Unsupported(`no ${node.type} is allowed`);
  }
}
