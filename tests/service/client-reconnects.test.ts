import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../services/sockets/node-client.ts';
import { lossyLinkTo } from '../support/lossy-link.ts';
import { TestServer, TOKEN } from '../support/server.ts';

const band = (name: string, at: number[]) => ({ name, species: 'human', role: 'member', band: name, count: 2, at });
const SCENARIO = { terrain: 'flat', creatures: [band('red', [1000, 1000]), band('blue', [1000, 1200])] };
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000 });

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start(SCENARIO, { workers: 1, lockstep: true });
});
afterAll(() => server.close());

async function join(options = {}) {
  await until(async () => expect((await server.read('/api/world')).waitingFor).toEqual([]));
  const link = await lossyLinkTo(server.server.port);
  const client = await connect(link.url, { token: TOKEN, band: 'red', reconnect: true, ...options });
  onTestFinished(() => {
    client.close();
    link.close();
  });
  const receipts: string[] = [];
  client.on('receipt', ({ id, status }) => receipts.push(`${id} ${status}`));
  const next = (type) => new Promise((resolve) => client.on(type, resolve));
  return { link, client, receipts, next, start: server.pool.world.tick, orders: ordersSoFar() };
}

const ordersSoFar = () => server.pool.world.totals.lastOrder[0];

test('an order and a step whose answers were lost are answered once, and neither happens twice', async () => {
  const { link, client, receipts, start, orders } = await join();
  link.losesAnswers = true;
  const answers = Promise.all([client.order({ id: 'a', to: ['red-1'], do: 'stealth' }), client.step(10)]);
  await until(() => expect(server.pool.world.tick).toBe(start + 10));
  link.cut();
  expect(await answers).toMatchObject([{ status: 'accepted', tick: start + 1 }, start + 10]);
  expect(await client.step(1)).toBe(start + 11);
  expect(receipts).toEqual(['a accepted', 'a done']);
  expect(ordersSoFar()).toBe(orders + 1);
});

test('an order that was waiting, one given while away, and the view all carry over', async () => {
  const { link, client, receipts, next, start, orders } = await join({ format: 'json' });
  client.view([900, 900, 1100, 1100]);
  const waiting = client.order({ id: 'b', to: ['red-1'], do: 'no-stealth' });
  await next('snapshot');
  await server.server.served.runJob(async () => undefined);
  link.cut();
  await next('reconnecting');
  const answers = Promise.all([waiting, client.order({ id: 'c', to: ['red-2'], do: 'stealth' }), client.step(3)]);
  expect(await answers).toMatchObject([{ tick: start + 1 }, { tick: start + 1 }, start + 3]);
  expect(receipts.toSorted()).toEqual(['b accepted', 'b done', 'c accepted', 'c done']);
  expect(ordersSoFar()).toBe(orders + 2);
  expect(client.creatures.map(({ name }) => name)).toEqual(['red-1', 'red-2']);
});

test('a step that was cut short runs only what was left of it', async () => {
  const { link, client, next, start } = await join();
  const blue = await server.join({ band: 'blue' });
  const stepped = client.step(20);
  await blue.client.step(5);
  link.cut();
  await next('caught-up');
  await blue.client.step(15);
  expect(await stepped).toBe(start + 20);
  blue.client.close();
});

test('it gives up when its time is out, when it is closed meanwhile, and when its token is refused', async () => {
  const impatient = await join({ reconnect: 0.2 });
  impatient.link.isDown = true;
  impatient.link.cut();
  await expect(impatient.client.step()).rejects.toMatchObject({ code: 'closed' });

  const closing = await join();
  closing.link.cut();
  await closing.next('reconnecting');
  const order = closing.client.order({ do: 'wait' });
  closing.client.close();
  await expect(order).rejects.toMatchObject({ code: 'closed' });

  const refused = await join({ token: await server.tokenFor('red') });
  const closed = refused.next('close');
  const { tokens } = server.server.served;
  refused.link.cut();
  for (const { id, band } of tokens.grants) if (band === 'red') await tokens.revoke(id);
  expect(await closed).toMatchObject({ code: 1008 });
});
