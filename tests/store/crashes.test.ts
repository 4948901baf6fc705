import { describe, expect, it } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { crashRepeatedly, serveBuilt } from '../support/crashes.ts';

const json = async (...words) => JSON.parse((await steppe(...words, '--json')).stdout);

async function newWorld() {
  const file = scratch();
  await steppe('new', file('world'), '--scenario', 'friends', '--wildlife', 200, '--workers', 1);
  return { file, world: file('world') };
}

describe('a stored world', () => {
  it('keeps every accepted order, once, through kill -9 at random moments', async () => {
    const { world } = await newWorld();
    const { faults, accepted } = await crashRepeatedly(world, 4, 7);
    expect([faults, accepted > 0]).toEqual([[], true]);
    expect(await json('verify', world, '--workers', 1)).toMatchObject({ ok: true });
  });

  it('can be backed up, and take invitations and tokens, while it is served', async () => {
    const { file, world } = await newWorld();
    const server = await serveBuilt(world, '--workers', 1);
    try {
      const { url, token, id } = await json('invite', world, '--band', 'gold', '--near', 'red');
      expect(url).toBe(`${server.url}/#token=${token}`);
      await expect.poll(async () => (await server.get('/api/world', token)).status, { timeout: 20_000 }).toBe(200);
      expect((await (await server.get('/api/world')).json()).bands).toContain('gold');
      expect((await steppe('backup', world, file('copy'))).status).toBe(0);
      await steppe('token', 'revoke', world, id);
      await expect.poll(async () => (await server.get('/api/world', token)).status, { timeout: 20_000 }).toBe(401);
    } finally {
      expect(await server.stop('SIGTERM')).toBe(0);
    }
    await steppe('restore', file('copy'), file('restored'));
    const copy = await json('verify', file('restored'), '--workers', 1);
    expect(await json('fork', world, file('fork'), '--tick', copy.tick, '--workers', 1)).toEqual({
      tick: copy.tick,
      hash: copy.hash,
    });
  });
});
