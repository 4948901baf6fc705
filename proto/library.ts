/** What `steppe/client` exports, to browsers and to any runtime with a WebSocket of its own. */
import { type HelloOptions, type Socket, SteppeClient } from './client.ts';

export * from './answers.ts';
export type * from './band-life.ts';
export * from './client.ts';
export { SnapshotDecoder } from './decoder.ts';
export type * from './descriptions.ts';
export { creaturesOf, type Frame } from './frame.ts';
export type { GoalReport, StepOutcome } from './goals.ts';
export * from './messages.ts';
export type { Hello, MovedBody, Order, Step, Strike, View } from './schemas.ts';
export { decodeTerrain, type PackedTerrain, type TerrainWindow } from './terrain.ts';

export type SocketClass = new (url: string) => Socket;

declare const WebSocket: SocketClass;

/**
 * Connects to a server's address, or to a link, whose token is then used. Resolves once the client holds its welcome,
 * its first picture and its band. To hear what `since` replays, make a `SteppeClient` and listen before the hello.
 */
export async function connect(
  link: string,
  hello: HelloOptions = {},
  WebSocketClass: SocketClass = WebSocket,
): Promise<SteppeClient> {
  const [address, fragment = ''] = link.split('#');
  const token = /(?:^|&)token=([^&]+)/.exec(fragment)?.[1];
  const client = new SteppeClient(address.replace(/^http/, 'ws').replace(/\/?(\/ws)?$/, '/ws'), WebSocketClass);
  const arrival = (...types: ('band' | 'snapshot' | 'frame' | 'overview' | 'close')[]) =>
    new Promise((resolve) => {
      for (const type of types) client.on(type, resolve);
    });
  const [pictured, banded] = [arrival('snapshot', 'frame', 'overview', 'close'), arrival('band', 'close')];
  try {
    const { band } = await client.hello({ ...hello, token: hello.token ?? (token && decodeURIComponent(token)) });
    await (band === null ? pictured : banded);
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}
