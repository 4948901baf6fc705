import { expect, it } from 'vitest';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { LAST_TICK, tickLimitWarning } from '../../services/tick-limit.ts';
import { scratch, steppe } from '../support/built.ts';

it('a world warns half a year before its last tick, and not before', () => {
  const day = 86_400 * 15;
  expect(tickLimitWarning(LAST_TICK - 180 * day - 1)).toBeNull();
  expect(tickLimitWarning(LAST_TICK - 180 * day)).toContain('within 180 days');
});

it('a world stops at its last tick with a checkpoint and a plain message, and can still be read', async () => {
  const folder = scratch()('world');
  await steppe('new', folder, '--scenario', 'ambush', '--workers', 1);
  await withStore(folder, { readOnly: false }, async (store) => {
    const { columns } = await store.readCheckpoint(0);
    const tick = LAST_TICK - 5;
    columns.find(({ table, name }) => table === 'totals' && name === 'tick').values[0] = tick;
    await store.writeCheckpoint({ tick, columns });
    store.dropCheckpoint(0);
  });
  const serve = ['serve', folder, '--port', 0, '--workers', 1];
  const message = `This world is at tick ${LAST_TICK}, and no world can run past`;
  const { status, stderr } = await steppe(...serve);
  expect(stderr).toContain('stops for good within 1 day');
  expect(stderr).toContain(`"The server is stopping. ${message}`);
  expect(status).toBe(2);

  for (const words of [serve, ['invite', folder, '--band', 'late']])
    expect(await steppe(...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(`^${message}.*\n$`) });
  const verified = JSON.parse((await steppe('verify', folder, '--workers', 1, '--json')).stdout);
  expect(verified).toMatchObject({ ok: true, tick: LAST_TICK, replayed: 1 });
});
