import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TestServer, TOKEN } from '../support/server.ts';

let server: TestServer;
const agent = new Agent({ keepAlive: true, maxSockets: 1 });
beforeAll(async () => {
  server = await TestServer.start({ terrain: 'flat' }, { workers: 1, lockstep: true });
});
afterAll(() => server.close());

/** The body comes in a write of its own, as Java's does. */
async function send(method: string, path: string, headers: object, body?: string) {
  const sent = request(server.url + path, { method, agent, headers: { authorization: `Bearer ${TOKEN}`, ...headers } });
  sent.flushHeaders();
  setTimeout(() => sent.end(body), 20);
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, reused: sent.reusedSocket, ...(await json(response)) };
}

const JSON_TYPE = { 'content-type': 'application/json' };
const H2C = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAMAAABkAAQCAAAAAAIAAAAA' };

test('an offer of HTTP/2 is passed over, and the connection goes on in HTTP/1.1', async () => {
  const step = (headers: object) =>
    send('POST', '/api/admin/step', { ...H2C, ...JSON_TYPE, ...headers }, '{"ticks":3}');
  expect(await step({ 'content-length': 11 })).toMatchObject({ status: 200, tick: 3 });
  expect(await step({})).toMatchObject({ status: 200, tick: 6 });
  expect(await send('GET', '/api/world', H2C)).toMatchObject({ status: 200, tick: 6, reused: true });
});

test.each([
  [415, 'bad-content-type', /Content-Type: application\/json/, 'application/x-www-form-urlencoded', '{"ticks":1}'],
  [415, 'bad-content-type', /Content-Type: application\/json/, 'text/plain', '{"ticks":1}'],
  [415, 'bad-content-type', /Content-Type: application\/json/, 'nonsense', '{"ticks":1}'],
  [400, 'bad-json', /empty\. Send \{\}/, 'application/json', ''],
  [400, 'bad-json', /not valid JSON/, 'application/json', '{ticks:1}'],
  [400, 'bad-json', /not valid JSON/, 'application/json', '{"__proto__":{}}'],
])('a body is refused with %i %s, %s: %s %j', async (status, code, words, type, body) => {
  const answer = await send('POST', '/api/admin/step', { 'content-type': type }, body);
  expect(answer).toMatchObject({ status, code, message: expect.stringMatching(words) });
});
