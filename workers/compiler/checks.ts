import type { AnyNode } from 'acorn';
import { binary } from './arithmetic.ts';
import type { Frame } from './frame.ts';
import type { Source } from './source.ts';
import { after, codeAs, isKnown, jumpIf, Shape, shapeOf, type Value, word } from './values.ts';
import { block, branch, type Code, FAIL, ValueType } from './wasm.ts';

interface Site {
  source: Source;
  frame: Frame;
}

const within = (value: Value, least: number, most: number) => [
  binary('>=', value, { known: least }),
  binary('<=', value, { known: most }),
];

/** Run-time tests for what gives another result than JavaScript's and cannot be refused while compiling. */
export class Checks {
  private readonly messages: string[] = [];

  /** Compiled code calls this when a test fails. */
  readonly fail = (message: number, value: number): never => {
    throw new RangeError(`${value} ${this.messages[message]}`);
  };

  index(value: Value, length: number, node: AnyNode, site: Site): Value {
    const [keep, index] = site.frame.keep(value);
    const tests = within(index, 0, length - 1);
    if (shapeOf(index) === Shape.Double) tests.push(binary('===', index, binary('|', index, { known: 0 })));
    return after([keep, this.require(tests, index, `is no index of a list of ${length}`, node, site)], index);
  }

  binary(operator: string, left: Value, right: Value, node: AnyNode, site: Site): Value {
    const plain = binary(operator, left, right);
    const mayOverflow = '+-*'.includes(operator) && !isKnown(plain) && plain.shape === Shape.Long;
    if (!mayOverflow && (operator !== '/' || isKnown(right))) return plain;
    const [[keepA, a], [keepB, b]] = [site.frame.keep(left), site.frame.keep(right)];
    const rounded = binary(operator, { shape: Shape.Double, code: codeAs(a, Shape.Double) }, b);
    // An integer zero has no sign, so the infinity could have the wrong one.
    const test = mayOverflow
      ? this.require(
          within(rounded, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
          rounded,
          'is past 2^53',
          node,
          site,
        )
      : this.require([binary('!==', b, { known: 0 })], a, 'is divided by zero', node, site);
    return after([keepA, keepB, test], binary(operator, a, b));
  }

  private require(tests: Value[], value: Value, fault: string, { start, end }: AnyNode, { source }: Site): Code {
    const message = this.messages.push(`${fault}: ${source.text.slice(start, end)}, in ${source.title}`) - 1;
    const [passed, failed] = [{}, {}];
    return block(passed, ValueType.None, [
      block(failed, ValueType.None, [tests.map((test) => jumpIf(test, false, failed)), branch(passed)]),
      [word(message), codeAs(value, Shape.Double), FAIL],
    ]);
  }
}
