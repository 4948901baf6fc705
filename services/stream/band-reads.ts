import type { WorldPool } from '../../workers/pool/pool.ts';
import type { BAND_TASKS, BandRead } from '../../workers/stream/tasks.ts';

type Tasks = typeof BAND_TASKS;

/** More than this are worth a second worker's task. */
const READS_PER_TASK = 32;

interface Batch {
  reads: BandRead[];
  answers: Promise<unknown[]>;
}

const gathering = new WeakMap<WorldPool, Batch>();

function startBatch(pool: WorldPool): Batch {
  const reads: BandRead[] = [];
  // `nextTick` comes after the promises that are settling now, and so after every band has asked.
  const answers = new Promise((gathered) => process.nextTick(gathered)).then(() => {
    if (gathering.get(pool)?.reads === reads) gathering.delete(pool);
    return pool.read('readForBands', reads);
  });
  gathering.set(pool, { reads, answers });
  return { reads, answers };
}

/** As `pool.read`, in a job or a query. A band's reads are so small that a task each would cost more, so they go together. */
export async function readForBand<Name extends keyof Tasks>(
  pool: WorldPool,
  name: Name,
  argument: Parameters<Tasks[Name]>[1],
): Promise<ReturnType<Tasks[Name]>> {
  const open = gathering.get(pool);
  const { reads, answers } = open && open.reads.length < READS_PER_TASK ? open : startBatch(pool);
  const place = reads.push({ name, argument }) - 1;
  return (await answers)[place] as ReturnType<Tasks[Name]>;
}
