import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createInstance } from '../../services/host/world-instance.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { localHosts } from '../../workers/shards/hosts.ts';
import { ShardPool } from '../../workers/shards/shard-pool.ts';
import { ShardedPool } from '../../workers/shards/sharded-pool.ts';
import { FOOT } from '../../workers/sim/index.ts';

async function openPool() {
  const pool = await ShardedPool.open(await blueprintOf({ terrain: 'flat', wildlife: 20 }), localHosts(1), 2);
  onTestFinished(() => pool.close());
  return pool;
}

it('of two edits in one tick that are too wide only together, the second is refused', async () => {
  const { runner } = createInstance(await openPool());
  const verdicts = [];
  for (const settings of [{ sightRange: 2100 * FOOT }, { strengthRange: 2000 * FOOT }, { maxAllies: 3 }])
    runner.submit({ type: 'settings', settings, bandRules: {} }, ({ status, code }) => verdicts.push(code ?? status));
  expect(verdicts).toEqual([]);
  await runner.run(1, false);
  expect(verdicts).toEqual(['too-wide-for-shards', 'accepted', 'accepted']);
});

it('a shard that waits for a message has not hung, and one that stops waiting and does nothing has', async () => {
  const { plan, terrain } = (await openPool()).world;
  const onFault = vi.fn();
  const land = { heights: terrain.heights, cover: terrain.cover };
  const shard = new ShardPool({ plan, land, living: 20 }, 0, 1, () => {}, onFault);
  onTestFinished(() => shard.close());
  await expect.poll(() => shard.link.isWaiting, { timeout: 60_000 }).toBe(true);
  shard.watchForHangs(50);
  await sleep(300);
  expect(onFault).not.toHaveBeenCalled();
  vi.spyOn(shard.link, 'isWaiting', 'get').mockReturnValue(false);
  await expect.poll(() => onFault.mock.calls[0]?.[0].message, { timeout: 60_000 }).toMatch(/hung/);
});
