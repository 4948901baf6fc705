import { afterEach, expect, test } from 'vitest';
import { TestServer, type Visitor } from '../support/server.ts';

let server: TestServer;
afterEach(() => server.close());

const ANA = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000], heading: 90 };

async function sendAna(scenario: object, at: (number | string)[]): Promise<Visitor> {
  server = await TestServer.start({ terrain: 'flat', ecology: false, ...scenario }, { workers: 1 });
  const player = await server.join({ band: 'red' });
  player.socket.send(JSON.stringify({ type: 'order', id: 'a1', to: ['ana'], do: 'goto', at }));
  const hasEnded = () => player.all('receipt').some(({ status }) => status === 'done' || status === 'failed');
  while (!hasEnded() && server.pool.world.tick < 3000) await server.tick(30);
  return player;
}

const statusesOf = (player: Visitor) => player.all('receipt').map(({ status }) => status);

test('an order is suspended while its holder gets its breath back, then resumed and done', async () => {
  const player = await sendAna({ creatures: [{ ...ANA, fatigue: 1 }] }, [1040, 1000]);
  expect(statusesOf(player)).toEqual(['accepted', 'suspended', 'resumed', 'done']);
  expect(player.all('receipt').map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
  expect(player.all('receipt')[1]).toMatchObject({ id: 'a1', creature: player.welcome.lead, code: 'exhausted' });
  for (const { message } of player.all('receipt').slice(1)) expect(message).toMatch(/^[A-Z].+\.$/);
});

test('an order fails when its holder dies, and nothing more is said of it', async () => {
  const bull = { name: 'bull', species: 'bison', at: [1010, 1000], heading: 270 };
  const player = await sendAna({ creatures: [{ ...ANA, health: 0.05, still: true }, bull] }, [2000, 1000]);
  await server.tick(30);
  expect(player.last('receipt')).toMatchObject({
    id: 'a1',
    creature: player.welcome.lead,
    status: 'failed',
    code: 'died',
  });
  expect(statusesOf(player).filter((status) => status === 'failed')).toHaveLength(1);
});

test('an order into a sealed pen fails as unreachable', async () => {
  const sides = [
    [1100, 900, 1160, 904],
    [1100, 956, 1160, 960],
    [1100, 900, 1104, 960],
    [1156, 900, 1160, 960],
  ];
  const player = await sendAna({ creatures: [ANA], walls: sides.map((rect) => ({ rect })) }, [1130, 930]);
  expect(player.all('receipt')).toMatchObject([{ status: 'accepted' }, { status: 'failed', code: 'unreachable' }]);
});

test('a goal may be given with units', async () => {
  const player = await sendAna({ creatures: [ANA] }, ['320m', '1000 ft']);
  expect(statusesOf(player)).toEqual(['accepted', 'done']);
  const ana = (await (await server.get('/api/creatures/ana')).json()) as { x: number; z: number };
  expect(Math.hypot(ana.x - 320 / 0.3048, ana.z - 1000)).toBeLessThan(5);
});
