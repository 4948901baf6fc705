import type { AnyNode } from 'acorn';
import type { Checks } from './checks.ts';
import type { Frame, Place, Widths } from './frame.ts';
import type { Heap } from './heap.ts';
import type { Source } from './source.ts';
import type { Statics } from './statics.ts';
import type { Value } from './values.ts';
import type { Code, Label } from './wasm.ts';

/** What expressions and statements need of the whole program. */
export interface Compilation {
  heap: Heap;
  widths: Widths;
  statics: Statics;
  checks: Checks | null;
  call(callee: { name: string }, self: Value, values: Value[], frame: Frame): Value;
  /** Notes a branch that was compiled, or one that was left out and how to compile it. */
  take(branch: AnyNode): void;
  skip(branch: AnyNode, source: Source, compile: () => unknown): void;
}

/** One body of a function as it is being compiled, on its own or inlined. */
export interface Context {
  program: Compilation;
  source: Source;
  frame: Frame;
  names: Map<string, Place>;
  self: Value;
  /** The block that a return leaves. */
  exit: Label;
  returns: [value: Value, code: Code[]][];
  breakTo?: Label;
  continueTo?: Label;
}
