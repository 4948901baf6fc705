import { bytesOfWorld, type WorldPlan } from '../sim/index.ts';

/** Under `ulimit -v`, room that is reserved and never used counts too. Node dies without a word if a thread finds none. */

/** What Node with a storage thread reserves, what each worker does, and what V8 does for any WebAssembly memory. */
const PROCESS_BYTES = 1.8e9;
const WORKER_BYTES = 0.65e9;
const WASM_BYTES = 10 * 2 ** 30;

export class AddressSpaceError extends Error {
  override readonly name = 'AddressSpaceError';
}

/** Both are in bytes. Node 20 has the first, and later versions the second. */
type LimitsReport = {
  userLimits?: Partial<Record<'virtual_memory_kbytes' | 'virtual_memory_bytes', { soft: number | 'unlimited' }>>;
};

function readLimit(): number {
  const { userLimits } = process.report.getReport() as LimitsReport;
  return (
    Number((userLimits?.virtual_memory_bytes ?? userLimits?.virtual_memory_kbytes)?.soft) || Number.POSITIVE_INFINITY
  );
}

let limit: number | undefined;
let reserved = PROCESS_BYTES;

export const inGigabytes = (bytes: number): string =>
  `${(bytes / 1e9).toLocaleString('en-US', { maximumFractionDigits: 1 })} GB`;

export interface Reservation {
  hasRoomForWasm: boolean;
  release(): void;
}

/** Counts a world and its workers against the limit, or throws. */
export function reserveAddressSpace(plan: WorldPlan, workers: number): Reservation {
  limit ??= readLimit();
  const least = workers * WORKER_BYTES + bytesOfWorld(plan);
  if (reserved + least > limit)
    throw new AddressSpaceError(
      `Room for ${plan.capacity.toLocaleString('en-US')} creatures needs about ${inGigabytes(reserved + least)} of address space, and "ulimit -v" allows ${inGigabytes(limit)}. Raise that limit, or ask for fewer creatures or workers.`,
    );
  const hasRoomForWasm = reserved + least + WASM_BYTES <= limit;
  const bytes = hasRoomForWasm ? least + WASM_BYTES : least;
  reserved += bytes;
  return {
    hasRoomForWasm,
    release: () => {
      reserved -= bytes;
    },
  };
}
