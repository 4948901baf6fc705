import { readFileSync } from 'node:fs';
import { connect } from 'steppe/client';
import { expect, it, onTestFinished } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';

const SMALL = ['--wildlife', 300, '--squares', '1x1'];

it('run gives the same hash, trace and events in shards, and the watchdog sees everyone', async () => {
  const file = scratch();
  const [whole, sharded] = await Promise.all(
    [1, 3].map(async (shards) => {
      const [trace, events] = [file(`trace-${shards}`), file(`events-${shards}`)];
      const flags = ['--ticks', 150, '--shards', shards, '--trace', trace, '--events', events, '--watchdog', '--json'];
      const { stdout } = await steppe('run', 'steppe', ...SMALL, ...flags);
      return [JSON.parse(stdout), readFileSync(trace, 'utf8'), readFileSync(events, 'utf8')];
    }),
  );
  expect(sharded).toEqual(whole);
  expect(whole[0].population).toBeGreaterThan(290);
});

it('more shards than the world has room for are refused with the count that would work', async () => {
  const run = (shards) => steppe('run', 'ambush', '--ticks', 1, '--shards', shards);
  expect(await run(10)).toMatchObject({ status: 2, stderr: expect.stringMatching(/2,583 ft.*--shards 9\b[^\n]*\n$/) });
  expect((await run(0)).status).toBe(2);
  const wide = scratch()('wide.yaml', 'terrain: flat\nsettings: {sightRange: 5000}');
  expect((await steppe('run', wide, '--ticks', 1, '--shards', 2)).stderr).toMatch(/--shards 1\b/);
  expect((await steppe('run', wide, '--ticks', 1, '--shards', 1)).status).toBe(0);
});

it('a stored world in shards answers as a whole one does, and opens on another count', async () => {
  const file = scratch();
  const play = async (shards) => {
    const flags = ['--scenario', 'friends', ...SMALL, '--lockstep', '--workers', 1];
    const server = await serveBuilt(file(`world-${shards}`), ...flags, '--shards', shards);
    onTestFinished(() => server.stop('SIGKILL'));
    const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };
    const send = async (method, path, body = {}) =>
      (await fetch(`${server.url}/api/admin/${path}`, { method, headers, body: JSON.stringify(body) })).json();
    const answers = [
      await send('POST', 'step', { ticks: 20 }),
      await send('POST', 'spawn', { name: 'cat', species: 'smilodon', at: [900, 25_000] }),
      await send('POST', 'spawn', { name: 'bo', species: 'human', role: 'neutral', at: [900, 900] }),
      await send('POST', 'spawn', { species: 'dire-wolf', role: 'pet', owner: 'bo', at: [910, 900] }),
      await send('PATCH', 'creatures/cat', { at: [1000, 1000], health: 0.5 }),
      await send('POST', 'walls', { rect: [950, 800, 954, 1100] }),
      await send('POST', 'settings', { sightRange: 350 }),
      await send('POST', 'species/bison', { walk: 6 }),
      await send('DELETE', 'creatures/bo'),
    ];
    const client = await connect((await send('POST', 'bands/red/link')).url);
    client.on('receipt', ({ seq, ...receipt }) => answers.push(receipt));
    client.order({ id: 'track', do: 'act', activity: 'track' });
    await client.step(150);
    answers.push(client.band, client.creatures);
    for (const path of ['world', 'creatures/cat?words=true', 'creatures/200', 'chronicle', 'standings', 'ledger']) {
      const { workers, ...answer } = await (await server.get(`/api/${path}`)).json();
      answers.push(JSON.parse(JSON.stringify(answer, (key, value) => (key === 'lastSeen' ? undefined : value))));
    }
    const { nodes, borders } = await (await server.get('/api/admin/cluster')).json();
    const tooWide = shards > 1 && (await send('POST', 'settings', { sightRange: 3000 }));
    await server.stop('SIGKILL');
    client.close();
    return { answers, nodes, borders, tooWide };
  };
  const [whole, sharded] = await Promise.all([play(1), play(3)]);
  expect(sharded.answers).toEqual(whole.answers);
  expect(whole.answers.filter(({ code }) => code === 'bad-request')).toEqual([]);
  expect([sharded.nodes.map(({ shard }) => shard), sharded.borders.length, whole.nodes]).toEqual([[0, 1, 2], 2, []]);
  expect(sharded.tooWide).toMatchObject({
    code: 'too-wide-for-shards',
    message: expect.stringMatching(/--shards 1\b/),
  });

  const again = await serveBuilt(file('world-3'), '--lockstep', '--shards', 2);
  const { hash } = await (await again.get('/api/world')).json();
  expect([await again.stop('SIGTERM'), hash]).toEqual([0, whole.answers.find((answer) => answer.hash).hash]);
  expect((await steppe('verify', file('world-3'))).status).toBe(0);
});
