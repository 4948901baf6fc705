import { connect } from 'steppe/client';
import { expect, it } from 'vitest';
import { BUSY_BANDS, from } from '../support/band-life.ts';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';

it("keeps a band's camp, quests, tracking and encounters through kill -9, and replays them", async () => {
  const file = scratch();
  const scenario = { ...BUSY_BANDS, encounters: false, hoards: false, orders: BUSY_BANDS.orders.slice(0, 2) };
  await steppe('new', file('world'), '--scenario', file('busy.json', JSON.stringify(scenario)), '--workers', 1);
  const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };
  async function visit(play) {
    const server = await serveBuilt(file('world'), '--lockstep', '--workers', 1);
    const post = (path, body) =>
      fetch(`${server.url}/api/admin/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    try {
      const client = await connect(server.url, { token: ADMIN, band: 'red' });
      await play(client, post);
      const { hash } = await (await server.get('/api/world?hash=true')).json();
      return { hash, band: client.band };
    } finally {
      await server.stop('SIGKILL');
    }
  }
  const before = await visit(async (client, post) => {
    await post('settings', { hoards: true, encounters: { pack: { count: 2 } } });
    await client.step(200);
    await post('encounters', { band: 'red', encounter: 'pack' });
    await client.step(60);
    const receipt = client.order({ do: 'act', activity: 'track', sign: client.band.signs.at(-1).id });
    await client.step(1);
    expect((await receipt).status).toBe('accepted');
  });
  expect(before.band).toMatchObject({ camp: { x: from(0)[0] }, quests: [{ guards: 'human' }] });
  expect(before.band.creatures[0].orders[0].sign).toBe(before.band.signs.at(-1).id);
  expect(await visit(async () => undefined)).toEqual(before);
  expect(JSON.parse((await steppe('verify', file('world'), '--workers', 1, '--json')).stdout).ok).toBe(true);
});
