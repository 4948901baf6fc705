import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { playAmbush } from '../../examples/ambush-bot.mjs';
import { connect } from '../../services/sockets/node-client.ts';
import { TestServer, TOKEN } from '../support/server.ts';

test("the client library's example in the docs runs, and prints what it says", async () => {
  const page = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
  const [, example] = /```js\nimport \{ connect \} from 'steppe\/client';\n(.*?)```/s.exec(page) ?? [];
  const creatures = [{ species: 'human', role: 'member', band: 'red', at: [1000, 1000] }];
  const server = await TestServer.start({ terrain: 'flat', creatures }, { workers: 1, lockstep: true });
  onTestFinished(() => server.close());
  const printed: string[] = [];
  const log = (...words: unknown[]) => printed.push(words.join(' '));
  const run = new Function('connect', 'process', 'console', `return (async () => {${example}})()`);
  await run(connect, { argv: ['node', 'bot.mjs', `${server.url}/#token=${TOKEN}`] }, { log });
  expect(printed).toEqual(['accepted 1']);
});

test('the example bot counts its patience from the tick at which it joins', async () => {
  let tick = 100_000;
  const client = {
    creatures: [],
    hello: async () => ({ party: [], lockstep: true, tick, tickRate: 15 }),
    step: async (ticks: number) => (tick += ticks),
    on: () => undefined,
    order: () => undefined,
  };
  expect(await playAmbush(client, TOKEN)).toEqual({ won: false, tick: 100_000 + 15 * 60 * 15 + 30 });
});
