import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { usableCores } from '../../workers/pool/cores.ts';
import { scratch } from '../support/built.ts';
import { MAIN } from '../support/main.ts';

test.skipIf(process.platform === 'win32')('the built command runs by itself, as npx runs it', () => {
  expect(execFileSync(MAIN, ['--version'], { encoding: 'utf8' })).toMatch(/^\d+\.\d+/);
});

const v1 = (group, quota) => ({
  [`sys/fs/cgroup/cpu${group}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`sys/fs/cgroup/cpu${group}/cpu.cfs_period_us`]: '50000\n',
});
const v2 = (group, quota) => ({ [`sys/fs/cgroup${group}/cpu.max`]: `${quota} 100000\n` });

test.each([
  ['a v2 container', '0::/\n', v2('', 200_000), 2],
  ['no v2 quota', '0::/\n', v2('', 'max'), 64],
  ['a tighter v2 parent', '0::/a.slice/b\n', { ...v2('/a.slice', 300_000), ...v2('/a.slice/b', 800_000) }, 3],
  ['a v1 container, which sees its group as the root', '5:cpuset:/x\n4:cpu,cpuacct:/docker/1f\n', v1('', 200_000), 4],
  ['a v1 service', '1:cpu:/steppe\n0::/\n', { ...v1('', -1), ...v1('/steppe', 125_000) }, 2],
  ['no v1 quota', '1:cpu:/\n', v1('', -1), 64],
  ['half a CPU', '0::/\n', v2('', 50_000), 1],
  ['a quota above the cores', '0::/\n', v2('', 10_000_000), 64],
])('the usable cores of 64 under %s', (_, groups, files, cores) => {
  const file = scratch();
  for (const [path, text] of Object.entries({ 'proc/self/cgroup': groups, ...files })) {
    mkdirSync(dirname(file(path)), { recursive: true });
    file(path, text);
  }
  expect(usableCores(file('.'), 64)).toBe(cores);
});

test('without cgroups, every core is usable', () => {
  expect(usableCores(scratch()('.'))).toBe(availableParallelism());
});
