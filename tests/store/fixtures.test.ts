import { readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { TestServer } from '../support/server.ts';
import { copyOfFixture, FIXTURES, recordOfFixture } from '../support/stored-worlds.ts';

const NAMES = readdirSync(FIXTURES).flatMap((file) => /^(format-.*)\.json$/.exec(file)?.slice(1) ?? []);

/** Only public routes are used, and nothing that depends on the exact rules, so this holds when those change. */
async function expectAllAccepted(server: TestServer, record) {
  const world = await server.read<{ tick: number; census: object }>('/api/world');
  expect(world.tick).toBeGreaterThanOrEqual(record.tick);
  expect(world.census).toEqual(record.census);

  const species = await server.read<{ name: string }[]>('/api/species');
  for (const [name, figures] of Object.entries(record.species))
    for (const [figure, value] of Object.entries(figures))
      expect(species.find((each) => each.name === name)[figure], `${name}'s ${figure}`).toBeCloseTo(value, 1);
  for (const { entry, creatures } of record.spawns)
    for (const id of creatures)
      expect(await server.read(`/api/creatures/${id}`)).toMatchObject({
        species: entry.species,
        role: entry.role ?? 'wild',
        alive: true,
      });
  expect((await server.read<{ why }>('/api/creatures/ana')).why.route).not.toEqual([]);

  for (const token of record.revoked) expect((await server.get('/api/world', token)).status).toBe(401);
  for (const { token, role, band } of record.tokens) {
    const visitor = await server.join({ token, format: 'json' });
    expect([visitor.welcome.role, visitor.welcome.band]).toEqual([role, band]);
    if (band === null) continue;
    expect(visitor.last('band')).toMatchObject(record.bands[band]);
    for (const { order, receipt } of record.orders.filter((each) => each.band === band)) {
      // A rejection's wording may be improved.
      const { message: _, ...kept } = receipt;
      expect(await visitor.client.order(order)).toMatchObject({ ...kept, duplicate: true });
    }
  }
}

describe.each(NAMES)('the stored world %s', (name) => {
  const record = recordOfFixture(name);

  it('opens with all that was accepted, and again after a restart', async () => {
    const folder = copyOfFixture(name);
    for (const _ of ['upgraded', 'restarted']) {
      const server = await TestServer.stored(folder);
      await expectAllAccepted(server, record).finally(() => server.close());
    }
  });

  it('carries on with its standing orders, and verifies', async () => {
    const folder = copyOfFixture(name);
    const server = await TestServer.stored(folder);
    try {
      const red = await server.join({ band: 'red', format: 'json' });
      const before = await server.read<{ x: number; z: number }>('/api/creatures/cai');
      const signalled = red.client.order({ id: 'go', do: 'signal' });
      await server.tick(450);
      expect((await signalled).status).toBe('accepted');
      const [ana, cai, mark] = await Promise.all(
        ['ana', 'cai', 'mark'].map((who) => server.read<{ x: number; health: number }>(`/api/creatures/${who}`)),
      );
      expect(ana.x, 'past the wall').toBeGreaterThan(5210);
      expect(cai.x, 'released by the signal').toBeLessThan(before.x - 20);
      expect(mark.health, 'hit by spears').toBeLessThan(1);
    } finally {
      await server.close();
    }
    expect(await steppe('verify', folder, '--workers', 1)).toMatchObject({ status: 0 });
  });

  it('is backed up and restored whole, without being served first', async () => {
    const file = scratch();
    await steppe('backup', copyOfFixture(name), file('backup'));
    await steppe('restore', file('backup'), file('restored'));
    const server = await TestServer.stored(file('restored'));
    onTestFinished(() => server.close());
    await expectAllAccepted(server, record);
  });
});
