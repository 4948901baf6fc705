import { expose, proxy, transfer } from 'comlink';
import type { Access } from './access.ts';
import { Feed, type FeedMessage } from './feed.ts';

function buffersOf(message: FeedMessage): Transferable[] {
  return Object.values(message).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer as ArrayBuffer] : []));
}

function openFeed(access: Access, listener: (message: FeedMessage) => void) {
  return proxy(new Feed(access, (message) => listener(transfer(message, buffersOf(message)))));
}

export type OpenFeed = typeof openFeed;

expose(openFeed);
