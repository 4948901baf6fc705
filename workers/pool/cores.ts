import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** Empty if it cannot be read, as on a system with no cgroups. */
function read(...path: string[]): string {
  try {
    return readFileSync(join(...path), 'utf8');
  } catch {
    return '';
  }
}

/** In CPUs. A group with no quota has "max" in cgroup v2 and -1 in v1, so the result is not above 0. */
function quotaOf(folder: string): number {
  const limit = read(folder, 'cpu.max') || `${read(folder, 'cpu.cfs_quota_us')} ${read(folder, 'cpu.cfs_period_us')}`;
  const [quota, period] = limit.split(' ').map(Number);
  return quota / period;
}

/** The cores that the process may use, within any CPU quota of its container or service, which Node 20 ignores. */
export function usableCores(root = '/', cores = availableParallelism()): number {
  const groups = read(root, 'proc/self/cgroup').matchAll(/^\d+:(|(?:\w+,)*cpu(?:,\w+)*):(.*)$/gm);
  const quotas = [...groups].flatMap(([, controllers, group]) => {
    const mount = join(root, 'sys/fs/cgroup', controllers && 'cpu');
    // A parent's quota binds too, and a container may see its own group at the top.
    return group.split('/').map((_, depth, names) => quotaOf(join(mount, ...names.slice(0, depth + 1))));
  });
  return Math.max(1, Math.floor(Math.min(cores, ...quotas.filter((quota) => quota > 0))));
}
