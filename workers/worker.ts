import { threadId } from 'node:worker_threads';
import { Barrier } from './barrier.ts';
import { generateStrip } from './land/generate.ts';
import { setup, world } from './own-world.ts';
import type { Crew } from './sim/phases/crew.ts';
import { PARALLEL_PHASES } from './sim/tick.ts';
import type { World, WorldMemory } from './sim/world/world.ts';
import { CREW_TASKS, LONE_TASKS, READ_TASKS } from './tasks.ts';

export interface WorkerSetup {
  memory: WorldMemory;
  barrier: SharedArrayBuffer;
  spins: boolean;
}

/** A shift is one round of tasks: a lead, and a helper on every other worker. */
export type WorkerTask =
  | { role: 'lead'; shift: number; name: keyof typeof CREW_TASKS; argument: unknown }
  | { role: 'help'; shift: number }
  | { role: 'read'; name: keyof typeof SINGLE_TASKS; argument: unknown };

const SINGLE_TASKS = { ...READ_TASKS, ...LONE_TASKS };
const barrier = new Barrier(world, [...PARALLEL_PHASES, generateStrip], setup.barrier, threadId, setup.spins);

export default function runTask(task: WorkerTask): unknown {
  world.tick = world.totals.tick[0];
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
