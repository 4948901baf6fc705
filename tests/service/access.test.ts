import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { HELLO_WITHIN_MS, LIMITS } from '../../services/access/limits.ts';
import { TestServer, TOKEN } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  const ana = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };
  server = await TestServer.start({ terrain: 'flat', creatures: [ana] }, { workers: 1 });
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close());

async function statusWith(headers: Record<string, string>): Promise<number | undefined> {
  const [response] = (await once(get(`${server.url}/healthz`, { headers }), 'response')) as [IncomingMessage];
  response.resume();
  return response.statusCode;
}

describe('access', () => {
  test.each([undefined, '', 'wrong', `${TOKEN}x`])('a hello with the token %j is refused and closed', async (token) => {
    const visitor = await server.open();
    await expect(visitor.client.hello({ token, band: 'nobody' })).rejects.toMatchObject({ code: 'unauthorized' });
    expect(await visitor.closed).toBe(1008);
  });

  test.each(['world', 'species', 'terrain', 'creatures/ana'])('/api/%s needs the token', async (path) => {
    expect((await fetch(`${server.url}/api/${path}`)).status).toBe(401);
    expect((await server.get(`/api/${path}`, 'wrong')).status).toBe(401);
    expect((await server.get(`/api/${path}`)).status).toBe(200);
  });

  test('a foreign Host or Origin is turned away', async () => {
    expect(await statusWith({ origin: server.url })).toBe(200);
    expect(await statusWith({ host: 'localhost:9000' })).toBe(200);
    expect(await statusWith({ host: 'other.example' })).toBe(403);
    expect(await statusWith({ origin: 'null' })).toBe(403);
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, { origin: 'http://other.example' });
    await expect(once(socket, 'open')).rejects.toThrow('403');
  });

  test('a connection that sends no hello in time is closed, and one that did is kept', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    try {
      const [silent, greeted] = [await server.open(), await server.join()];
      vi.advanceTimersByTime(HELLO_WITHIN_MS - 1);
      await silent.settle();
      expect(silent.inbox).toEqual([]);
      vi.advanceTimersByTime(1);
      expect(await silent.closed).toBe(1008);
      expect(silent.last('error').code).toBe('hello-timeout');
      await greeted.settle();
      expect(greeted.inbox).toMatchObject([{ type: 'welcome' }, { type: 'frame' }]);
    } finally {
      vi.useRealTimers();
    }
  });

  test('an unknown band or protocol is named', async () => {
    const { client } = await server.open();
    await expect(client.hello({ token: TOKEN, band: 'green' })).rejects.toThrow('This world has: red');
    await expect(client.hello({ token: TOKEN, protocol: 2 })).rejects.toThrow('speaks protocol 1');
  });
});

describe('bad messages', () => {
  test.each([
    ['{"type":', 'bad-json', 'not valid JSON'],
    ['null', 'bad-message', 'JSON object'],
    ['{"type":"constructor"}', 'unknown-type', 'hello, view, order'],
    ['{"type":"view","rect":[0,0,null,9]}', 'bad-message', 'view.rect.2 must be number'],
    ['{"type":"view","rect":[9,0,0,9]}', 'bad-message', 'x0 <= x1'],
    ['{"type":"view","detail":"most"}', 'bad-message', 'creatures, density'],
    ['{"type":"order","id":"a","to":"all","do":"goto","at":[1e999,0]}', 'bad-message', 'order.at.0'],
    ['{"type":"order","id":"a","to":"all","do":"goto","ta":[1,1]}', 'bad-message', 'order.ta is not expected'],
    ['{"type":"order","id":"a","to":"ana","do":"goto","at":[1,1]}', 'bad-message', 'to is "all", or a list'],
    ['{"type":"order","id":"a","to":"all","do":"goto","at":[1,"3 miles"]}', 'bad-message', 'order.at.1'],
    ['{"type":"order","id":"a","do":"goto","ray":{"from":[0,9,0],"direction":[0,-1e999,0]}}', 'bad-message', 'ray is'],
    ['{"type":"order","id":"a","do":"attack","target":[2]}', 'bad-message', 'an id or a name'],
    ['{"type":"step","ticks":0}', 'bad-message', 'step.ticks'],
    ['{"type":"step"}', 'not-lockstep', '--lockstep'],
    ['{"type":"hello"}', 'already-welcomed', 'another connection'],
    [Buffer.from('{}'), 'bad-message', 'text frames'],
  ])('%s gets an error, and the stream goes on', async (text, code, words) => {
    const visitor = await server.join({ band: 'red' });
    visitor.socket.send(text);
    await server.tick();
    expect(visitor.all('error')).toMatchObject([{ code, message: expect.stringContaining(words) }]);
    expect(visitor.last('frame').count).toBe(1);
  });

  test('nothing is taken or sent before a hello, but a client need not wait for its welcome', async () => {
    const visitor = await server.open();
    visitor.client.view();
    await server.tick();
    expect(visitor.inbox).toMatchObject([{ code: 'hello-first' }]);

    const welcome = visitor.client.hello({ token: TOKEN, band: 'red' });
    const receipt = visitor.client.order({ to: 'all', do: 'goto', at: [1010, 1000] });
    await welcome;
    await server.seated(visitor);
    await server.tick();
    expect((await receipt).status).toBe('accepted');
  });

  test('an order over the rate is refused by its id, and does not enter', async () => {
    const visitor = await server.join({ band: 'red' });
    vi.useFakeTimers({ toFake: ['performance'] });
    try {
      vi.advanceTimersByTime(process.uptime() * 1000 + 1000);
      for (let count = 0; count < LIMITS.messagesPerSecond; count++) visitor.client.view();
      await expect(visitor.client.order({ id: 'late', do: 'wait' })).rejects.toMatchObject({ code: 'rate-limit' });
    } finally {
      vi.useRealTimers();
    }
    await server.tick();
    expect(visitor.all('receipt').filter(({ id }) => id === 'late')).toEqual([]);
  });

  test('an oversized message or a flood closes that connection and no other', async () => {
    const [large, flood, bystander] = [await server.join(), await server.join(), await server.join()];
    large.socket.send('x'.repeat(LIMITS.messageBytes + 1));
    for (let count = 0; count < 20 * LIMITS.messagesPerSecond; count++) flood.socket.send('{"type":"view"}');
    expect(await Promise.all([large.closed, flood.closed])).toEqual([1009, 1008]);
    expect(flood.last('error').code).toBe('flooding');
    await server.tick();
    expect(bystander.last('frame').tick).toBe(server.pool.world.tick);
  });
});
