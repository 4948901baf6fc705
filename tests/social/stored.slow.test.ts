import { expect, onTestFinished, test } from 'vitest';
import { Playback } from '../../services/host/playback.ts';
import { startServer } from '../../services/http/server.ts';
import { recover } from '../../services/store/recover.ts';
import { WorldStore } from '../../services/store/sqlite/world-store.ts';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { TestServer, TOKEN } from '../support/server.ts';
import { copyOfFixture } from '../support/stored-worlds.ts';
import { ask, listen, member, quarry } from './support.ts';

const json = async (...words) => JSON.parse((await steppe(...words, '--json')).stdout);
const storyOf = async (server, token = TOKEN) => ({
  entries: (await ask(server, 'GET', 'chronicle', undefined, token)).entries,
  bands: (await ask(server, 'GET', 'standings', undefined, token)).bands,
});

async function serving(folder, use) {
  const server = await TestServer.stored(folder, { lockstep: true });
  return use(server).finally(() => server.close());
}

test('the chronicle and the uses of a link survive kill -9, and go with replays, forks, pruning and backups', async () => {
  const file = scratch();
  const scenario = {
    terrain: 'flat',
    ecology: false,
    creatures: [
      member('ana', 'red', [1000, 1000]),
      quarry('mammoth', [1000, 1012], { name: 'one' }),
      quarry('bison', [1000, 985], { name: 'two' }),
    ],
    orders: ['one', 'two'].map((target, place) => ({ tick: 100 * place, band: 'red', do: 'attack', target })),
  };
  const folder = file('world');
  await steppe('new', folder, '--scenario', file('hunt.json', JSON.stringify(scenario)), '--workers', 1);
  const link = await json('invite', folder, '--open', '--uses', 2);
  expect(link.url).toContain(link.token);

  // The first kill is in a checkpoint, and the rest only in the journal.
  const early = await serving(folder, async (server) => {
    await listen(server, await server.tokenFor('red'));
    await server.dismissVisitors();
    await server.post('/api/admin/step', { ticks: 100 });
    return storyOf(server);
  });
  const killed = await serveBuilt(folder, '--lockstep', '--workers', 1);
  onTestFinished(() => killed.stop('SIGKILL'));
  await ask(killed, 'POST', 'admin/step', { ticks: 100 }, ADMIN);
  const gold = await ask(killed, 'POST', 'join', { name: 'gold' }, link.token);
  const story = await storyOf(killed, ADMIN);
  await killed.stop('SIGKILL');
  expect([early.entries.length, ...story.entries.map(({ kind }) => kind)]).toEqual([1, 'kill', 'kill', 'founding']);

  await serving(folder, async (server) => {
    expect(await storyOf(server)).toEqual(story);
    expect((await ask(server, 'GET', 'join', undefined, link.token)).usesLeft).toBe(1);
    expect((await server.read('/api/admin/bands'))[0]).toMatchObject({ lastSeen: expect.any(String), lastSeenTick: 0 });
    expect((await listen(server, await server.tokenFor('red'))).of('away')[0].entries).toHaveLength(3);
    expect((await server.read('/api/chronicle')).history).toEqual({ first: 0, last: 201 });
    expect(await server.read('/api/chronicle', gold.token)).not.toHaveProperty('history');
  });

  const store = WorldStore.open(folder, { readOnly: true });
  const { pool } = await recover(folder, store, 1, { tick: 0 });
  const options = {
    host: '127.0.0.1',
    port: 0,
    token: TOKEN,
    sendRate: 15,
    log: console.error,
    onFault: console.error,
  };
  const replay = await startServer(pool, { ...options, playback: new Playback(store) });
  const ahead = await storyOf(replay).finally(() => replay.close().finally(() => store.close()));
  expect(ahead.entries).toEqual(story.entries);

  await steppe('fork', folder, file('fork'), '--tick', 100, '--workers', 1);
  await serving(file('fork'), async (server) => {
    expect(await storyOf(server)).toEqual(early);
    expect((await ask(server, 'POST', 'join', { name: 'gold' }, link.token)).status).toBe(200);
    expect((await server.get('/api/world', gold.token)).status, "the other gold's token").toBe(401);
  });

  expect((await json('prune', folder, '--keep', '0s')).firstTick).toBe(201);
  await steppe('backup', folder, file('backup'));
  await steppe('restore', file('backup'), file('restored'));
  expect(await serving(file('restored'), storyOf)).toEqual(story);
});

test('a world of the first format takes an open link, and the command knows of removed and like-named bands', async () => {
  const folder = copyOfFixture('format-1-killed');
  const stopped = await json('invite', folder, '--open');
  await serving(folder, async (server) => {
    const running = await json('invite', folder, '--open', '--uses', 1);
    expect([stopped.uses, (await ask(server, 'POST', 'join', { name: 'teal' }, running.token)).status]).toEqual([
      20, 200,
    ]);
    await ask(server, 'DELETE', 'admin/bands/blue');
    const { stdout, stderr } = await steppe('invite', folder, '--band', 'Gold', '--near', 'teal', '--json');
    expect([JSON.parse(stdout).warnings.length, stderr]).toEqual([1, expect.stringContaining('already a band "gold"')]);
    await server.server.served.options.persistence.journal.flush();
    expect(await server.storage.store.bandNames()).toEqual(['red', '', 'gold', 'green', 'late', 'teal', 'Gold']);
    await server.storage.store.removeToken(stopped.id);
    await server.server.served.tokens.refresh();
    expect((await ask(server, 'POST', 'join', { name: 'ochre' }, stopped.token)).status).toBe(401);
  });
  for (const words of [[], ['--uses', 3], ['--open', '--band', 'red'], ['--open', '--uses', 0]])
    expect((await steppe('invite', folder, ...words)).status, String(words)).toBe(2);
});
