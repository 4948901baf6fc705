import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SteppeClient } from 'steppe/client';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { playAmbush } from '../../../examples/ambush-bot.mjs';
import { ADMIN, serveBuilt } from '../../support/crashes.ts';

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

describe('the example bot, over a real socket in lockstep', () => {
  let server;
  let url;
  const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };

  beforeAll(async () => {
    server = await serveBuilt('--scenario', 'ambush', '--lockstep', '--workers', 1);
    ({ url } = server);
  });

  afterAll(() => server.stop('SIGTERM'));

  async function play(seed, options = {}, watch = (_client) => {}) {
    const reset = await fetch(`${url}/api/admin/reset`, { method: 'POST', headers, body: JSON.stringify({ seed }) });
    expect(reset.status).toBe(200);
    const client = new SteppeClient(`${url.replace('http', 'ws')}/ws`);
    watch(client);
    const result = await playAmbush(client, ADMIN, options);
    const { hash } = await (await fetch(`${url}/api/world`, { headers })).json();
    const closed = new Promise((resolve) => client.on('close', resolve));
    client.close();
    await closed;
    return { ...result, hash };
  }

  /** The most that it can win of all the seeds. A lost game is long, so they stop once that is under `goal`. */
  async function mostWins(options, goal) {
    let most = SEEDS.length;
    for (const seed of SEEDS) if (most >= goal && !(await play(seed, options)).won) most--;
    return most;
  }

  it('sneaks to cover, keeps still until the herd is within 20 ft, and on the signal all start at once', async () => {
    const [snapshots, events] = [[], []];
    const result = await play(1, {}, (client) => {
      client.on('snapshot', (snapshot) => snapshots.push(snapshot));
      client.on('event', (event) => events.push(event));
    });
    expect([result.won, result.range <= 20]).toEqual([true, true]);
    const party = (snapshot) => snapshot.creatures.filter(({ band }) => band === 'red');
    const before = snapshots.filter(({ tick }) => tick > 0 && tick <= result.signalled);
    expect(new Set(before.flatMap(party).map(({ action }) => action))).toEqual(new Set(['goto', 'stand']));
    expect(events.filter(({ tick }) => tick <= result.signalled)).toEqual([]);
    const sprung = snapshots.find(({ tick }) => tick === result.signalled + 1);
    expect(party(sprung).filter(({ action }) => ['attack', 'sidestep', 'approach'].includes(action)).length).toBe(6);
    expect(events.find(({ kind }) => kind === 'hit').weapon).toBe('spear');
  });

  it('wins at least 16 of 20 seeds, and fewer than half as many without stealth', async () => {
    const sneaking = await mostWins({}, 16);
    expect(sneaking).toBeGreaterThanOrEqual(16);
    expect(await mostWins({ stealth: false }, sneaking / 2)).toBeLessThan(sneaking / 2);
  });

  it('gets the same hash from the same seed', async () => {
    const [first, again, other] = [await play(3), await play(3), await play(4)];
    expect([again.hash === first.hash, other.hash === first.hash]).toEqual([true, false]);
  });

  it('is under 80 lines', () => {
    expect(readFileSync(pathOf('../../../examples/ambush-bot.mjs'), 'utf8').split('\n').length).toBeLessThan(80);
  });
});
