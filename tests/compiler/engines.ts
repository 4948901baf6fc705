import { Heap } from '../../workers/compiler/heap.ts';
import { Program } from '../../workers/compiler/program.ts';
import { markBundle } from '../../workers/compiler/source.ts';
import { MAX_PAGES } from '../../workers/compiler/wasm.ts';

/** `sample(a, b)` as JavaScript and compiled. It is made from text, so that no test tool has rewritten it. */
export function compile(body, declarations = '') {
  const scope = {};
  const text = `//#region sample.js\n${declarations}\nfunction sample(a, b) { ${body} }`;
  new Function('scope', `'use strict';\n${markBundle(text, 'scope')}`)(scope);
  const original = scope.sample();
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const program = new Program(new Heap(memory, memory.buffer), scope);
  const entry = (frame, values) => program.call(original, { known: undefined }, values, frame);
  const bytes = program.build([{ name: 'sample', parameters: 2, entry }]);
  const compiled = new WebAssembly.Instance(new WebAssembly.Module(bytes), { world: { memory } }).exports.sample;
  return { original, compiled, bytes };
}

/** Compiled integers come back as bigints, booleans as 0 or 1, and zero has no sign. */
export const resultsOf = (run, samples) => samples.flatMap((a) => samples.map((b) => Number(run(a, b)) + 0));
