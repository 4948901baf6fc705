import { threadId } from 'node:worker_threads';
import { workerData } from 'piscina';
import { compilePhases } from '../compiler/compiled-phases.ts';
import { generateStrips } from '../land/generate.ts';
import { type Crew, openWorld, SHARED_WORK, type SharedWork, type World } from '../sim/index.ts';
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
let currentRunners: (() => readonly SharedWork[]) | undefined;

export default function runTask(task: WorkerTask): unknown {
  world.tick = world.totals.tick[0];
  if (task.role !== 'read' && task.compiles && setup.wasm) {
    currentRunners ??= compilePhases(world, setup.wasm, PHASES);
    barrier.runInPlace(currentRunners());
  }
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
