import type { Frame } from './compiler/frame.ts';
import { Heap } from './compiler/heap.ts';
import { Program } from './compiler/program.ts';
import { after, type Value } from './compiler/values.ts';
import { CREATURE_PHASES, type Phase, type World } from './sim/index.ts';

/** The build fills this with a getter for each of the bundle's top-level names. */
export const BUNDLE_SCOPE = {};

/** The phases given, with those that go over creatures replaced by WebAssembly that is compiled for this one world. */
export function compilePhases(world: World, wasm: WebAssembly.Memory | null, phases: readonly Phase[]): Phase[] {
  if (!wasm) return [...phases];
  const program = new Program(new Heap(wasm, world.creatures.x.buffer), BUNDLE_SCOPE);
  const entries = CREATURE_PHASES.map((phase, index) => ({
    name: `${phase.name}#${index}`,
    parameters: 2,
    entry(frame: Frame, [job, tick]: Value[]) {
      const setTick = program.property(world, 'tick', true).store(tick);
      return after(setTick, program.call(phase, { known: undefined }, [{ known: world }, job], frame));
    },
  }));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(program.build(entries)), {
    world: { memory: wasm },
  });
  return phases.map((phase) => {
    const run = exports[`${phase.name}#${CREATURE_PHASES.indexOf(phase)}`];
    return run ? ({ tick }, job) => run(job, tick) : phase;
  });
}
