import { expect, onTestFinished, test } from 'vitest';
import { createWorld, InputError } from '../../services/library/index.ts';
import { connect } from '../../services/sockets/node-client.ts';
import { withStore } from '../../services/store/sqlite/world-store.ts';
import { hero } from '../support/avatars.ts';
import { scratch, steppe } from '../support/built.ts';
import { serveBuilt } from '../support/crashes.ts';
import { TestServer } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  zones: [
    {
      name: 'shrine',
      rect: [1020, 900, 1300, 1100],
      onEnter: { once: true, spawn: [{ species: 'human', role: 'guard', at: [1290, 950] }] },
    },
  ],
  creatures: [
    hero([1000, 1000]),
    { name: 'bison', species: 'bison', at: [1100, 1150] },
    { name: 'horse', species: 'hippidion', count: 8, at: [1200, 800] },
  ],
};
const bodiesAt = (step: number) => [{ id: 'hero', at: [1000 + step * 1.7, 1000], sneak: step < 10 }];
const ORDER = { to: ['horse-1'], do: 'goto', at: [2000, 800] };
const STRIKE = { by: 'hero', target: 'bison', damage: 20 };

async function storedWorld(): Promise<string> {
  const file = scratch();
  await steppe('new', file('world'), '--scenario', file('game.json', JSON.stringify(SCENARIO)));
  return file('world');
}

const typesIn = (folder: string) =>
  withStore(folder, { readOnly: true }, (store) => store.journal(-1, 2 ** 31).map(({ input }) => input.type));

test("a game's inputs survive kill -9, and give the library's hash on another worker count", async () => {
  const folder = await storedWorld();
  const { token } = JSON.parse((await steppe('token', 'create', folder, '--role', 'game', '--json')).stdout);
  const world = await createWorld(SCENARIO, { workers: 1 });
  onTestFinished(() => world.close());
  expect(() => world.move([{ id: 'bison', at: [5, 5] }])).toThrow(InputError);

  let server = await serveBuilt(folder, '--lockstep', '--workers', 2);
  onTestFinished(() => server.stop('SIGKILL'));
  const client = await connect(server.url, { token });
  for (let step = 0; step < 40; step++) {
    for (const game of [client, world]) game.move(bodiesAt(step));
    if (step === 5) void client.order({ ...ORDER, id: 'o1' });
    if (step === 20) for (const game of [client, world]) void game.strike({ ...STRIKE, id: 's1' });
    const [, { verdicts }] = await Promise.all([client.step(2), world.step(2, step === 5 ? [ORDER] : [])]);
    expect(verdicts.map(({ status }) => status)).toEqual(step === 5 || step === 20 ? ['accepted'] : []);
  }
  await server.stop('SIGKILL');

  server = await serveBuilt(folder, '--lockstep', '--workers', 1);
  expect(await (await server.get('/api/world')).json()).toMatchObject({ tick: 80, hash: await world.hash() });
  expect(world.census.human).toBe(2);
  const again = await connect(server.url, { token });
  expect(await again.strike({ ...STRIKE, id: 's1' })).toMatchObject({ status: 'accepted', duplicate: true });
  const receipts: object[] = [];
  again.on('receipt', (receipt) => receipts.push(receipt));
  void again.order({ to: ORDER.to, do: 'wait' });
  await again.step();
  expect(receipts).toContainEqual(expect.objectContaining({ id: 'o1', status: 'replaced' }));
}, 60_000);

test('a move does not wait for the disk, but is on it before a later receipt, a checkpoint or a rebuild', async () => {
  const folder = await storedWorld();
  const server = await TestServer.stored(folder);
  onTestFinished(() => server.close());
  const { served } = server.server;
  const { client } = await server.join();
  const move = async (step: number) => {
    client.move(bodiesAt(step));
    await server.tick();
  };

  const { call } = server.storage;
  let release: () => void = () => undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  server.storage.call = (use) => released.then(() => call.call(server.storage, use));
  await move(1);
  await move(2);
  expect([server.pool.world.tick, await typesIn(folder)]).toEqual([2, []]);
  const receipt = client.strike(STRIKE).then(() => typesIn(folder));
  const ticked = server.tick();
  release();
  await ticked;
  expect(await receipt).toEqual(['move', 'move', 'strike']);

  await move(3);
  await served.runJob(({ pool }) => served.options.persistence.checkpointer.writeNow(pool));
  expect(await typesIn(folder)).toHaveLength(4);

  await move(4);
  const before = await server.read('/api/world?hash=true');
  await server.pool.piscina.threads[0].terminate();
  expect(await server.read('/api/world?hash=true')).toEqual(before);
  expect(server.log.join()).toMatch(/Rebuilding/);
}, 60_000);
