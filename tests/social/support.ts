import type { TestServer } from '../support/server.ts';
import { TOKEN } from '../support/server.ts';

export const member = (name, band, at, more = {}) => ({ name, species: 'human', role: 'member', band, at, ...more });
/** One blow kills it. */
export const quarry = (species, at, more = {}) => ({ species, at, still: true, health: 0.01, ...more });

/** The status and the JSON of any request. */
export async function ask({ url }: { url: string }, method, path, body?, token = TOKEN) {
  const response = await fetch(`${url}/api/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
    body: JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

/** Connects, and keeps the text of every message, whatever its type. */
export async function listen(server: TestServer, token) {
  const visitor = await server.open();
  const heard = [];
  visitor.socket.on('message', (data) => heard.push(JSON.parse(Buffer.from(data).toString())));
  await visitor.client.hello({ token, format: 'json' });
  await server.seated(visitor);
  return Object.assign(visitor, { heard, of: (type) => heard.filter((message) => message.type === type) });
}
