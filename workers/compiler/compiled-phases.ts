import { SHARED_WORK, type SharedWork, type World } from '../sim/index.ts';
import { Heap, type Pages } from './heap.ts';
import { type Entry, Program } from './program.ts';
import { after } from './values.ts';

/** The build fills this with a getter for each of the bundle's top-level names. */
export const BUNDLE_SCOPE = {};

/** An error with STEPPE_COMPILE=checked, and otherwise a warning. */
export function reportRefusal(reason: string): void {
  if (process.env.STEPPE_COMPILE === 'checked') throw new Error(`The rules cannot run compiled: ${reason}.`);
  process.emitWarning(`The rules cannot run compiled, so they run as JavaScript, which is slower: ${reason}.`);
}

export function entriesOf(program: Program, world: World, phases: readonly SharedWork[]): Entry[] {
  return phases.map((phase) => (frame, [job, tick]) => {
    const setTick = program.statics.property(world, 'tick', true).store(tick);
    return after(setTick, program.call(phase.run, { known: phase }, [{ known: world }, job], frame));
  });
}

/**
 * Compiles those of `phases` that ask for it, for this one world. Returns a function that gives what to run in
 * place of each: the originals again, with a warning, if compiling was refused or a constant has changed since.
 * With STEPPE_COMPILE=checked, either of those is an error. The code takes over `ownPages` from any that was compiled before.
 */
export function compilePhases(
  world: World,
  wasm: WebAssembly.Memory,
  phases: readonly SharedWork[],
  ownPages: Pages[] = [],
): () => readonly SharedWork[] {
  const isChecked = process.env.STEPPE_COMPILE === 'checked';
  const program = new Program(new Heap(wasm, world.creatures.x.buffer, ownPages), BUNDLE_SCOPE, isChecked);
  const chosen = phases.filter(({ isCompiled }) => isCompiled);
  let runners = phases;
  const giveUp = (reason: string) => {
    reportRefusal(reason);
    runners = phases;
  };
  const checkConstants = () => {
    const changed = program.statics.findChange(isChecked);
    if (changed) giveUp(`${changed} was compiled as a constant, and has changed`);
  };
  try {
    const exports = program.instantiate(program.build(entriesOf(program, world, chosen)));
    runners = phases.map((phase): SharedWork => {
      const compiled = exports[chosen.indexOf(phase)];
      if (!compiled) return phase;
      const run = ({ tick }: World, job: number) => {
        if (isChecked) checkConstants();
        compiled(job, tick);
      };
      return { ...phase, run };
    });
  } catch (error) {
    giveUp((error as Error).message);
  }
  return () => {
    if (runners !== phases) checkConstants();
    return runners;
  };
}

/** The functions that must keep to the compiled subset, by file. Throws if any branch of one does not. */
export function listCompiledFunctions(world: World): Record<string, string[]> {
  const program = new Program(new Heap(null, world.creatures.x.buffer), BUNDLE_SCOPE);
  const files: Record<string, string[]> = {};
  for (const { file, name } of program.survey(
    entriesOf(
      program,
      world,
      SHARED_WORK.filter(({ isCompiled }) => isCompiled),
    ),
  ))
    files[file] = [...(files[file] ?? []), name];
  return files;
}
