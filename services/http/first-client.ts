import type { IncomingMessage, Server } from 'node:http';

/** Resolves at the first websocket or API request, or at the signal. Loading the viewer's files does not count. */
export function untilFirstClient(server: Server, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      server.off('request', onRequest).off('upgrade', finish);
      resolve();
    };
    const onRequest = ({ url }: IncomingMessage) => url?.startsWith('/api/') && finish();
    server.on('request', onRequest).on('upgrade', finish);
    signal.addEventListener('abort', finish, { once: true });
    if (signal.aborted) finish();
  });
}
