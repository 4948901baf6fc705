import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { originOf } from '../../services/store/origin.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { verifyWorld } from '../../services/store/verify.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { scratch } from '../support/built.ts';
import { TestServer, type Visitor } from '../support/server.ts';

const band = (name: string, count: number, at: number[]) => ({ name, species: 'human', band: name, count, at });
const BANDS = [band('red', 10, [1000, 1000]), band('blue', 1, [9000, 9000])];
const SCENARIO = { terrain: 'flat', ecology: false, creatures: BANDS };
const LONG_NAMES = Array.from({ length: 120 }, (_, index) => String(index).padEnd(128, 'x'));
const TICK_MS = 1000 / 15;

let server: TestServer;
// The server's budgets refill only as the test moves this clock.
beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

async function start(scenario: object, options = {}) {
  const started = await TestServer.start(scenario, { workers: 1, ...options });
  onTestFinished(() => started.close());
  server = started;
}

/** Returns the ticks in which the orders were sent. */
async function play(ticks: number, perSecond: number, send: () => void) {
  const sentAt: number[] = [];
  for (let tick = 1; tick <= ticks; tick++) {
    vi.advanceTimersByTime(TICK_MS);
    while (sentAt.length < Math.floor((tick * perSecond) / 15)) {
      sentAt.push(server.pool.world.tick);
      send();
    }
    await server.tick();
  }
  return sentAt;
}

const order = ({ socket }: Visitor, fields: object) =>
  socket.send(JSON.stringify({ type: 'order', id: randomUUID(), ...fields }));
const verdictsOf = (visitor: Visitor) => visitor.all('receipt').filter((receipt) => !('creature' in receipt));

async function expectBlueUndelayed() {
  const blue = await server.join({ band: 'blue' });
  order(blue, { do: 'wait' });
  await server.tick();
  expect(verdictsOf(blue)).toMatchObject([{ status: 'accepted', tick: server.pool.world.tick }]);
}

test('one socket may send 100 ordinary orders a second, and each enters on the next tick', async () => {
  await start(SCENARIO);
  const red = await server.join({ band: 'red' });
  let sent = 0;
  const sentAt = await play(450, 100, () => order(red, { do: 'goto', at: [1000 + Math.sin(++sent), 1100 / 1.07] }));
  expect(red.all('error')).toEqual([]);
  expect(verdictsOf(red).map(({ status, tick }) => [status, tick - 1])).toEqual(sentAt.map((at) => ['accepted', at]));
});

test('in lockstep, orders of any size enter with the next step', async () => {
  await start(SCENARIO, { lockstep: true });
  const red = await server.join({ band: 'red' });
  for (let step = 1; step <= 3; step++) {
    for (let count = 0; count < 90; count++) order(red, { do: 'wait', to: Array(120).fill('1'.padStart(128, '0')) });
    await red.client.step();
    expect(verdictsOf(red).filter(({ tick }) => tick === step)).toHaveLength(90);
  }
});

const spelt = (count: number) => ({
  do: 'wait',
  to: Array.from({ length: count }, (_, zeros) => '1'.padStart(128 - zeros, '0')),
});
const [SHORT, NAMES, UNKNOWN] = [{ do: 'wait', to: [1] }, { do: 'wait', to: LONG_NAMES }, { do: 'x' }];

test.each([
  ['long names', [NAMES]],
  ['long spellings of an id', [spelt(120)]],
  ['long verdicts', [UNKNOWN]],
  ['the shortest orders', [SHORT]],
  ['long and short orders in turn', [SHORT, spelt(33)]],
])('a band that sends %s on many sockets adds under 120 MB an hour to the journal', async (_, kinds) => {
  const folder = scratch()('world');
  const blueprint = await blueprintOf(SCENARIO);
  const pool = await WorldPool.create(blueprint, 1);
  await createStoredWorld(folder, originOf('test', blueprint), pool).finally(() => pool.close());
  const size = () =>
    withStore(folder, { readOnly: true }, ({ database }) => {
      return database.prepare('SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size').get();
    });
  server = await TestServer.stored(folder);
  try {
    const sockets = await Promise.all(Array.from({ length: 4 }, () => server.join({ band: 'red' })));
    const playFor = async (seconds: number) => {
      for (let second = 0; second < seconds; second++) {
        vi.advanceTimersByTime(1000);
        const count = JSON.stringify(kinds).length > 10_000 ? 25 : 60;
        for (const socket of sockets)
          for (let sent = 0; sent < count; sent++) order(socket, kinds[sent % kinds.length]);
        await server.tick();
      }
    };
    await playFor(8);
    const before = await size();
    await playFor(20);
    const perHour = (((await size()).bytes - before.bytes) * 3600) / 20;
    expect(perHour).toBeLessThan(120e6);
    expect(perHour).toBeGreaterThan(40e6);
    await expectBlueUndelayed();
  } finally {
    await server.close();
  }
  expect(await verifyWorld(folder, 1)).toMatchObject({ ok: true });
});

test('an order to names that nobody has is rejected for the first, and is still known by its whole list', async () => {
  await start(SCENARIO);
  const { client } = await server.join({ band: 'red' });
  const sent = { id: 'a', do: 'wait', to: ['red-1', ...LONG_NAMES] };
  const [first] = await Promise.all([client.order(sent), server.tick()]);
  expect(first).toMatchObject({ code: 'unknown-creature', message: expect.stringContaining(LONG_NAMES[0]) });
  expect(await client.order(sent)).toEqual({ ...first, duplicate: true });
  expect(await client.order({ ...sent, to: sent.to.slice(0, -1) })).toMatchObject({ code: 'id-reused' });
});

test('orders that are expensive to check wait, in order, and a repeat of one that waits enters once', async () => {
  const crowd = [
    { species: 'human', role: 'companion', owner: 'red-1', count: 300, at: [1000, 1000], spread: 60, still: true },
    { species: 'bison', count: 1200, at: [1000, 1200], spread: 130, still: true },
  ];
  await start({ ...SCENARIO, settings: { sightRange: 400 }, creatures: [...BANDS, ...crowd] });
  const red = await server.join({ band: 'red' });
  const ids: string[] = [];
  const send = (id: string) => order(red, { id, do: 'attack', target: 999_999 });
  for (let tick = 0; tick < 300 && verdictsOf(red).length === ids.length; tick++)
    await play(1, 90, () => send(ids[ids.push(`o${ids.length}`) - 1]));
  expect(verdictsOf(red).length).toBeLessThan(ids.length);
  send(ids.at(-1));
  await expectBlueUndelayed();
  while (verdictsOf(red).length <= ids.length) await play(1, 0, () => {});
  expect(verdictsOf(red).map(({ id }) => id)).toEqual([...ids, ids.at(-1)]);
  expect(verdictsOf(red).at(-1)).toMatchObject({ duplicate: true });
});

test("a band's orders wait when their receipts go to very many sockets", async () => {
  await start(SCENARIO);
  const [red] = await Promise.all(Array.from({ length: 150 }, () => server.join({ band: 'red' })));
  const sentAt = await play(20, 100, () => order(red, { do: 'stealth' }));
  // Those that have waited enter together, so how many have entered by now depends on when the debt was paid.
  const undelayed = verdictsOf(red).filter(({ tick }, place) => tick - 1 === sentAt[place]);
  expect(undelayed.length).toBeLessThan(0.8 * sentAt.length);
  await expectBlueUndelayed();
});

test('a burst of orders whose receipts go to many sockets is spread over ticks', async () => {
  await start(SCENARIO);
  const sockets = await Promise.all(Array.from({ length: 50 }, () => server.join({ band: 'red' })));
  for (const socket of sockets) for (const verb of ['stealth', 'no-stealth']) order(socket, { do: verb });
  await play(8, 0, () => {});
  const ticks = verdictsOf(sockets[0]).map(({ tick }) => tick);
  expect(ticks).toHaveLength(100);
  // Each is 11 receipts on 50 sockets, or 3 ms of the 50 that a tick allows.
  expect(Math.max(...ticks.map((tick) => ticks.filter((other) => other === tick).length))).toBeLessThan(20);
});
