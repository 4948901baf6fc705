import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { ADMIN, serveBuilt } from '../support/crashes.ts';
import { TestServer, TOKEN } from '../support/server.ts';

/** Every condition and action. */
const EVERYTHING = `# Comments are kept.
like: predator
rules:
  - {rule: feast, when: [hungry, sees-carcass], do: eat}
  - {when: [young, {season: winter}, {in: woods}, tired], do: rest}
  - {when: [{health-under: 0.3}, has-threat], do: flee}
  - {when: [encroached, too-close, has-target, {not: hungry}], do: attack}
  - {when: [sees-prey, {health-under: 0.9}], do: hunt}
  - {when: [{sees: member, within: 10m}], do: flee}
  - {when: [{sees: dire-wolf, within: 50}], do: follow, at: 40}
  - {when: [{season: autumn}], do: roam}
  - {when: [{season: summer}], do: goto, at: [4000, 4000]}
  - {when: [{season: winter}, {not: {sees: bison}}], do: stand}
  - {when: [{season: winter}], do: graze}
  - {rule: rounds, do: patrol, points: [[4700, 4900], [4600, 4900]]}
`;

const post = (url, token, path, body, type = 'application/json') =>
  fetch(`${url}/api/admin/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': type },
    body,
  });

let server: TestServer;
const postBrain = (name, body, type?) => post(server.url, TOKEN, `brains/${name}`, body, type);
const brainNamed = async (name, token?) =>
  (await server.read('/api/brains', token)).brains.find((one) => one.name === name);

beforeAll(async () => {
  vi.stubEnv('STEPPE_COMPILE', 'checked');
  const creatures = [
    { name: 'bull', species: 'bison', at: [1000, 1000] },
    { species: 'human', role: 'member', band: 'red', at: [3000, 3000] },
  ];
  server = await TestServer.start({ terrain: 'flat', creatures, zones: [{ name: 'den', rect: [0, 0, 50, 50] }] });
  await server.post('/api/admin/pause');
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await server.close();
});

it('lists the shipped brains and the vocabulary, all of which the manual has', async () => {
  const { brains, conditions, actions } = await server.read('/api/brains');
  expect(brains.find(({ name }) => name === 'guard').lines[0]).toEqual({ rule: 'post', says: 'Far from its post' });
  const page = readFileSync('docs/brains.md', 'utf8');
  const words = [...conditions.map(({ example }) => example), ...actions.map(({ name }) => name)];
  expect(words.filter((word) => !page.includes(`| \`${word}\``))).toEqual([]);
});

it('takes a brain as JSON or as text, and runs it compiled from the next tick', async () => {
  expect((await postBrain('mine', JSON.stringify({ rules: [{ rule: 'doze', do: 'rest' }] }))).status).toBe(200);
  await server.post('/api/admin/species/bison', { brain: 'mine' });
  expect(await server.read('/api/creatures/bull')).toMatchObject({
    rule: 'doze',
    action: 'rest',
    why: { brain: 'mine' },
  });
  expect((await brainNamed('mine')).text).toBe('like: stands-its-ground\nrules:\n  - {rule: doze, do: rest}\n');

  expect((await postBrain('mine', EVERYTHING, 'text/plain')).status).toBe(200);
  await server.post('/api/admin/species/bison', { walk: 6 });
  await postBrain('zoned', 'rules: [{when: [{in: den}], do: rest}, {do: graze}]', 'text/yaml').then(({ status }) =>
    expect(status).toBe(200),
  );
  expect(await server.read('/api/creatures/bull')).toMatchObject({ rule: 'rounds', action: 'goto' });
  expect((await server.read('/api/species')).find(({ name }) => name === 'bison').brain).toBe('mine');
  expect(await brainNamed('mine')).toMatchObject({ shipped: false, like: 'predator', text: EVERYTHING });
  expect(Object.keys(await brainNamed('mine', await server.tokenFor('red')))).toEqual([
    'name',
    'shipped',
    'lines',
    'like',
  ]);
});

it('refuses a bad brain by line and column, and a player altogether, and changes nothing', async () => {
  const before = await server.read('/api/world?hash=true');
  const refused = await postBrain('mine', 'rules:\n  - {do: grase}\n', 'application/yaml');
  expect([refused.status, (await refused.json()).message]).toEqual([
    400,
    'body:2:6: rules[0].do: "grase" is not known. Did you mean "graze"?',
  ]);
  for (const name of ['predator', '%3Cb%3E'])
    expect((await postBrain(name, '{"rules":[{"do":"rest"}]}')).status).toBe(400);
  const player = await server.tokenFor('red');
  expect((await server.post('/api/admin/brains/mine', { rules: [{ do: 'rest' }] }, player)).status).toBe(403);
  expect(await server.read('/api/world?hash=true')).toEqual(before);
});

it("takes a brain from a game's token", async () => {
  const { token } = await (await server.post('/api/admin/tokens', { role: 'game' })).json();
  expect((await server.post('/api/admin/brains/mine', { rules: [{ do: 'rest' }] }, token)).status).toBe(200);
});

it('keeps a replaced brain through kill -9 and a clean stop, and replays it on other workers', async () => {
  vi.unstubAllEnvs();
  const world = scratch()('world');
  await steppe('new', world, '--scenario', 'scavengers', '--workers', 1);
  const stateOf = async ({ get }) => [
    await (await get('/api/creatures/jackal-1')).json(),
    (await (await get('/api/world?hash=true')).json()).hash,
  ];
  const serve = async (workers) => {
    const served = await serveBuilt(world, '--workers', workers, '--lockstep');
    onTestFinished(() => served.stop('SIGKILL'));
    return served;
  };
  const first = await serve(2);
  await post(first.url, ADMIN, 'step', '{"ticks":20}');
  await post(first.url, ADMIN, 'brains/scavenger', EVERYTHING, 'text/plain');
  await post(first.url, ADMIN, 'step', '{"ticks":90}');
  // An input is on the disk before it is answered, and so is every tick before it.
  await post(first.url, ADMIN, 'brains/spare', '{"rules":[{"rule":"other","do":"rest"}]}');
  const state = await stateOf(first);
  expect(state[0].rule).toBe('rounds');
  await first.stop('SIGKILL');

  for (const workers of [1, 2]) {
    const again = await serve(workers);
    expect(await stateOf(again)).toEqual(state);
    await again.stop('SIGTERM');
  }
  const { stdout } = await steppe('verify', world, '--workers', 1, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, hash: state[1] });
});
