import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../services/access/limits.ts';
import { TestServer, type Visitor } from '../support/server.ts';

const band = (name: string, at: number[]) => ({ name, species: 'human', role: 'member', band: name, count: 2, at });
const SCENARIO = {
  terrain: 'flat',
  creatures: [band('red', [1000, 1000]), band('blue', [1000, 1200]), { species: 'bison', count: 5, at: [1400, 1000] }],
};

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start(SCENARIO, { workers: 1, lockstep: true });
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close());

const joinBoth = () => Promise.all(['red', 'blue'].map((name) => server.join({ band: name, format: 'json' })));
const now = async () => (await server.read<{ tick: number }>('/api/world')).tick;

test('the world advances by the least that every band has asked for, until one leaves', async () => {
  const [red, blue] = await joinBoth();
  const start = await now();
  const receipt = red.client.order({ do: 'stealth' });
  const long = red.client.step(20);
  await red.settle();
  expect(await now()).toBe(start);
  expect((await server.post('/api/admin/step')).status).toBe(409);

  expect(await blue.client.step(5)).toBe(start + 5);
  expect(await now()).toBe(start + 5);
  expect(await receipt).toMatchObject({ status: 'accepted', tick: start + 1 });
  expect(red.last('receipt')).toMatchObject({ status: 'done', tick: start + 1 });
  expect(red.all('stepped')).toEqual([]);

  blue.client.close();
  expect(await long).toBe(start + 20);
  expect(red.inbox.slice(-2)).toMatchObject([{ type: 'snapshot', tick: start + 20 }, { type: 'stepped' }]);
});

test('with no band connected an admin may step, and a spectator never', async () => {
  const { token } = (await (await server.post('/api/admin/tokens')).json()) as { token: string };
  const [admin, spectator] = [await server.join(), await server.join({ token })];
  const start = await now();
  await expect(spectator.client.step()).rejects.toMatchObject({ code: 'no-band' });
  expect(await admin.client.step(400)).toBe(start + 400);
  expect(await (await server.post('/api/admin/step', { ticks: 3 })).json()).toEqual({ tick: start + 403 });
});

test('steps sent ahead are not rate-limited, and each order enters with the step that follows it', async () => {
  const { client } = await server.join({ band: 'red' });
  const start = await now();
  const rounds = Array.from({ length: 3 * LIMITS.messagesPerSecond }, () =>
    Promise.all([client.order({ do: 'wait' }), client.step()]),
  );
  const ticks = (await Promise.all(rounds)).map(([receipt, tick]) => [receipt.tick, tick]);
  expect(ticks).toEqual(rounds.map((_, round) => [start + round + 1, start + round + 1]));
});

test("an admin's input gets a tick of its own, which a waiting order stays out of", async () => {
  const red = await server.join({ band: 'red' });
  const start = await now();
  const receipt = red.client.order({ do: 'wait' });
  await red.settle();
  const spawned = await server.post('/api/admin/spawn', { species: 'bison', at: [5000, 5000] });
  expect(await spawned.json()).toMatchObject({ tick: start + 1 });
  expect(await red.client.step(2)).toBe(start + 3);
  expect((await receipt).tick).toBe(start + 2);
});

test('after a reset the same seed and orders give the same hash, whichever band is quicker', async () => {
  const [red, blue] = await joinBoth();
  const play = async (seed: number, bots: Visitor[]) => {
    await server.post('/api/admin/reset', { seed });
    await Promise.all(bots.map((bot) => bot.settle()));
    expect(red.last('welcome')).toMatchObject({ tick: 0, seq: 0 });
    expect(red.last('snapshot').tick).toBe(0);
    const answers = [];
    for (const bot of bots) {
      answers.push(bot.client.order({ id: 'go', do: 'goto', at: [1200, 1100] }), bot.client.step(90));
      await bot.settle();
    }
    expect(await Promise.all(answers)).toMatchObject([{ tick: 1 }, 90, { tick: 1 }, 90]);
    return (await server.read('/api/world')).hash;
  };
  const hash = await play(4, [red, blue]);
  expect(await play(4, [blue, red])).toBe(hash);
  expect(await play(5, [red, blue])).not.toBe(hash);
});

test('a band is told what it saw at the time, however many ticks it steps at once', async () => {
  const creatures = [
    band('red', [1000, 1000]),
    { species: 'bison', at: [900, 1000], still: true },
    { species: 'dire-wolf', at: [880, 1000], hungry: true, count: 3, spread: 5 },
  ];
  const scenario = { terrain: 'flat', ecology: false, settings: { sightRange: 130 }, creatures };
  const eventsIn = async (steps: number[]) => {
    const other = await TestServer.start(scenario, { workers: 1, lockstep: true });
    onTestFinished(() => other.close());
    const red = await other.join({ band: 'red' });
    void red.client.order({ do: 'goto', at: [5000, 1000] });
    for (const ticks of steps) await red.client.step(ticks);
    return red.all('event').map(({ seq: _, ...event }) => event);
  };
  const atOnce = await eventsIn([150]);
  expect(atOnce.length).toBeGreaterThan(2);
  expect(atOnce).toEqual(await eventsIn(Array(150).fill(1)));
});
