import { threadId } from 'node:worker_threads';
import { workerData } from 'piscina';
import { compilePhases } from '../compiler/compiled-phases.ts';
import type { Pages } from '../compiler/heap.ts';
import { generateStrips } from '../land/generate.ts';
import { type Crew, followEdits, openWorld, SHARED_WORK, type SharedWork, type World } from '../sim/index.ts';
import type { Arena } from './arena.ts';
import { Barrier } from './barrier.ts';
import { CREW_TASKS, LONE_TASKS, READ_TASKS } from './tasks.ts';

export interface WorkerSetup extends Arena {
  barrier: SharedArrayBuffer;
  spins: boolean;
}

/** A shift is one round of tasks: a lead, and a helper on every other worker. */
export type WorkerTask =
  | { role: 'lead'; shift: number; compiles: boolean; name: keyof typeof CREW_TASKS; argument: unknown }
  | { role: 'help'; shift: number; compiles: boolean }
  | { role: 'read'; name: keyof typeof SINGLE_TASKS; argument: unknown };

const SINGLE_TASKS = { ...READ_TASKS, ...LONE_TASKS };
const PHASES = [...SHARED_WORK, generateStrips];

const setup: WorkerSetup = workerData;
const world = openWorld(setup.memory, process.env.STEPPE_SHORTCUTS !== 'off');
const barrier = new Barrier(world, PHASES, setup.barrier, threadId, setup.spins);
const ownPages: Pages[] = [];
let compiled: { edition: number; runners: () => readonly SharedWork[] } | undefined;

function runCompiled(wasm: WebAssembly.Memory): void {
  const edition = world.editions.rules;
  if (compiled?.edition !== edition) compiled = { edition, runners: compilePhases(world, wasm, PHASES, ownPages) };
  barrier.runInPlace(compiled.runners());
}

barrier.onNewRules = () => {
  followEdits(world);
  if (compiled && setup.wasm) runCompiled(setup.wasm);
};

export default function runTask(task: WorkerTask): unknown {
  world.tick = world.totals.tick[0];
  // A helper may start while the leader is in the middle of an edit.
  if (task.role !== 'help') followEdits(world);
  if (task.role !== 'read' && task.compiles && setup.wasm) runCompiled(setup.wasm);
  if (task.role === 'help') return barrier.help(task.shift);
  if (task.role === 'read')
    return (SINGLE_TASKS[task.name] as (world: World, argument: unknown) => unknown)(world, task.argument);
  try {
    return (CREW_TASKS[task.name] as (world: World, crew: Crew, argument: unknown) => unknown)(
      world,
      barrier,
      task.argument,
    );
  } finally {
    barrier.endShift(task.shift);
  }
}
