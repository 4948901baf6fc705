/** What `steppe/client` exports to Node, which before version 22 has no WebSocket of its own. */

import { WebSocket } from 'ws';
import type { HelloOptions } from '../../proto/client.ts';
import { connect as connectWith, SteppeClient as PortableClient, type SocketClass } from '../../proto/library.ts';

export * from '../../proto/library.ts';

export class SteppeClient extends PortableClient {
  constructor(url: string, WebSocketClass: SocketClass = WebSocket) {
    super(url, WebSocketClass);
  }
}

export function connect(link: string, hello: HelloOptions = {}): Promise<PortableClient> {
  return connectWith(link, hello, WebSocket);
}
