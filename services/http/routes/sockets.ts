import fastifyWebsocket from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import { CLOSE_WITHIN_MS, LIMITS } from '../../access/limits.ts';
import { GOING_AWAY } from '../../sockets/close-codes.ts';
import type { ConnectionRegistry } from '../../sockets/connection-registry.ts';
import { addressOf, isForwarded } from '../limits.ts';
import type { Logger } from '../logger.ts';

/** It must come before every other hook, or an upgrade that one of them refuses would be left open. */
export async function allowSockets(app: FastifyInstance): Promise<void> {
  // Apart, because the typings of ws lack `closeTimeout`.
  const options = { maxPayload: LIMITS.messageBytes, closeTimeout: CLOSE_WITHIN_MS, autoPong: false };
  await app.register(fastifyWebsocket, {
    options,
    // ws has already begun to close, with the status that says why. Cutting the socket would lose it.
    errorHandler: (_error, socket) => socket.close(),
    preClose(done) {
      for (const socket of this.websocketServer.clients) socket.close(GOING_AWAY, 'server-stopped');
      this.websocketServer.close(() => done());
    },
  });
}

export function addSocketRoute(app: FastifyInstance, connections: ConnectionRegistry, logger?: Logger): void {
  app.get('/ws', { websocket: true, schema: { hide: true } }, (socket, request) => {
    const address = addressOf(request);
    connections.admit(socket, request.socket, address, isForwarded(request));
    logger?.debug({ address }, 'A websocket opened.');
    // Without the reason, which the client may have chosen.
    socket.once('close', (status) => logger?.debug({ address, status }, 'A websocket closed.'));
  });
}
