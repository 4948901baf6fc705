import { Heap } from '../../workers/compiler/heap.ts';
import { Program } from '../../workers/compiler/program.ts';
import { markBundle } from '../../workers/compiler/source.ts';
import { MAX_PAGES } from '../../workers/compiler/wasm.ts';

/** The top-level names of a module. It is made from text, so that no test tool has rewritten it. */
export function load(text) {
  const scope = {};
  new Function('scope', `'use strict';\n${markBundle(`// dist/sample.js\n${text}`, 'scope')}`)(scope);
  return scope;
}

function prepare(body, declarations, memory, isChecked) {
  const scope = load(`${declarations}\nfunction sample(a, b) { ${body} }`);
  const program = new Program(new Heap(memory, memory?.buffer), scope, isChecked);
  const entry = (frame, values) => program.call(scope.sample(), { known: undefined }, values, frame);
  return { scope, program, entry };
}

/** `sample(a, b)` as JavaScript and compiled. */
export function compile(body, declarations = '', isChecked = false) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const { scope, program, entry } = prepare(body, declarations, memory, isChecked);
  const bytes = program.build([entry]);
  return { original: scope.sample(), compiled: program.instantiate(bytes)[0], bytes, scope, program };
}

export function survey(body, declarations) {
  const { program, entry } = prepare(body, declarations, null, false);
  return program.survey([entry]).map(({ name }) => name);
}

/** Compiled integers come back as bigints, booleans as 0 or 1, and zero has no sign. */
export const resultsOf = (run, samples) => samples.flatMap((a) => samples.map((b) => Number(run(a, b)) + 0));
