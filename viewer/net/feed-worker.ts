import { expose, proxy, transfer } from 'comlink';
import type { Access } from './access.ts';
import { Feed, type News } from './feed.ts';

function buffersOf(news: News): Transferable[] {
  return Object.values(news).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer as ArrayBuffer] : []));
}

function openFeed(access: Access, listener: (news: News) => void) {
  return proxy(new Feed(access, (news) => listener(transfer(news, buffersOf(news)))));
}

export type OpenFeed = typeof openFeed;

expose(openFeed);
