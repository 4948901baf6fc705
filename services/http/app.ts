import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import fastifyWebsocket from '@fastify/websocket';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { InputError } from '../input-error.ts';
import { Connection } from '../stream/connection.ts';
import { CLOSE_WITHIN_MS, LIMITS } from '../stream/limits.ts';
import { Refusal } from '../stream/parse.ts';
import type { ServedWorld } from '../stream/served-world.ts';
import { admit } from './access.ts';
import { adminBands } from './admin-bands.ts';
import { adminSpecies } from './admin-species.ts';
import { adminWorld } from './admin-world.ts';
import { api } from './api.ts';
import { ecologyApi } from './ecology.ts';
import { addGuards, HttpError } from './guards.ts';
import { addOpenApi, described } from './openapi.ts';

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
  app.get('/', { schema: { hide: true } }, () => {
    throw new HttpError(404, 'no-viewer', 'The viewer has not been built. Run `npm run build`, then serve again.');
  });
}

interface Siting {
  listenHost: string;
  publicUrl?: string;
  /** What links begin with. It is known only once the server listens. */
  linkBase(): string;
}

export async function buildApp(
  served: ServedWorld,
  { listenHost, publicUrl, linkBase }: Siting,
): Promise<FastifyInstance> {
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
  addGuards(app, listenHost, publicUrl);
  await addOpenApi(app);

  app.setErrorHandler((error: FastifyError, _request, reply) => {
    if (error instanceof InputError) return reply.code(400).send({ code: 'bad-request', message: error.message });
    if (error instanceof Refusal) return reply.code(409).send({ code: error.code, message: error.message });
    const { statusCode = 500, code, message } = error;
    if (statusCode < 500) return reply.code(statusCode).send({ code, message });
    served.options.log(`A request failed: ${error.stack}`);
    return reply.code(500).send({ code: 'internal-error', message: 'The server failed. Its log says why.' });
  });
  app.setNotFoundHandler((request, reply) =>
    reply.code(404).send({ code: 'not-found', message: `Nothing answers ${request.method} at that path.` }),
  );

  app.get('/healthz', described('Whether the server is up', { open: true }), async () => ({
    ok: true,
    tick: served.stage.pool.world.tick,
  }));
  app.get('/ws', { websocket: true, schema: { hide: true } }, (socket) => {
    new Connection(socket, served);
  });
  await app.register(async (scope) => {
    admit(scope, served, ['admin', 'spectator']);
    const { registry } = served.metrics;
    scope.get('/metrics', described('Prometheus metrics. Not for players'), async (_request, reply) =>
      reply.type(registry.contentType).send(await registry.metrics()),
    );
  });
  await app.register((scope) => api(scope, served), { prefix: '/api' });
  await app.register((scope) => ecologyApi(scope, served), { prefix: '/api' });
  await app.register(
    async (scope) => {
      admit(scope, served, ['admin']);
      adminBands(scope, served, linkBase);
      adminWorld(scope, served);
      adminSpecies(scope, served);
    },
    { prefix: '/api/admin' },
  );
  await addViewer(app);
  return app;
}
