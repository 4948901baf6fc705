import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import fastifyWebsocket from '@fastify/websocket';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { Connection, type ServedWorld } from '../stream/connection.ts';
import { CLOSE_WITHIN_MS, LIMITS } from '../stream/limits.ts';
import { api } from './api.ts';
import { addGuards, HttpError } from './guards.ts';

/** Run from source or from dist, it is the built viewer that is served. */
const VIEWER = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../dist/viewer' : '../../viewer', import.meta.url),
);
const GOING_AWAY = 1001;

async function addViewer(app: FastifyInstance): Promise<void> {
  if (existsSync(join(VIEWER, 'index.html'))) {
    // Without the wildcard there is a route for each built file, and no request's path reaches the file system.
    await app.register(fastifyStatic, { root: VIEWER, wildcard: false });
    return;
  }
  app.get('/', () => {
    throw new HttpError(404, 'no-viewer', 'The viewer has not been built. Run `npm run build`, then serve again.');
  });
}

export async function buildApp(served: ServedWorld, listenHost: string): Promise<FastifyInstance> {
  const app = Fastify({ forceCloseConnections: true, requestTimeout: 30_000 });
  // Apart, because the typings of ws lack `closeTimeout`.
  const options = { maxPayload: LIMITS.messageBytes, closeTimeout: CLOSE_WITHIN_MS };
  await app.register(fastifyWebsocket, {
    options,
    // ws has already begun to close, with the status that says why. Cutting the socket would lose it.
    errorHandler: (_error, socket) => socket.close(),
    preClose(done) {
      for (const socket of this.websocketServer.clients) socket.close(GOING_AWAY, 'server-stopped');
      this.websocketServer.close(() => done());
    },
  });
  addGuards(app, listenHost);

  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const { statusCode = 500, code, message } = error;
    if (statusCode < 500) return reply.code(statusCode).send({ code, message });
    served.log(`A request failed: ${error.stack}`);
    return reply.code(500).send({ code: 'internal-error', message: 'The server failed. Its log says why.' });
  });
  app.setNotFoundHandler((request, reply) =>
    reply.code(404).send({ code: 'not-found', message: `Nothing answers ${request.method} at that path.` }),
  );

  app.get('/healthz', async () => ({ ok: true, tick: served.pool.world.tick }));
  app.get('/ws', { websocket: true }, (socket) => {
    new Connection(socket, served);
  });
  await app.register((scope) => api(scope, served), { prefix: '/api' });
  await addViewer(app);
  return app;
}
